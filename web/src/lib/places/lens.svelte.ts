import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { untrack } from 'svelte';
import { clamp } from '$lib/map/camera';
import type { Point } from '$lib/map/hexes';

const MARGIN = 0.94;

/** What a frame shows of a picture. Points of the picture run from 0 to 1, as a token's do. */
export class Lens {
  width = $state(0);
  height = $state(0);
  /** The point at the middle of the frame, and the scale, where 1 fills the frame. */
  view = $state.raw({ x: 0.5, y: 0.5, k: 1 });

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
  get sheet() {
    const [width, height] = [this.#fitted.x * this.view.k, this.#fitted.y * this.view.k];
    return {
      left: this.width / 2 - this.view.x * width,
      top: this.height / 2 - this.view.y * height,
      width,
      height,
    };
  }

  pixelOf({ x, y }: Point): Point {
    const { left, top, width, height } = this.sheet;
    return { x: left + x * width, y: top + y * height };
  }

  pointAt({ x, y }: Point): Point {
    const { left, top, width, height } = this.sheet;
    const share = (value: number) => Math.round(clamp(value, 0, 1) * 10_000) / 10_000;
    return { x: share((x - left) / width), y: share((y - top) / height) };
  }

  /** Keeps the frame as full of the picture as the scale allows. */
  look(change: Partial<Lens['view']>): void {
    const wanted = { ...this.view, ...change };
    const k = clamp(wanted.k, ...this.scales());
    const confine = (middle: number, frame: number, length: number) => {
      const half = Math.min(0.5, (frame * MARGIN) / 2 / length / k);
      return clamp(middle, half, 1 - half);
    };
    this.view = {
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
        if (!sourceEvent || following) return;
        const [x, y] = transform.invert([this.width / 2, this.height / 2]);
        this.look({ x: x / this.#fitted.x, y: y / this.#fitted.y, k: transform.k });
      });
    let following = false;
    select(element).call(behaviour).on('dblclick.zoom', null);
    $effect(() => {
      const { left, top } = this.sheet;
      following = true;
      select(element).call(behaviour.transform, zoomIdentity.translate(left, top).scale(this.view.k));
      following = false;
    });
    return () => void select(element).on('.zoom', null);
  };
}
