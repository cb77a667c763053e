/** Path data with an unsteady hand. The same place always wavers the same way, so blocks join up. */
import { beside, centerOf, cornerOf, hexKey, SIDES, type Hex, type Point } from '../hexes';

/** From 0 up to 1, fixed by its arguments. */
export function chance(a: number, b: number, salt = 0): number {
  let bits = Math.imul(a, 0x2c1b3c6d) ^ Math.imul(b + 977, 0x297a2d39) ^ Math.imul(salt + 31, 0x5bd1e995);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const tenths = (value: number) => Math.round(value * 10) / 10;
export const at = ({ x, y }: Point) => `${tenths(x)} ${tenths(y)}`;
export const between = (a: Point, b: Point, along = 0.5): Point => ({
  x: a.x + (b.x - a.x) * along,
  y: a.y + (b.y - a.y) * along,
});

export function waver({ x, y }: Point, by: number): Point {
  const [a, b] = [Math.round(x / 10), Math.round(y / 17.3205)];
  return { x: x + (chance(a, b, 1) - 0.5) * 2 * by, y: y + (chance(a, b, 2) - 0.5) * 2 * by };
}

/** A curve that starts and ends on the line's ends, and cuts its corners. */
export function curve(points: readonly Point[]): string {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return '';
  let d = `M${at(first)}`;
  points.forEach((point, index) => {
    d += `Q${at(point)} ${at(between(point, points[index + 1] ?? last))}`;
  });
  return d;
}

/** Points along a line through hexes, with its corners rounded and a slight tremor. */
export function sketch(hexes: readonly Hex[]): Point[] {
  let points = hexes.map(centerOf).flatMap((from, index, corners) => {
    const to = corners[index + 1];
    if (!to) return [waver(from, 7)];
    const steps = Math.max(1, Math.round(Math.hypot(to.x - from.x, to.y - from.y) / 40));
    return Array.from({ length: steps }, (_, step) => waver(between(from, to, step / steps), 7));
  });
  for (let pass = 0; pass < 2; pass++)
    points = points.flatMap((point, index, all) => [
      between(point, all[index - 1] ?? point, 0.25),
      between(point, all[index + 1] ?? point, 0.25),
    ]);
  return points;
}

type Side = readonly [hex: Hex, side: number];

/** The rims of a group of hexes, each clockwise around its inside. */
function rims(hexes: readonly Hex[]): Side[][] {
  const group = new Set(hexes.map(hexKey));
  const walked = new Set<number>();
  const loops = [];
  for (const start of hexes)
    for (const startSide of SIDES) {
      if (group.has(hexKey(beside(start, startSide)))) continue;
      const loop: Side[] = [];
      let [hex, side] = [start, startSide];
      while (!walked.has(hexKey(hex) * 6 + side)) {
        walked.add(hexKey(hex) * 6 + side);
        loop.push([hex, side]);
        const ahead = beside(hex, side + 1);
        if (group.has(hexKey(ahead))) [hex, side] = [ahead, (side + 5) % 6];
        else side = (side + 1) % 6;
      }
      if (loop.length) loops.push(loop);
    }
  return loops;
}

/** The exact outline of a group of hexes. */
export const outline = (hexes: readonly Hex[]) =>
  rims(hexes)
    .map((loop) => `M${loop.map(([hex, side]) => at(cornerOf(hex, side))).join('L')}Z`)
    .join('');

/** Sorts hexes into kinds, between which borders run. */
export type Sorter = (hex: Hex) => unknown;

const WAVER = 3;
const looseCorner = (hex: Hex, corner: number) => waver(cornerOf(hex, corner), WAVER);

/** Where a border passes a corner: pulled into the odd hex out of the three that meet there. */
function bend(hex: Hex, corner: number, kindOf: Sorter): Point {
  const [before, after] = [beside(hex, corner - 1), beside(hex, corner)];
  const [own, a, b] = [kindOf(hex), kindOf(before), kindOf(after)];
  const point = looseCorner(hex, corner);
  if ((own === a && a === b) || (own !== a && a !== b && own !== b)) return point;
  const [odd, turn] = a === b ? [hex, corner] : own === b ? [before, corner + 2] : [after, corner + 4];
  return between(point, between(looseCorner(odd, turn + 5), looseCorner(odd, turn + 1)), 0.25);
}

function stretch([hex, side]: Side, kindOf: Sorter): string {
  const end = at(bend(hex, side + 1, kindOf));
  if (kindOf(hex) === kindOf(beside(hex, side))) return `L${end}`;
  const [from, to] = [looseCorner(hex, side), looseCorner(hex, side + 1)];
  return `C${at(between(from, to, 0.33))} ${at(between(from, to, 0.67))} ${end}`;
}

/** A rounded patch over hexes of one kind. It meets its neighbours' patches exactly. */
export function patch(hexes: readonly Hex[], kindOf: Sorter): string {
  return rims(hexes)
    .map((loop) => `M${at(bend(...loop[0]!, kindOf))}${loop.map((side) => stretch(side, kindOf)).join('')}Z`)
    .join('');
}

/** The part of a patch's rim beyond which `faces` holds. */
export function border(hexes: readonly Hex[], kindOf: Sorter, faces: (hex: Hex) => boolean): string {
  let d = '';
  for (const loop of rims(hexes)) {
    let down = false;
    for (const side of loop) {
      const drawn = faces(beside(...side));
      if (drawn) d += (down ? '' : `M${at(bend(...side, kindOf))}`) + stretch(side, kindOf);
      down = drawn;
    }
  }
  return d;
}

/** Draws a shape at a point, at a size, mirrored where `facing` is -1. */
export type Stamp = (point: Point, size?: number, facing?: number) => string;

/** A stamp of path data in absolute M, L, Q, C and Z commands. */
export function stamp(d: string): Stamp {
  const commands = [...d.matchAll(/([MLQCZ])([^MLQCZ]*)/g)].map(([, letter, numbers]) => ({
    letter,
    numbers: (numbers?.match(/-?[\d.]+/g) ?? []).map(Number),
  }));
  const [startX, startY] = commands[0].numbers;
  // All but the first point is relative, so each size is worked out once. A mirrored size is negative.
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
    return `M${at({ x: x + startX * across, y: y + startY * down })}${shapes.get(across)}`;
  };
}
