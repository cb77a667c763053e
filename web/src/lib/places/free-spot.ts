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

const TOKEN_PX = 32;
/** Where a token may be drawn, from its true place, the nearest first. */
const NUDGES: Point[] = [
  { x: 0, y: 0 },
  ...[0.5, 1, 1.5].flatMap((reach) =>
    [0, 4, 2, 6, 1, 5, 3, 7].map((eighth) => ({
      x: Math.cos((eighth * Math.PI) / 4) * reach * TOKEN_PX,
      y: Math.sin((eighth * Math.PI) / 4) * reach * TOKEN_PX,
    })),
  ),
];

/** How far to draw each token from its place, in pixels, so that on a small picture none hides another. */
export function nudges(tokens: readonly Point[], width: number, height: number): Point[] {
  const drawn: Point[] = [];
  return tokens.map(({ x, y }) => {
    const at = (nudge: Point) => ({ x: x * width + nudge.x, y: y * height + nudge.y });
    const isFree = (spot: Point) =>
      drawn.every(
        (other) => Math.max(Math.abs(other.x - spot.x), Math.abs(other.y - spot.y)) >= TOKEN_PX - 1,
      );
    const nudge = NUDGES.find((each) => isFree(at(each))) ?? NUDGES[0];
    drawn.push(at(nudge));
    return nudge;
  });
}
