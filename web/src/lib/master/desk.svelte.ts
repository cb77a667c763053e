import type { Snippet } from 'svelte';
import { session } from '$lib/api';
import { holds, within } from '$lib/map/hexes';
import type { Hex, MapMarker, MapPath, MapTile } from '$lib/map/types';

/** What a tool does with the two maps. */
export interface Grip {
  /** Hexes to outline. By default, the one last picked. */
  selected?: readonly Hex[];
  paths?: readonly MapPath[];
  onpick?: (hex: Hex, tile: MapTile | undefined) => void;
  /** SVG on the truth, as `MapView` takes it. */
  drawing?: Snippet<[k: number]>;
  /** Whether a pick centres its hex and opens the inspector. */
  inspects?: boolean;
}

/** What the game master's tools share. */
export class Desk {
  /** The hex last picked, on either map. */
  spot = $state.raw<Hex>();
  /** The character whose map stands beside the truth. */
  watchedId = $state<string>();
  /** The hex for which a new marker is being written. */
  marking = $state.raw<Hex>();
  /** The marker that the next pick moves. */
  moving = $state.raw<MapMarker>();
  #grip = $state.raw<() => Grip>();

  /** @param show Moves both maps. */
  constructor(
    readonly truthId: string,
    readonly show: (hexes: Hex | readonly Hex[]) => void,
  ) {}

  get grip(): Grip {
    return this.#grip?.() ?? {};
  }

  /** Takes the maps, until the returned function is called: `$effect(() => desk.use(() => ({ selected })))`. */
  use(grip: () => Grip): () => void {
    this.#grip = grip;
    return () => (this.#grip = undefined);
  }
}

/** The hexes of the world within reach of one. */
export function around(hex: Hex, reach: number): Hex[] {
  const world = { left: 0, top: 0, right: session.world.columns - 1, bottom: session.world.rows - 1 };
  return within(hex, reach).filter((each) => holds(world, each));
}
