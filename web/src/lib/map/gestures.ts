import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { clamp, CLOSEST, FARTHEST, type Size } from './camera';
import type { View } from './types';

const GLIDE_MS = 280;

/**
 * Turns dragging, scrolling and pinching on an element into views, whose middle stays within `bounds`.
 * None starts while the pointer `isHeld` by something else.
 */
export class Gestures {
  #zoom = zoom<HTMLElement, unknown>().scaleExtent([FARTHEST, CLOSEST]).clickDistance(5);
  #frame = 0;
  #view: View | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly size: () => Size,
    private readonly bounds: () => Size,
    private readonly moved: (view: View) => void,
    isHeld: () => boolean,
  ) {
    const starts = this.#zoom.filter();
    this.#zoom
      .extent(() => [
        [0, 0],
        [size().width, size().height],
      ])
      .filter((event, datum) => !isHeld() && starts.call(element, event, datum))
      .constrain((transform) => this.#transformOf(this.#confine(this.#viewOf(transform))))
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        if (!sourceEvent || this.#following) return;
        cancelAnimationFrame(this.#frame);
        moved((this.#view = this.#viewOf(transform)));
      });
    select(element).call(this.#zoom).on('dblclick.zoom', null);
  }

  #following = false;

  /** Makes the next gesture start from this view, at the element's present size. */
  follow(view: View): void {
    this.#view = view;
    this.#following = true;
    select(this.element).call(this.#zoom.transform, this.#transformOf(view));
    this.#following = false;
  }

  glide(target: View): void {
    cancelAnimationFrame(this.#frame);
    const [from, to] = [this.#view, this.#confine(target)];
    if (!from || matchMedia('(prefers-reduced-motion: reduce)').matches) return this.moved(to);
    const start = performance.now();
    const step = () => {
      const eased = 1 - (1 - Math.min(1, (performance.now() - start) / GLIDE_MS)) ** 3;
      const mix = (axis: keyof View) => from[axis] + (to[axis] - from[axis]) * eased;
      this.moved({ x: mix('x'), y: mix('y'), k: mix('k') });
      if (eased < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    select(this.element).on('.zoom', null);
  }

  #confine({ x, y, k }: View): View {
    const { width, height } = this.bounds();
    return { x: clamp(x, 0, width), y: clamp(y, 0, height), k: clamp(k, FARTHEST, CLOSEST) };
  }

  #viewOf(transform: ZoomTransform): View {
    const { width, height } = this.size();
    const [x, y] = transform.invert([width / 2, height / 2]);
    return { x, y, k: transform.k };
  }

  #transformOf({ x, y, k }: View): ZoomTransform {
    const { width, height } = this.size();
    return zoomIdentity.translate(width / 2 - x * k, height / 2 - y * k).scale(k);
  }
}
