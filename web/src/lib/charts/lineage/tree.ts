import { graphql, type ResultOf } from '$lib/api';

export const LineageStep = graphql(`
  fragment Step on LineageStep {
    generation
    origin
    madeAt
    maker {
      id
      name
    }
    quality {
      confidence
      freshness
      precision
    }
    chart {
      id
      title
    }
  }
`);
export type Step = ResultOf<typeof LineageStep>;

export interface Branch {
  step: Step;
  children: Branch[];
}

/** A step has no id. If its chart is hidden from the viewer, it is identified by all its fields. */
const identity = (step: Step) => step.chart?.id ?? JSON.stringify(step);

/**
 * Builds one tree from the lineages of a chart and of its descendants. A merged sheet whose lineage runs
 * through another of its sources is shown as a direct child of this chart.
 */
export function treeOf(
  id: string,
  line: readonly Step[],
  descendants: readonly (readonly Step[])[],
): Branch[] {
  const roots: Branch[] = [];
  const own = addPath(roots, line);
  const oldestFirst = [...descendants].reverse();
  for (const steps of oldestFirst) {
    const here = steps.findIndex((step) => step.chart?.id === id);
    addPath(own, steps.slice(here < 0 ? -1 : here + 1));
  }
  return roots;
}

/** Adds the steps to the tree as one path. Returns the children of the last step. */
function addPath(branches: Branch[], steps: readonly Step[]): Branch[] {
  for (const step of steps) {
    let branch = branches.find((each) => identity(each.step) === identity(step));
    if (!branch) branches.push((branch = { step, children: [] }));
    branches = branch.children;
  }
  return branches;
}
