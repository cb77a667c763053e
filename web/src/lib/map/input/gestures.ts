import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import type { Viewport } from '../types';
import { clamp, MAX_SCALE, MIN_SCALE, type Size } from '../viewport';

const ANIMATION_MS = 280;

/**
 * Turns dragging, scrolling and pinching on an element into viewports, whose centre stays within `bounds`.
 * No gesture starts while `isPointerBusy`, as it is during the drag of a marker.
 */
export class Gestures {
  #zoom = zoom<HTMLElement, unknown>().scaleExtent([MIN_SCALE, MAX_SCALE]).clickDistance(5);
  #frame = 0;
  #viewport: Viewport | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly size: () => Size,
    private readonly bounds: () => Size,
    private readonly onMove: (viewport: Viewport) => void,
    isPointerBusy: () => boolean,
  ) {
    const starts = this.#zoom.filter();
    this.#zoom
      .extent(() => [
        [0, 0],
        [size().width, size().height],
      ])
      .filter((event, datum) => !isPointerBusy() && starts.call(element, event, datum))
      .constrain((transform) => this.#transformOf(this.#confine(this.#viewportOf(transform))))
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        if (!sourceEvent || this.#syncing) return;
        cancelAnimationFrame(this.#frame);
        onMove((this.#viewport = this.#viewportOf(transform)));
      });
    select(element).call(this.#zoom).on('dblclick.zoom', null);
  }

  #syncing = false;

  /** Makes the next gesture start from this viewport, at the element's current size. */
  syncTo(viewport: Viewport): void {
    this.#viewport = viewport;
    this.#syncing = true;
    select(this.element).call(this.#zoom.transform, this.#transformOf(viewport));
    this.#syncing = false;
  }

  animateTo(target: Viewport): void {
    cancelAnimationFrame(this.#frame);
    const [from, to] = [this.#viewport, this.#confine(target)];
    if (!from || matchMedia('(prefers-reduced-motion: reduce)').matches) return this.onMove(to);
    const start = performance.now();
    const step = () => {
      const eased = 1 - (1 - Math.min(1, (performance.now() - start) / ANIMATION_MS)) ** 3;
      const mix = (axis: keyof Viewport) => from[axis] + (to[axis] - from[axis]) * eased;
      this.onMove({ x: mix('x'), y: mix('y'), k: mix('k') });
      if (eased < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    select(this.element).on('.zoom', null);
  }

  #confine({ x, y, k }: Viewport): Viewport {
    const { width, height } = this.bounds();
    return { x: clamp(x, 0, width), y: clamp(y, 0, height), k: clamp(k, MIN_SCALE, MAX_SCALE) };
  }

  #viewportOf(transform: ZoomTransform): Viewport {
    const { width, height } = this.size();
    const [x, y] = transform.invert([width / 2, height / 2]);
    return { x, y, k: transform.k };
  }

  #transformOf({ x, y, k }: Viewport): ZoomTransform {
    const { width, height } = this.size();
    return zoomIdentity.translate(width / 2 - x * k, height / 2 - y * k).scale(k);
  }
}
