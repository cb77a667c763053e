import { Carry } from './carry.svelte';
import type { Hex, Point } from './hexes';
import { Hover } from './hover.svelte';
import type { MapMarker } from './types';

/** In pixels. */
const SLIP = 5;

interface Ground {
  /** The point of the drawing that is under the pointer. */
  pointOf(event: MouseEvent): Point | undefined;
  /** Undefined outside the world. */
  hexAt(point: Point): Hex | undefined;
  /** The marker whose flag is there, if it may be dragged. */
  markerAt(point: Point): MapMarker | undefined;
  click(hex: Hex, event: MouseEvent): void;
  move(marker: MapMarker): Promise<unknown>;
}

/** What a pointer does on a map, but for panning and zooming: it rests, clicks, and drags markers. */
export class Pointer {
  readonly hover = new Hover();
  readonly carry = new Carry();
  onMarker = $state(false);
  #grip: Point = { x: 0, y: 0 };
  /** The press that is ending was a drag, so it is no click. */
  #dragged = false;

  constructor(private readonly ground: Ground) {}

  #under(event: MouseEvent) {
    const point = this.ground.pointOf(event);
    return { hex: point && this.ground.hexAt(point), marker: point && this.ground.markerAt(point) };
  }

  cancel(): void {
    this.#dragged = this.carry.held;
    this.carry.cancel();
  }

  /** To spread on the map's surface. */
  readonly handlers = {
    onpointerdown: (event: PointerEvent) => {
      const { marker } = this.#under(event);
      this.#dragged = false;
      if (!event.isPrimary) return this.cancel();
      if (!marker || event.button || event.shiftKey) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.carry.lift(marker);
      this.#grip = { x: event.clientX, y: event.clientY };
    },
    onpointermove: (event: PointerEvent) => {
      if (event.buttons && !this.carry.held) return this.hover.end();
      const { hex, marker } = this.#under(event);
      if (this.carry.held) {
        this.hover.end();
        // A flag leans into the next hex, where a click that slips must not put it.
        if (Math.hypot(event.clientX - this.#grip.x, event.clientY - this.#grip.y) > SLIP)
          this.carry.over(hex);
        return;
      }
      this.onMarker = !!marker;
      this.hover.over(marker?.hex ?? hex);
    },
    onpointerup: () => {
      if (this.carry.held) this.#dragged = this.carry.drop(this.ground.move);
    },
    onpointercancel: () => this.cancel(),
    onpointerleave: () => this.hover.over(),
    onclick: (event: MouseEvent) => {
      const { hex, marker } = this.#under(event);
      const clicked = (!event.shiftKey && marker?.hex) || hex;
      this.hover.end();
      if (clicked && !this.#dragged) this.ground.click({ q: clicked.q, r: clicked.r }, event);
    },
  };
}
