/** What a view shows, and in how much detail. */
import { centerOf, COLUMN, RADIUS, ROW, type Hex, type Point, type Span } from './hexes';
import type { View } from './types';

export interface Size {
  width: number;
  height: number;
}

export const FARTHEST = 0.12;
export const CLOSEST = 5;
/** Below this scale, the map is the region map. */
export const NEAR = 0.62;
/** From this scale up, there is room for several marks in a hex. */
export const FINE = 0.95;
const COMFORTABLE = 1.7;

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

export type Detail = 'fine' | 'plain' | 'region';
export const detailAt = (k: number): Detail => (k >= FINE ? 'fine' : k >= NEAR ? 'plain' : 'region');

/** A block's side, in hexes. It grows as the map shrinks, which holds 1080p to about a hundred blocks. */
export function blockSize(k: number): number {
  if (k >= 1.25) return 5;
  if (k >= NEAR) return 10;
  if (k >= 0.3) return 20;
  return k >= 0.18 ? 40 : 60;
}

export function visibleSpan({ x, y, k }: View, { width, height }: Size): Span {
  const [across, down] = [width / 2 / k, height / 2 / k];
  return {
    left: Math.ceil((x - across - RADIUS) / COLUMN),
    right: Math.floor((x + across + RADIUS) / COLUMN),
    top: Math.ceil((y - down) / ROW - 1),
    bottom: Math.floor((y + down) / ROW + 0.5),
  };
}

export const pointAt = (view: View, size: Size, pixel: Point): Point => ({
  x: view.x + (pixel.x - size.width / 2) / view.k,
  y: view.y + (pixel.y - size.height / 2) / view.k,
});

export const pixelOf = (view: View, size: Size, point: Point): Point => ({
  x: (point.x - view.x) * view.k + size.width / 2,
  y: (point.y - view.y) * view.k + size.height / 2,
});

/** The view that shows all the hexes, with a margin. There must be one at least. */
export function fit(hexes: readonly Hex[], size: Size): View {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of hexes.map(centerOf))
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  const k = Math.min(size.width / (right - left + 4 * COLUMN), size.height / (bottom - top + 4 * ROW));
  return { x: (left + right) / 2, y: (top + bottom) / 2, k: clamp(k, FARTHEST, COMFORTABLE) };
}
