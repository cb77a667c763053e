import { sameHex, type Hex } from '../hexes';

const HOVER_DELAY_MS = 250;

/** The hex on which a mouse has come to rest. */
export class Hover {
  hex = $state.raw<Hex>();
  #under: Hex | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * The hex changes only after a delay, so that the pointer can cross another hex on its way into the
   * tooltip.
   */
  over(hex?: Hex): void {
    if (sameHex(hex, this.#under)) return;
    this.stay();
    this.#under = hex;
    this.#timer = setTimeout(() => (this.hex = hex), HOVER_DELAY_MS);
  }

  stay(): void {
    clearTimeout(this.#timer);
    this.#under = undefined;
  }

  end(): void {
    this.stay();
    this.hex = undefined;
  }
}
