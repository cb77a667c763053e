/** What is drawn on: a chart's hexes, or for a plan or the structural scale, squared paper. */
import {
  centerOf,
  HEX_RADIUS,
  hexKey,
  hexUnder,
  lineTo,
  ROW_HEIGHT,
  type Hex,
  type Point,
} from '$lib/map/hexes';
import { stepFrom } from '$lib/map/input/keyboard';
import { outline } from '$lib/map/render/paths';
import { clamp, type Size } from '$lib/map/viewport';
import type { Chart } from '../queries';

export type Drawing = NonNullable<Chart['drawings']>[number];
export type Box = Point & Size;
/** A hex, or on squared paper a column and a row. */
export type Spot = Hex;

export interface Paper {
  hexes: readonly Hex[];
  /** The rectangle around the hexes, or the plan. */
  frame: Box;
  /** For squared paper, how many squares it has. */
  squares?: Size;
  hasPlan?: boolean;
  middle: Spot;
  spotAt(point: Point): Spot | undefined;
  /** Where an arrow key leads, if that is on the paper. */
  step(from: Spot, event: KeyboardEvent): Spot | undefined;
  /** The spots that a stroke enters on its way. */
  between(from: Spot, to: Spot): Spot[];
  outline(spot: Spot): string;
}

export function frameOf(hexes: readonly Hex[]): Box {
  const [xs, ys] = (['x', 'y'] as const).map((axis) => hexes.map((hex) => centerOf(hex)[axis]));
  const [x, y] = [Math.min(...xs) - HEX_RADIUS, Math.min(...ys) - ROW_HEIGHT / 2];
  return { x, y, width: Math.max(...xs) + HEX_RADIUS - x, height: Math.max(...ys) + ROW_HEIGHT / 2 - y };
}

export function hexPaper(hexes: readonly Hex[]): Paper {
  const keys = new Set(hexes.map(hexKey));
  const isOn = (hex?: Hex) => !!hex && keys.has(hexKey(hex));
  const frame = frameOf(hexes);
  const centre = hexUnder({ x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 });
  return {
    hexes,
    frame,
    middle: isOn(centre) ? centre : hexes[0],
    spotAt: (point) => [hexUnder(point)].find(isOn),
    step(from, event) {
      const to = stepFrom(from, event);
      // Beside each hex lie two in the next column, and a narrow chart may have only the other.
      return to && [to, ...(to.q === from.q ? [] : [{ ...to, r: to.r + (from.q % 2 ? 1 : -1) }])].find(isOn);
    },
    between: (from, to) => lineTo(from, to).filter(isOn),
    outline: (hex) => outline([hex]),
  };
}

const SQUARES_A_SIDE = 24;

export function squaredPaper(hexes: readonly Hex[], hasPlan: boolean, grid?: Size | null): Paper {
  const squares = grid ?? { width: SQUARES_A_SIDE, height: SQUARES_A_SIDE };
  const frame = hasPlan
    ? { x: 0, y: 0, width: squares.width * 10, height: squares.height * 10 }
    : frameOf(hexes);
  const [across, down] = [frame.width / squares.width, frame.height / squares.height];
  const confined = (q: number, r: number) => ({
    q: clamp(q, 0, squares.width - 1),
    r: clamp(r, 0, squares.height - 1),
  });
  return {
    hexes,
    frame,
    squares,
    hasPlan,
    middle: { q: squares.width >> 1, r: squares.height >> 1 },
    spotAt: ({ x, y }) => confined(Math.floor((x - frame.x) / across), Math.floor((y - frame.y) / down)),
    step(from, event) {
      // From the origin, a step is the same in hexes as in squares, but for its row.
      const to = stepFrom({ q: 0, r: 0 }, event);
      return to && confined(from.q + to.q, from.r + (to.q ? 0 : to.r));
    },
    between: (_, to) => [to],
    outline: ({ q, r }) => `M${frame.x + q * across} ${frame.y + r * down}h${across}v${down}h${-across}z`,
  };
}

/** Where a room lies on the paper. */
export function roomOn(paper: Paper, { hexes, box }: Drawing): Box {
  const whole = paper.hasPlan ? paper.frame : frameOf(hexes);
  const { x, y, width, height } = box ?? { x: 0, y: 0, width: 1, height: 1 };
  return {
    x: whole.x + x * whole.width,
    y: whole.y + y * whole.height,
    width: width * whole.width,
    height: height * whole.height,
  };
}
