import type { Point } from '$lib/map/hexes';

/** As a share of the picture. */
const GAP = 0.07;
const GOLDEN_ANGLE = 2.4;

/** The nearest point to `wanted` that is clear of every token, on a spiral around it. */
export function freeSpot(tokens: readonly Point[] | null, wanted: Point = { x: 0.5, y: 0.5 }): Point {
  for (let turn = 0; turn < 400; turn++) {
    const reach = GAP * 0.7 * Math.sqrt(turn);
    const x = Number((wanted.x + reach * Math.cos(turn * GOLDEN_ANGLE)).toFixed(4));
    const y = Number((wanted.y + reach * Math.sin(turn * GOLDEN_ANGLE)).toFixed(4));
    const isInside = Math.min(x, y) >= 0 && Math.max(x, y) <= 1;
    if (isInside && !tokens?.some((it) => Math.hypot(it.x - x, it.y - y) < GAP)) return { x, y };
  }
  return { x: wanted.x, y: wanted.y };
}
