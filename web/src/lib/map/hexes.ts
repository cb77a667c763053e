/** Flat-top hexes in axial coordinates, and their place on the drawing, where y grows to the south. */

export interface Hex {
  q: number;
  r: number;
}

export interface Point {
  x: number;
  y: number;
}

/** Columns and rows, both ends included. */
export interface Span {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const CHUNK = 20;
export const RADIUS = 20;
export const COLUMN = RADIUS * 1.5;
export const ROW = RADIUS * Math.sqrt(3);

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
export const bare = ({ q, r }: Hex): Hex => ({ q, r });

export function beside(hex: Hex, side: number): Hex {
  const [q, r] = STEPS[(side + 6) % 6]!;
  return { q: hex.q + q, r: hex.r + r };
}

export const neighbours = (hex: Hex) => SIDES.map((side) => beside(hex, side));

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

export const centerOf = (hex: Hex): Point => ({ x: hex.q * COLUMN, y: (hex.r + hex.q / 2) * ROW });

export function cornerOf(hex: Hex, corner: number): Point {
  const { x, y } = centerOf(hex);
  const angle = (corner * Math.PI) / 3;
  return { x: x + RADIUS * Math.cos(angle), y: y + RADIUS * Math.sin(angle) };
}

export function hexUnder({ x, y }: Point): Hex {
  const exactQ = x / COLUMN;
  const exactR = y / ROW - exactQ / 2;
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
    // The nudge keeps a line that runs along a side on one hand of it.
    return hexUnder({ x: a.x + (b.x - a.x) * along + 0.01, y: a.y + (b.y - a.y) * along + 0.02 });
  });
}

export function hexesIn(span: Span): Hex[] {
  const hexes = [];
  for (let row = span.top; row <= span.bottom; row++)
    for (let column = span.left; column <= span.right; column++) hexes.push(hexAt(column, row));
  return hexes;
}

export function holds(span: Span, hex: Hex): boolean {
  const row = rowOf(hex);
  return hex.q >= span.left && hex.q <= span.right && row >= span.top && row <= span.bottom;
}

export const widen = (span: Span, by: number): Span => ({
  left: span.left - by,
  top: span.top - by,
  right: span.right + by,
  bottom: span.bottom + by,
});

export const overlap = (a: Span, b: Span): Span => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** The squares of `size` by `size` hexes that a span touches. */
export function squaresIn(span: Span, size: number): Point[] {
  const squares: Point[] = [];
  if (span.left > span.right || span.top > span.bottom) return squares;
  for (let y = Math.floor(span.top / size); y * size <= span.bottom; y++)
    for (let x = Math.floor(span.left / size); x * size <= span.right; x++) squares.push({ x, y });
  return squares;
}

export const spanOfSquare = ({ x, y }: Point, size: number): Span => ({
  left: x * size,
  top: y * size,
  right: (x + 1) * size - 1,
  bottom: (y + 1) * size - 1,
});

/** A span grown to whole squares of `size` by `size` hexes. */
export const squared = (span: Span, size: number): Span => ({
  left: Math.floor(span.left / size) * size,
  top: Math.floor(span.top / size) * size,
  right: (Math.floor(span.right / size) + 1) * size - 1,
  bottom: (Math.floor(span.bottom / size) + 1) * size - 1,
});
