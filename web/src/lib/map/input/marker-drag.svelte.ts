import { sameHex, type Hex } from '../hexes';
import type { MapMarker } from '../types';

/** The drag of a marker. The marker is shown where it was dropped until the markers have been refetched. */
export class MarkerDrag {
  #moved = $state.raw<MapMarker>();
  #from: Hex | undefined;
  active = $state(false);

  /** The markers, with the dragged one at its new hex. */
  applyTo(markers: MapMarker[]): MapMarker[] {
    const moved = this.#moved;
    return moved ? markers.map((marker) => (marker.id === moved.id ? moved : marker)) : markers;
  }

  start(marker: MapMarker): void {
    [this.#moved, this.#from, this.active] = [marker, marker.hex, true];
  }

  over(hex?: Hex): void {
    if (hex && this.#moved && !sameHex(hex, this.#moved.hex)) this.#moved = { ...this.#moved, hex };
  }

  /** Ends the drag. Returns whether the marker moved, and calls `save` if it did. */
  drop(save: (marker: MapMarker) => Promise<unknown>): boolean {
    const marker = this.#moved;
    if (!marker || sameHex(marker.hex, this.#from)) {
      this.cancel();
      return false;
    }
    this.active = false;
    void save(marker).finally(() => this.#moved === marker && this.cancel());
    return true;
  }

  cancel(): void {
    [this.#moved, this.active] = [undefined, false];
  }
}
