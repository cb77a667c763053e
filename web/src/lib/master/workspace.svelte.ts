import type { Snippet } from 'svelte';
import { keepDraft, paged, query, session } from '$lib/api';
import { AllCharacters, Watched } from '$lib/characters/operations';
import { contains, within } from '$lib/map/hexes';
import type { Hex, MapMarker, MapPath, MapTile } from '$lib/map/types';

/** What a tool does with the two maps. */
export interface ToolBehaviour {
  /** Hexes to outline. By default, the one last picked. */
  selected?: readonly Hex[];
  paths?: readonly MapPath[];
  onpick?: (hex: Hex, tile: MapTile | undefined) => void;
  /** SVG on the truth, as `MapView` takes it. */
  drawing?: Snippet<[k: number]>;
  /** Whether a pick centres its hex and opens the inspector. */
  inspects?: boolean;
}

/** What the game master's tools share. Create it during component setup. */
export class WorkspaceState {
  /** The hex last picked, on either map. */
  pickedHex = $state.raw<Hex>();
  readonly characters = paged(AllCharacters, (data) => data.admin.characters);
  /** Whom the game master chose to watch. Read `watched`, which is who is shown. */
  chosenId = $state<string>();
  readonly watching = query(Watched, () => {
    const id = this.chosenId ?? this.characters.data?.[0]?.id;
    return id ? { id } : null;
  });
  /** The character whose map stands beside the truth. They need not be on a page of `characters` yet. */
  readonly watched = $derived(this.watching.data?.admin.character ?? undefined);
  /** The hex for which a new marker is being written. */
  marking = $state.raw<Hex>();
  /** The marker that the next pick moves. */
  moving = $state.raw<MapMarker>();
  #behaviour = $state.raw<() => ToolBehaviour>();

  /** @param show Moves both maps. */
  constructor(
    readonly truthId: string,
    readonly show: (hexes: Hex | readonly Hex[]) => void,
  ) {
    keepDraft(
      'workspace',
      () => ({ pickedHex: this.pickedHex, chosenId: this.chosenId }),
      (kept) => Object.assign(this, kept),
    );
    $effect(() => {
      // They have been deleted.
      if (this.watching.data?.admin.character === null) this.chosenId = undefined;
    });
  }

  get behaviour(): ToolBehaviour {
    return this.#behaviour?.() ?? {};
  }

  /**
   * Gives a tool control of the maps, until the returned function is called:
   * `$effect(() => workspace.use(() => ({ selected })))`.
   */
  use(behaviour: () => ToolBehaviour): () => void {
    this.#behaviour = behaviour;
    return () => (this.#behaviour = undefined);
  }
}

/** The hexes within a radius of one, leaving out any beyond the world's edge. */
export function around(hex: Hex, reach: number): Hex[] {
  const world = { left: 0, top: 0, right: session.world.columns - 1, bottom: session.world.rows - 1 };
  return within(hex, reach).filter((each) => contains(world, each));
}
