/** SVG paths that look hand-drawn. The jitter depends only on position, so neighbouring blocks join up. */
import { centerOf, cornerOf, hexKey, neighbour, SIDES, type Hex, type Point } from '../hexes';

/** A pseudo-random number from 0 up to 1, always the same for the same arguments. */
export function seededRandom(a: number, b: number, salt = 0): number {
  let bits = Math.imul(a, 0x2c1b3c6d) ^ Math.imul(b + 977, 0x297a2d39) ^ Math.imul(salt + 31, 0x5bd1e995);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const tenths = (value: number) => Math.round(value * 10) / 10;
export const svgPoint = ({ x, y }: Point) => `${tenths(x)} ${tenths(y)}`;
export const between = (a: Point, b: Point, along = 0.5): Point => ({
  x: a.x + (b.x - a.x) * along,
  y: a.y + (b.y - a.y) * along,
});

export function jitter({ x, y }: Point, by: number): Point {
  const [a, b] = [Math.round(x / 10), Math.round(y / 17.3205)];
  return { x: x + (seededRandom(a, b, 1) - 0.5) * 2 * by, y: y + (seededRandom(a, b, 2) - 0.5) * 2 * by };
}

/** A smooth curve from the first point to the last, which rounds the corners between them. */
export function curve(points: readonly Point[]): string {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return '';
  let d = `M${svgPoint(first)}`;
  points.forEach((point, index) => {
    d += `Q${svgPoint(point)} ${svgPoint(between(point, points[index + 1] ?? last))}`;
  });
  return d;
}

/** Points along a line through hexes, with rounded corners and a slight jitter. */
export function sketch(hexes: readonly Hex[]): Point[] {
  let points = hexes.map(centerOf).flatMap((from, index, corners) => {
    const to = corners[index + 1];
    if (!to) return [jitter(from, 7)];
    const steps = Math.max(1, Math.round(Math.hypot(to.x - from.x, to.y - from.y) / 40));
    return Array.from({ length: steps }, (_, step) => jitter(between(from, to, step / steps), 7));
  });
  for (let pass = 0; pass < 2; pass++)
    points = points.flatMap((point, index, all) => [
      between(point, all[index - 1] ?? point, 0.25),
      between(point, all[index + 1] ?? point, 0.25),
    ]);
  return points;
}

type Side = readonly [hex: Hex, side: number];

/** The boundaries of a group of hexes, each a loop of sides that runs clockwise around the inside. */
function boundaries(hexes: readonly Hex[]): Side[][] {
  const group = new Set(hexes.map(hexKey));
  const walked = new Set<number>();
  const loops = [];
  for (const start of hexes)
    for (const startSide of SIDES) {
      if (group.has(hexKey(neighbour(start, startSide)))) continue;
      const loop: Side[] = [];
      let [hex, side] = [start, startSide];
      while (!walked.has(hexKey(hex) * 6 + side)) {
        walked.add(hexKey(hex) * 6 + side);
        loop.push([hex, side]);
        const ahead = neighbour(hex, side + 1);
        if (group.has(hexKey(ahead))) [hex, side] = [ahead, (side + 5) % 6];
        else side = (side + 1) % 6;
      }
      if (loop.length) loops.push(loop);
    }
  return loops;
}

/** The exact outline of a group of hexes. */
export const outline = (hexes: readonly Hex[]) =>
  boundaries(hexes)
    .map((loop) => `M${loop.map(([hex, side]) => svgPoint(cornerOf(hex, side))).join('L')}Z`)
    .join('');

/** Gives a hex's kind. A border runs wherever two neighbours differ in kind. */
export type Classifier = (hex: Hex) => unknown;

const CORNER_JITTER = 3;
const jitteredCorner = (hex: Hex, corner: number) => jitter(cornerOf(hex, corner), CORNER_JITTER);

/**
 * Where a border passes a corner. Of the three hexes that meet there, it is pulled towards the one whose kind
 * differs.
 */
function bend(hex: Hex, corner: number, kindOf: Classifier): Point {
  const [before, after] = [neighbour(hex, corner - 1), neighbour(hex, corner)];
  const [own, a, b] = [kindOf(hex), kindOf(before), kindOf(after)];
  const point = jitteredCorner(hex, corner);
  if ((own === a && a === b) || (own !== a && a !== b && own !== b)) return point;
  const [odd, turn] = a === b ? [hex, corner] : own === b ? [before, corner + 2] : [after, corner + 4];
  return between(point, between(jitteredCorner(odd, turn + 5), jitteredCorner(odd, turn + 1)), 0.25);
}

function edgeSegment([hex, side]: Side, kindOf: Classifier): string {
  const end = svgPoint(bend(hex, side + 1, kindOf));
  if (kindOf(hex) === kindOf(neighbour(hex, side))) return `L${end}`;
  const [from, to] = [jitteredCorner(hex, side), jitteredCorner(hex, side + 1)];
  return `C${svgPoint(between(from, to, 0.33))} ${svgPoint(between(from, to, 0.67))} ${end}`;
}

/** A rounded shape that covers hexes of one kind. It meets the shapes of other kinds without a gap. */
export function fillPath(hexes: readonly Hex[], kindOf: Classifier): string {
  return boundaries(hexes)
    .map(
      (loop) =>
        `M${svgPoint(bend(...loop[0]!, kindOf))}${loop.map((side) => edgeSegment(side, kindOf)).join('')}Z`,
    )
    .join('');
}

/** The parts of a `fillPath`'s edge where `faces` is true of the hex on the other side. */
export function border(hexes: readonly Hex[], kindOf: Classifier, faces: (hex: Hex) => boolean): string {
  let d = '';
  for (const loop of boundaries(hexes)) {
    let down = false;
    for (const side of loop) {
      const drawn = faces(neighbour(...side));
      if (drawn) d += (down ? '' : `M${svgPoint(bend(...side, kindOf))}`) + edgeSegment(side, kindOf);
      down = drawn;
    }
  }
  return d;
}

/** Draws a shape at a point, at a size, mirrored where `facing` is -1. */
export type Stamp = (point: Point, size?: number, facing?: number) => string;

/** Makes a `Stamp` from path data that uses only absolute M, L, Q, C and Z commands. */
export function stamp(d: string): Stamp {
  const commands = [...d.matchAll(/([MLQCZ])([^MLQCZ]*)/g)].map(([, letter, numbers]) => ({
    letter,
    numbers: (numbers?.match(/-?[\d.]+/g) ?? []).map(Number),
  }));
  const [startX, startY] = commands[0].numbers;
  // Points after the first are relative, so each size's path is cached. A negative size is mirrored.
  const shapes = new Map<number, string>();

  function shape(across: number, down: number): string {
    const scaled = (n: number, index: number) => tenths(n * (index % 2 ? down : across));
    let pen = commands[0].numbers.map(scaled);
    let origin = pen;
    let d = '';
    for (const { letter, numbers } of commands.slice(1)) {
      const points = numbers.map(scaled);
      d += letter.toLowerCase() + points.map((n, index) => tenths(n - pen[index % 2])).join(' ');
      pen = letter === 'Z' ? origin : points.slice(-2);
      if (letter === 'M') origin = pen;
    }
    return d;
  }

  return ({ x, y }, size = 1, facing = 1) => {
    const down = Math.round(size * 20) / 20;
    const across = down * facing;
    if (!shapes.has(across)) shapes.set(across, shape(across, down));
    return `M${svgPoint({ x: x + startX * across, y: y + startY * down })}${shapes.get(across)}`;
  };
}
