import { sameHex, type Hex } from './hexes';
import type { MapMarker } from './types';

/** A marker that is being dragged. It shows where it was dropped until the map has been read again. */
export class Carry {
  #moved = $state.raw<MapMarker>();
  #from: Hex | undefined;
  held = $state(false);

  /** The markers, with this one where it now is. */
  among(markers: MapMarker[]): MapMarker[] {
    const moved = this.#moved;
    return moved ? markers.map((marker) => (marker.id === moved.id ? moved : marker)) : markers;
  }

  lift(marker: MapMarker): void {
    [this.#moved, this.#from, this.held] = [marker, marker.hex, true];
  }

  over(hex?: Hex): void {
    if (hex && this.#moved && !sameHex(hex, this.#moved.hex)) this.#moved = { ...this.#moved, hex };
  }

  /** Whether it went anywhere. If so, `save` is told. */
  drop(save: (marker: MapMarker) => Promise<unknown>): boolean {
    const marker = this.#moved;
    if (!marker || sameHex(marker.hex, this.#from)) {
      this.cancel();
      return false;
    }
    this.held = false;
    void save(marker).finally(() => this.#moved === marker && this.cancel());
    return true;
  }

  cancel(): void {
    [this.#moved, this.held] = [undefined, false];
  }
}
