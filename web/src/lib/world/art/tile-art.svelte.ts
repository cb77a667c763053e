/** The game's own tiles, once `TilePatterns` has loaded their sheet. */
import type { Art } from '$lib/map/render/inks';
import type { Sheet } from './operations';

class TileArt {
  sheet = $state.raw<Sheet>();
  /** The sheet's picture, as an object URL. */
  picture = $state<string>();
  /** A reader may prefer Fogline's own drawing. */
  shown = $state(true);

  readonly #used = $derived(this.shown && this.picture ? this.sheet : undefined);
  readonly terrains = $derived(byName(this.#used?.terrains));
  readonly squares = $derived(byName(this.#used?.squares));
}

function byName(choices: Sheet['terrains'] = []): Art {
  return new Map(choices.map(({ name, tile }) => [name, tile]));
}

export const tileArt = new TileArt();
