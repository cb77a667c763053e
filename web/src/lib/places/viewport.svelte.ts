import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { untrack } from 'svelte';
import type { Point } from '$lib/map/hexes';
import { clamp } from '$lib/map/viewport';

const MARGIN = 0.94;

/** The part of a picture that is on the screen. Picture coordinates run from 0 to 1, as a token's do. */
export class PictureViewport {
  width = $state(0);
  height = $state(0);
  /** The point at the middle of the frame, and the scale, where 1 fills the frame. */
  position = $state.raw({ x: 0.5, y: 0.5, k: 1 });

  constructor(
    private readonly aspect: () => number,
    private readonly scales: () => [least: number, most: number],
  ) {}

  /** The picture's size at a scale of 1, in pixels. */
  get #fitted(): Point {
    const x = Math.max(1, Math.min(this.width, this.height * this.aspect()) * MARGIN);
    return { x, y: x / this.aspect() };
  }

  /** Where the picture lies in the frame, in pixels. */
  get pictureBox() {
    const [width, height] = [this.#fitted.x * this.position.k, this.#fitted.y * this.position.k];
    return {
      left: this.width / 2 - this.position.x * width,
      top: this.height / 2 - this.position.y * height,
      width,
      height,
    };
  }

  pixelOf({ x, y }: Point): Point {
    const { left, top, width, height } = this.pictureBox;
    return { x: left + x * width, y: top + y * height };
  }

  pointAt({ x, y }: Point): Point {
    const { left, top, width, height } = this.pictureBox;
    const share = (value: number) => Math.round(clamp(value, 0, 1) * 10_000) / 10_000;
    return { x: share((x - left) / width), y: share((y - top) / height) };
  }

  /** Pans or zooms, without going past the picture's edges. */
  moveTo(change: Partial<PictureViewport['position']>): void {
    const wanted = { ...this.position, ...change };
    const k = clamp(wanted.k, ...this.scales());
    const confine = (middle: number, frame: number, length: number) => {
      const half = Math.min(0.5, (frame * MARGIN) / 2 / length / k);
      return clamp(middle, half, 1 - half);
    };
    this.position = {
      x: confine(wanted.x, this.width, this.#fitted.x),
      y: confine(wanted.y, this.height, this.#fitted.y),
      k,
    };
  }

  /** Lets an element be dragged, scrolled and pinched. */
  gestures = (element: HTMLElement) => {
    const behaviour = zoom<HTMLElement, unknown>()
      .scaleExtent(untrack(this.scales))
      .clickDistance(5)
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        if (!sourceEvent || syncing) return;
        const [x, y] = transform.invert([this.width / 2, this.height / 2]);
        this.moveTo({ x: x / this.#fitted.x, y: y / this.#fitted.y, k: transform.k });
      });
    let syncing = false;
    select(element).call(behaviour).on('dblclick.zoom', null);
    $effect(() => {
      const { left, top } = this.pictureBox;
      syncing = true;
      select(element).call(behaviour.transform, zoomIdentity.translate(left, top).scale(this.position.k));
      syncing = false;
    });
    return () => void select(element).on('.zoom', null);
  };
}
