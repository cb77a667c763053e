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

/** A step has no id, so one whose chart is out of sight is known by all that it shows. */
const identity = (step: Step) => step.chart?.id ?? JSON.stringify(step);

/**
 * One tree of a chart's own line and the lines of its descendants. A merged sheet whose line runs
 * through another of its sources hangs from this chart directly.
 */
export function treeOf(
  id: string,
  line: readonly Step[],
  descendants: readonly (readonly Step[])[],
): Branch[] {
  const roots: Branch[] = [];
  const own = graft(roots, line);
  const oldestFirst = [...descendants].reverse();
  for (const steps of oldestFirst) {
    const here = steps.findIndex((step) => step.chart?.id === id);
    graft(own, steps.slice(here < 0 ? -1 : here + 1));
  }
  return roots;
}

/** Returns the children of the last step. */
function graft(branches: Branch[], steps: readonly Step[]): Branch[] {
  for (const step of steps) {
    let branch = branches.find((each) => identity(each.step) === identity(step));
    if (!branch) branches.push((branch = { step, children: [] }));
    branches = branch.children;
  }
  return branches;
}
