/** Flat-top hexes in axial coordinates, and their positions in the SVG, where y grows to the south. */

export interface Hex {
  q: number;
  r: number;
}

export interface Point {
  x: number;
  y: number;
}

/** A rectangle of columns and rows, both ends included. */
export interface HexRange {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const CHUNK_SIZE = 20;
export const HEX_RADIUS = 20;
export const COLUMN_WIDTH = HEX_RADIUS * 1.5;
export const ROW_HEIGHT = HEX_RADIUS * Math.sqrt(3);

/** Clockwise from the south-east. Side `i` runs from corner `i` to corner `i + 1`. */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
] as const;
export const SIDES = [0, 1, 2, 3, 4, 5];

export const hexAt = (column: number, row: number): Hex => ({ q: column, r: row - (column >> 1) });
export const rowOf = (hex: Hex) => hex.r + (hex.q >> 1);
export const hexKey = (hex: Hex) => (hex.q + 64) * 32768 + hex.r + 16384;
export const sameHex = (a?: Hex | null, b?: Hex | null) => !!a && !!b && a.q === b.q && a.r === b.r;
export const hexName = (hex: Hex) => `(${hex.q}, ${hex.r})`;
/** The coordinates alone, as `HexInput` takes them. */
export const coordsOf = ({ q, r }: Hex): Hex => ({ q, r });

export function neighbour(hex: Hex, side: number): Hex {
  const [q, r] = STEPS[(side + 6) % 6]!;
  return { q: hex.q + q, r: hex.r + r };
}

export const neighbours = (hex: Hex) => SIDES.map((side) => neighbour(hex, side));

export function distance(a: Hex, b: Hex): number {
  const q = a.q - b.q;
  const r = a.r - b.r;
  return (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2;
}

export function within(center: Hex, radius: number): Hex[] {
  const hexes = [];
  for (let q = -radius; q <= radius; q++)
    for (let r = Math.max(-radius, -q - radius); r <= Math.min(radius, radius - q); r++)
      hexes.push({ q: center.q + q, r: center.r + r });
  return hexes;
}

export const centerOf = (hex: Hex): Point => ({
  x: hex.q * COLUMN_WIDTH,
  y: (hex.r + hex.q / 2) * ROW_HEIGHT,
});

export function cornerOf(hex: Hex, corner: number): Point {
  const { x, y } = centerOf(hex);
  const angle = (corner * Math.PI) / 3;
  return { x: x + HEX_RADIUS * Math.cos(angle), y: y + HEX_RADIUS * Math.sin(angle) };
}

export function hexUnder({ x, y }: Point): Hex {
  const exactQ = x / COLUMN_WIDTH;
  const exactR = y / ROW_HEIGHT - exactQ / 2;
  const exactS = -exactQ - exactR;
  const [q, r, s] = [Math.round(exactQ), Math.round(exactR), Math.round(exactS)];
  const [offQ, offR, offS] = [Math.abs(q - exactQ), Math.abs(r - exactR), Math.abs(s - exactS)];
  // Adding 0 turns -0 into 0.
  if (offQ > offR && offQ > offS) return { q: -r - s + 0, r: r + 0 };
  return { q: q + 0, r: (offR > offS ? -q - s : r) + 0 };
}

/** The hexes entered on the straight way from one hex to another. */
export function lineTo(from: Hex, to: Hex): Hex[] {
  const steps = distance(from, to);
  const [a, b] = [centerOf(from), centerOf(to)];
  return Array.from({ length: steps }, (_, index) => {
    const along = (index + 1) / steps;
    // The small offset keeps a line that runs exactly along hex edges on one side of them.
    return hexUnder({ x: a.x + (b.x - a.x) * along + 0.01, y: a.y + (b.y - a.y) * along + 0.02 });
  });
}

export function hexesIn(range: HexRange): Hex[] {
  const hexes = [];
  for (let row = range.top; row <= range.bottom; row++)
    for (let column = range.left; column <= range.right; column++) hexes.push(hexAt(column, row));
  return hexes;
}

export function contains(range: HexRange, hex: Hex): boolean {
  const row = rowOf(hex);
  return hex.q >= range.left && hex.q <= range.right && row >= range.top && row <= range.bottom;
}

export const expand = (range: HexRange, by: number): HexRange => ({
  left: range.left - by,
  top: range.top - by,
  right: range.right + by,
  bottom: range.bottom + by,
});

export const intersect = (a: HexRange, b: HexRange): HexRange => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** The squares of `size` by `size` hexes that a range touches. */
export function squaresIn(range: HexRange, size: number): Point[] {
  const squares: Point[] = [];
  if (range.left > range.right || range.top > range.bottom) return squares;
  for (let y = Math.floor(range.top / size); y * size <= range.bottom; y++)
    for (let x = Math.floor(range.left / size); x * size <= range.right; x++) squares.push({ x, y });
  return squares;
}

export const rangeOfSquare = ({ x, y }: Point, size: number): HexRange => ({
  left: x * size,
  top: y * size,
  right: (x + 1) * size - 1,
  bottom: (y + 1) * size - 1,
});

/** A range expanded to whole squares of `size` by `size` hexes. */
export const alignToSquares = (range: HexRange, size: number): HexRange => ({
  left: Math.floor(range.left / size) * size,
  top: Math.floor(range.top / size) * size,
  right: (Math.floor(range.right / size) + 1) * size - 1,
  bottom: (Math.floor(range.bottom / size) + 1) * size - 1,
});
