/** The workshop's tools, and what a stroke of each does to a chart's drawings. */
import { contains, coordsOf, hexKey, lineTo, neighbours, rowOf, sameHex, type Hex } from '$lib/map/hexes';
import { roomOn, type Drawing, type Paper, type Spot } from './paper';
import { PICTURES_A_STAMP, STAMPS } from './stamps';

export interface Tool {
  name: string;
  does: Drawing['shape'] | 'PICK' | 'ERASE';
  symbol?: string;
}

const each = (does: Tool['does'], symbols: string[]) =>
  symbols.map((symbol) => ({ name: symbol, does, symbol }));
const EDITING: Tool[] = [
  { name: 'pick', does: 'PICK' },
  { name: 'erase', does: 'ERASE' },
];

/** By the heading that they stand under. */
export const toolsFor = (paper: Paper): Record<string, Tool[]> =>
  paper.squares
    ? {
        Rooms: [
          { name: 'rectangular room', does: 'RECTANGULAR_ROOM' },
          { name: 'round room', does: 'ROUND_ROOM' },
        ],
        Change: EDITING,
      }
    : {
        Stamps: each('STAMP', Object.keys(STAMPS)),
        Lines: each('LINE', ['river', 'road', 'trail']),
        Regions: each('REGION', ['water', 'woods', 'realm']),
        Change: EDITING,
      };

export const HINTS: Record<Tool['does'], string> = {
  STAMP: 'Click or drag to stamp. Stamp a hex again for the next picture.',
  LINE: 'Drag along its course.',
  REGION: 'Drag around it. What you enclose is filled.',
  RECTANGULAR_ROOM: 'Drag from one corner to the other.',
  ROUND_ROOM: 'Drag from one corner to the other.',
  PICK: 'Click a drawing to name it.',
  ERASE: 'Click a drawing to rub it out.',
};

/** The index of the topmost drawing at a spot, or -1. Regions lie under lines, and lines under stamps. */
export function drawingAt(drawings: readonly Drawing[], spot: Spot, paper: Paper): number {
  const { frame, squares } = paper;
  if (squares) {
    const x = frame.x + ((spot.q + 0.5) * frame.width) / squares.width;
    const y = frame.y + ((spot.r + 0.5) * frame.height) / squares.height;
    return drawings
      .map((it) => roomOn(paper, it))
      .findLastIndex((it) => x > it.x && x < it.x + it.width && y > it.y && y < it.y + it.height);
  }
  const course = ({ shape, hexes }: Drawing) =>
    shape === 'LINE' ? hexes.flatMap((hex, index) => [hex, ...lineTo(hex, hexes[index + 1] ?? hex)]) : hexes;
  const topmost = ['STAMP', 'LINE', 'REGION'].map((shape) =>
    drawings.findLastIndex((it) => it.shape === shape && course(it).some((hex) => sameHex(hex, spot))),
  );
  return topmost.find((index) => index >= 0) ?? -1;
}

/** A run of stamps is split at the hex, so that every other hex keeps its picture. */
function withoutStamp(drawings: readonly Drawing[], hex: Hex): Drawing[] {
  return drawings.flatMap((it) => {
    const at = it.shape === 'STAMP' ? it.hexes.findIndex((each) => sameHex(each, hex)) : -1;
    if (at < 0) return [it];
    const variant = (it.variant + at + 1) % PICTURES_A_STAMP;
    const rest = { ...it, hexes: it.hexes.slice(at + 1), variant, ...(at && { name: null, language: null }) };
    return [{ ...it, hexes: it.hexes.slice(0, at) }, rest].filter(({ hexes }) => hexes.length);
  });
}

/** The hexes of the paper on or within a loop. */
function enclosed(stroke: readonly Hex[], paper: Paper): Hex[] {
  const loop = [...stroke, ...lineTo(stroke.at(-1)!, stroke[0])];
  const [columns, rows] = [loop.map(({ q }) => q), loop.map(rowOf)];
  const [left, top] = [Math.min(...columns) - 1, Math.min(...rows) - 1];
  const around = { left, top, right: Math.max(...columns) + 1, bottom: Math.max(...rows) + 1 };
  const [wall, outside] = [new Set(loop.map(hexKey)), new Set<number>()];
  const frontier = [{ q: left, r: top - (left >> 1) }];
  for (const hex of frontier)
    if (contains(around, hex) && !wall.has(hexKey(hex)) && !outside.has(hexKey(hex))) {
      outside.add(hexKey(hex));
      frontier.push(...neighbours(hex));
    }
  return paper.hexes.filter((hex) => contains(around, hex) && !outside.has(hexKey(hex)));
}

function stamped(drawings: readonly Drawing[], blank: Drawing, stroke: readonly Hex[]): Drawing[] {
  const hexes = stroke.filter((hex, index) => stroke.findIndex((it) => sameHex(it, hex)) === index);
  const alike = drawings.filter((it) => it.shape === 'STAMP' && it.symbol === blank.symbol);
  const under = alike.findLast((it) => it.hexes.some((hex) => sameHex(hex, hexes[0])));
  const last = alike.at(-1);
  const next = under
    ? under.variant + under.hexes.findIndex((hex) => sameHex(hex, hexes[0])) + 1
    : (last?.variant ?? 0) + (last?.hexes.length ?? 0);
  const { name, language } = under?.hexes.length === 1 ? under : blank;
  const kept = hexes.reduce(withoutStamp, [...drawings]);
  return [...kept, { ...blank, hexes, variant: next % PICTURES_A_STAMP, name, language }];
}

/** The drawings after a stroke. The same list comes back if it changes nothing. */
export function afterStroke(
  drawings: Drawing[],
  { does, symbol }: Tool,
  stroke: readonly Spot[],
  paper: Paper,
): Drawing[] {
  if (does === 'PICK') return drawings;
  const [first, last] = [stroke[0], stroke.at(-1)!];
  if (does === 'ERASE') {
    const index = drawingAt(drawings, first, paper);
    if (index < 0) return drawings;
    return drawings[index].shape === 'STAMP'
      ? stroke.reduce(withoutStamp, drawings)
      : drawings.toSpliced(index, 1);
  }
  const hexes = stroke.map(coordsOf);
  const blank = {
    shape: does,
    symbol: symbol ?? null,
    variant: 0,
    name: null,
    language: null,
    box: null,
    hexes,
  };
  if (does === 'STAMP') return stamped(drawings, blank, hexes);
  if (does === 'LINE') return hexes.length > 1 ? [...drawings, blank] : drawings;
  if (!paper.squares) return [...drawings, { ...blank, hexes: enclosed(hexes, paper) }];
  const { width, height } = paper.squares;
  const box = {
    x: Math.min(first.q, last.q) / width,
    y: Math.min(first.r, last.r) / height,
    width: (Math.abs(first.q - last.q) + 1) / width,
    height: (Math.abs(first.r - last.r) + 1) / height,
  };
  return [...drawings, { ...blank, hexes: [...paper.hexes], box }];
}
