/** What a viewport shows, and in how much detail. */
import { centerOf, COLUMN_WIDTH, HEX_RADIUS, ROW_HEIGHT, type Hex, type HexRange, type Point } from './hexes';
import type { Viewport } from './types';

export interface Size {
  width: number;
  height: number;
}

export const MIN_SCALE = 0.12;
export const MAX_SCALE = 5;
/** Below this scale, the map is the region map. */
export const NEAR_SCALE = 0.62;
/** From this scale up, there is room for several marks in a hex. */
export const FINE_SCALE = 0.95;
/** From this scale up, a hex is larger than a 64-pixel tile, and is drawn with the game's own. */
export const ART_SCALE = 1.8;
const MAX_FIT_SCALE = 1.7;

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

export type Detail = 'fine' | 'plain' | 'region';
export const detailAt = (k: number): Detail =>
  k >= FINE_SCALE ? 'fine' : k >= NEAR_SCALE ? 'plain' : 'region';

/** A block's side, in hexes. It grows on zooming out, so that a 1080p screen needs about a hundred blocks. */
export function blockSize(k: number): number {
  if (k >= 1.25) return 5;
  if (k >= NEAR_SCALE) return 10;
  if (k >= 0.3) return 20;
  return k >= 0.18 ? 40 : 60;
}

export function visibleRange({ x, y, k }: Viewport, { width, height }: Size): HexRange {
  const [across, down] = [width / 2 / k, height / 2 / k];
  return {
    left: Math.ceil((x - across - HEX_RADIUS) / COLUMN_WIDTH),
    right: Math.floor((x + across + HEX_RADIUS) / COLUMN_WIDTH),
    top: Math.ceil((y - down) / ROW_HEIGHT - 1),
    bottom: Math.floor((y + down) / ROW_HEIGHT + 0.5),
  };
}

export const pointAt = (viewport: Viewport, size: Size, pixel: Point): Point => ({
  x: viewport.x + (pixel.x - size.width / 2) / viewport.k,
  y: viewport.y + (pixel.y - size.height / 2) / viewport.k,
});

export const pixelOf = (viewport: Viewport, size: Size, point: Point): Point => ({
  x: (point.x - viewport.x) * viewport.k + size.width / 2,
  y: (point.y - viewport.y) * viewport.k + size.height / 2,
});

/** The viewport that shows all the hexes, with a margin. There must be at least one hex. */
export function fit(hexes: readonly Hex[], size: Size): Viewport {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of hexes.map(centerOf))
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  const k = Math.min(
    size.width / (right - left + 4 * COLUMN_WIDTH),
    size.height / (bottom - top + 4 * ROW_HEIGHT),
  );
  return { x: (left + right) / 2, y: (top + bottom) / 2, k: clamp(k, MIN_SCALE, MAX_FIT_SCALE) };
}
