import type { Hex, Point } from '../hexes';
import type { MapMarker } from '../types';
import { Hover } from './hover.svelte';
import { MarkerDrag } from './marker-drag.svelte';

/** How far the pointer must move before a press becomes a drag. */
const DRAG_THRESHOLD_PX = 5;

interface PointerHost {
  /** The point under the pointer, in map coordinates. */
  pointOf(event: MouseEvent): Point | undefined;
  /** Undefined outside the world. */
  hexAt(point: Point): Hex | undefined;
  /** The marker whose flag is there, if it may be dragged. */
  markerAt(point: Point): MapMarker | undefined;
  click(hex: Hex, event: MouseEvent): void;
  move(marker: MapMarker): Promise<unknown>;
}

/** Handles hovering, clicking and dragging markers on a map. `Gestures` handles panning and zooming. */
export class Pointer {
  readonly hover = new Hover();
  readonly drag = new MarkerDrag();
  onMarker = $state(false);
  #pressedAt: Point = { x: 0, y: 0 };
  /** Whether the last press was a drag, in which case its click event is ignored. */
  #dragged = false;

  constructor(private readonly host: PointerHost) {}

  #under(event: MouseEvent) {
    const point = this.host.pointOf(event);
    return { hex: point && this.host.hexAt(point), marker: point && this.host.markerAt(point) };
  }

  cancel(): void {
    this.#dragged = this.drag.active;
    this.drag.cancel();
  }

  /** Event handlers, to spread on the map's element. */
  readonly handlers = {
    onpointerdown: (event: PointerEvent) => {
      const { marker } = this.#under(event);
      this.#dragged = false;
      if (!event.isPrimary) return this.cancel();
      if (!marker || event.button || event.shiftKey) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.drag.start(marker);
      this.#pressedAt = { x: event.clientX, y: event.clientY };
    },
    onpointermove: (event: PointerEvent) => {
      if (event.buttons && !this.drag.active) return this.hover.end();
      const { hex, marker } = this.#under(event);
      if (this.drag.active) {
        this.hover.end();
        // A flag overlaps the next hex, so without a threshold a shaky click would move it there.
        if (
          Math.hypot(event.clientX - this.#pressedAt.x, event.clientY - this.#pressedAt.y) > DRAG_THRESHOLD_PX
        )
          this.drag.over(hex);
        return;
      }
      this.onMarker = !!marker;
      this.hover.over(marker?.hex ?? hex);
    },
    onpointerup: () => {
      if (this.drag.active) this.#dragged = this.drag.drop(this.host.move);
    },
    onpointercancel: () => this.cancel(),
    onpointerleave: () => this.hover.over(),
    onclick: (event: MouseEvent) => {
      const { hex, marker } = this.#under(event);
      const clicked = (!event.shiftKey && marker?.hex) || hex;
      this.hover.end();
      if (clicked && !this.#dragged) this.host.click({ q: clicked.q, r: clicked.r }, event);
    },
  };
}
