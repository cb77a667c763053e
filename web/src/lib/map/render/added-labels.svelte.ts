/** Lets whatever draws on a map have its text laid out with the map's own, so that none collide. */
import { createContext } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { Point } from '../hexes';
import type { LabelStyleName } from './labels';

export interface AddedLabel {
  key: string;
  text: string;
  /** In map coordinates. */
  point: Point;
  style: LabelStyleName;
  /** Clockwise, in degrees. */
  angle?: number;
  /** Where its baseline may lie, in pixels below the point, the best first. */
  offsets: number[];
}

type Source = () => AddedLabel[];
const [getSources, setSources] = createContext<SvelteSet<Source>>();

/** For the map. Returns the function that gives every label added so far. */
export function collectLabels(): Source {
  const sources = setSources(new SvelteSet());
  return () => [...sources].flatMap((source) => source());
}

/** Call it during the setup of a component that is drawn inside a map. */
export function addLabels(source: Source): void {
  const sources = getSources();
  $effect(() => {
    sources.add(source);
    return () => sources.delete(source);
  });
}
