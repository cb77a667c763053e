/**
 * The small drawings (trees, peaks, waves) that tell terrain apart without colour. They vary from hex to hex.
 */
import { centerOf, type Hex, type Point } from '../hexes';
import type { MapTile } from '../types';
import type { Ink, PathBuffer, RUMOR_COLOURS, TerrainStyle } from './inks';
import { jitter, seededRandom, stamp, type Stamp } from './paths';

type Mark = readonly (readonly [Ink, Stamp])[];
const mark = (parts: Partial<Record<Ink, string>>): Mark =>
  Object.entries(parts).map(([ink, d]) => [ink as Ink, stamp(d!)]);

const OAK = mark({
  leaf: 'M-3 2C-6.5 2-6.5-2.5-3.6-3C-4-7.5 3-7.8 3.4-3.4C6.6-3 6.4 2 3 2Q0 3-3 2Z',
  pen: 'M0 1L0 5.5',
});
const POPLAR = mark({ leaf: 'M0 3C-5.5 2-3.5-5 0-8C3.5-5 5.5 2 0 3Z', pen: 'M0-1L0 5.5' });
const PINE = mark({ needle: 'M0-8L2.8-3L1.6-3L4.4 3L-4.4 3L-1.6-3L-2.8-3Z', pen: 'M0 3L0 5.5' });
const PALM = mark({
  needle: 'M1-3Q-4-8-6-1Q-3-4 1-3Q-1-9 4-8Q2-6 1-3Q7-6 7 1Q4-3 1-3Z',
  pen: 'M1-3Q-1 1 0 5.5',
});
const PEAK = mark({
  rock: 'M-15 9L-8-2L-6-1L0-13L5-4L7-5L15 9Q0 12-15 9Z',
  shade: 'M0-13L5-4L7-5L15 9L4 10.5L1 4L3 0L-1-5Z',
  pen: 'M-15 9L-8-2L-6-1L0-13L5-4L7-5L15 9M0-13L-1-5L3 0L1 4M-6-1L-7 4',
});
const TWIN = mark({
  rock: 'M-15 9L-5-11L1-2L6-7L15 9Q0 12-15 9Z',
  shade: 'M-5-11L1-2L5 10L-2 10.5L-5 3L-3-2ZM6-7L15 9L9 10L6 1Z',
  pen: 'M-15 9L-10 0L-5-11L1-2L3 4M1-2L6-7L15 9M-5-11L-3-2L-5 3M6-7L6 1',
});
const CRAG = mark({
  rock: 'M-14 9L-10 1L-7 2L-2-9L2-11L8 1L10 0L14 9Q0 11-14 9Z',
  shade: 'M2-11L8 1L10 0L14 9L3 10L4 3L0-3Z',
  pen: 'M-14 9L-10 1L-7 2L-2-9L2-11L8 1L10 0L14 9M2-11L0-3L4 3M-7 2L-5 6',
});
const SUMMIT = [...PEAK, ...mark({ snow: 'M0-13L5-4L2-5L0-2L-2-5L-5-3Z' })];
const HILL = mark({
  mound: 'M-9 3C-5-1-3-5 0-5C4-5 6 0 9 3Z',
  pen: 'M-9 3C-5-1-3-5 0-5C4-5 6 0 9 3M2.5-2L1.5 .5M4.5 0L3.5 2.5',
});
const MESA = mark({
  mound: 'M-8 3L-5 1L-4-4L3-4L4 0L8 3Z',
  pen: 'M-8 3L-5 1L-4-4L3-4L4 0L8 3M1-3L1.5 1M-1.5-3L-1.5-1',
});
const TUFT = mark({ grass: 'M-1 1.5Q-1.5-.5-3-1.5M0 1.5L.2-2.5M1.2 1.5Q1.8 0 3-.8' });
const MEADOW = mark({ grass: 'M-5 0Q-2-1.2 1 0M2.5 1.5L5 1.5' });
const REEDS = mark({
  grass: 'M-1.5 1L-3.5-3.5M0 1L0-5.5M1.5 1L3.5-3',
  ripple: 'M-5.5 1.8L5.5 1.8M-2.5 3.8L3 3.8',
});
const POOL = mark({ ripple: 'M-5 0L3 0M-2 2L5 2' });
const DUNE = mark({ pen: 'M-7 2Q-2 1 0-2Q3 1.5 7 2M0-2Q.5 1-1.5 3' });
const CACTUS = mark({ grass: 'M0 4L0-4M0 1Q-3 1-2.6-2M0 0Q3 0 2.6-3' });
const FROST = mark({ ripple: 'M-2.2 0L2.2 0M-1.1-1.9L1.1 1.9M1.1-1.9L-1.1 1.9' });
const WAVE = mark({ ripple: 'M-7 1Q-4.5 1-3.5-1.2Q-2.5 1 0 1Q2.5 1 3.5-1.2Q4.5 1 7 1' });

/** For stamping by hand. */
export const MARKS = {
  OAK,
  POPLAR,
  PINE,
  PEAK,
  TWIN,
  CRAG,
  HILL,
  MESA,
  TUFT,
  MEADOW,
  REEDS,
  POOL,
  DUNE,
  CACTUS,
  WAVE,
};

type Spots = readonly (readonly [number, number])[];
const ONE: Spots = [[0, 0]];
const TWO: Spots = [
  [-4, -6],
  [4, 7],
];
const THREE: Spots = [
  [-7, -5],
  [7, -4],
  [0, 8],
];
const FOUR: Spots = [
  [-3, -9],
  [9, -3],
  [-9, 4],
  [3, 8],
];

interface Scatter {
  marks: Mark[];
  layouts: Spots[];
  /** The share of spots that get a mark. */
  density: number;
  /** How far a mark may stray from its spot. */
  stray: number;
  /** Shaded marks are never mirrored: the light comes from the west. */
  shaded?: boolean;
}

const woods = (...marks: Mark[]): Scatter => ({
  marks,
  layouts: [THREE, FOUR, FOUR],
  density: 0.94,
  stray: 1.4,
});
const heights = (...marks: Mark[]): Scatter => ({
  marks,
  layouts: [ONE],
  density: 1,
  stray: 2.5,
  shaded: true,
});

const SCATTERS: Record<TerrainStyle, Scatter> = {
  PLAINS: { marks: [TUFT, TUFT, MEADOW], layouts: [TWO, THREE], density: 0.55, stray: 3 },
  RIVER: { marks: [], layouts: [], density: 0, stray: 0 },
  FOREST: woods(OAK, OAK, OAK, POPLAR, PINE),
  taiga: woods(PINE),
  jungle: woods(PALM, PALM, OAK),
  MARSH: { marks: [REEDS, REEDS, POOL], layouts: [TWO, THREE], density: 0.95, stray: 2 },
  HILLS: { marks: [HILL], layouts: [TWO], density: 0.95, stray: 2, shaded: true },
  badlands: { marks: [MESA], layouts: [TWO], density: 0.9, stray: 2, shaded: true },
  MOUNTAIN: heights(PEAK, TWIN, CRAG),
  glacier: heights(SUMMIT),
  desert: { marks: [DUNE, DUNE, CACTUS], layouts: [TWO], density: 0.65, stray: 3 },
  tundra: { marks: [FROST, MEADOW], layouts: [TWO, THREE], density: 0.65, stray: 3 },
  OCEAN: { marks: [WAVE], layouts: [ONE], density: 0.45, stray: 6 },
  LAKE: { marks: [POOL], layouts: [ONE], density: 0.8, stray: 4 },
};
const SUMMITS = heights(SUMMIT);
const DAPPLE = stamp('M-19 2C-21-12-2-19 9-13C24-9 22 9 9 13C-2 19-17 14-19 2Z');

const oneOf = <T>(items: readonly T[], roll: number) => items[Math.floor(roll * items.length)];

/** Draws a hex's terrain marks. `hasRoad` keeps the middle of the hex clear. */
export function markTerrain(
  buffer: PathBuffer,
  hex: Hex,
  terrainStyle: TerrainStyle,
  peak: boolean,
  hasRoad: boolean,
): void {
  const summit = peak && terrainStyle === 'MOUNTAIN';
  const { marks, layouts, density, stray, shaded } = summit ? SUMMITS : SCATTERS[terrainStyle];
  const center = centerOf(hex);
  let salt = 10;
  const roll = () => seededRandom(hex.q, hex.r, salt++);
  if (roll() < 0.3 && terrainStyle !== 'OCEAN' && terrainStyle !== 'LAKE')
    buffer.add('dapple', DAPPLE(center, 0.5 + roll() * 0.4, roll() < 0.5 ? 1 : -1));
  for (const [x, y] of oneOf(layouts, roll()) ?? []) {
    if (roll() > density) continue;
    const spread = hasRoad ? 1.3 : 1;
    const point = {
      x: center.x + x * spread + (roll() * 2 - 1) * stray,
      y: center.y + y * spread + (roll() * 2 - 1) * stray,
    };
    const size = (0.88 + roll() * 0.26) * (hasRoad ? 0.75 : summit ? 1.15 : 1);
    const facing = shaded || roll() < 0.5 ? 1 : -1;
    for (const [ink, draw] of oneOf(marks, roll()) ?? []) buffer.add(ink, draw(point, size, facing));
  }
}

/** Where a hex is too small for several marks, one larger mark stands for them. */
export function markTerrainSimply(
  buffer: PathBuffer,
  hex: Hex,
  terrainStyle: TerrainStyle,
  peak: boolean,
  hasRoad: boolean,
): void {
  const roll = (salt: number) => seededRandom(hex.q, hex.r, salt);
  const { marks, density, shaded } = peak && terrainStyle === 'MOUNTAIN' ? SUMMITS : SCATTERS[terrainStyle];
  if (hasRoad || roll(8) > density ** 2.5) return;
  const size =
    (terrainStyle === 'MOUNTAIN' || terrainStyle === 'glacier' ? 1.1 : shaded ? 1.45 : 1.7) *
    (0.9 + roll(7) / 5);
  for (const [ink, draw] of oneOf(marks, roll(9)) ?? [])
    buffer.add(ink, draw(jitter(centerOf(hex), 4), size));
}

/** On the region map, one large mark stands for seven hexes. */
export function markRegion(buffer: PathBuffer, hex: Hex, terrainStyle: TerrainStyle): void {
  const roll = (salt: number) => seededRandom(hex.q, hex.r, salt);
  const { marks, density, layouts } = SCATTERS[terrainStyle];
  if ((hex.q + 3 * hex.r) % 7 || roll(8) > density ** 2) return;
  const size = layouts[0] === ONE ? 2.4 : 3.2;
  for (const [ink, draw] of oneOf(marks, roll(9)) ?? [])
    buffer.add(ink, draw(jitter(centerOf(hex), 10), size));
}

const RUMOR_MARKS: Record<keyof typeof RUMOR_COLOURS, Stamp> = {
  OPEN: stamp('M-2 4L-6-2M0 4L0-5M2 4L6-2'),
  WOODED: stamp('M0 8L0 3C-9 3-6-8 0-7C6-8 9 3 0 3'),
  WET: stamp('M-8 3L8 3M-5 6L5 6M-2 3L-4-4M2 3L4-4'),
  RUGGED: stamp('M-10 6L-3-6L1 0L4-3L10 6'),
  WATER: stamp('M-9-2Q-4-6 0-2Q4 2 9-2M-9 4Q-4 0 0 4Q4 8 9 4'),
};

export const markRumor = (buffer: PathBuffer, hex: Hex, hint: keyof typeof RUMOR_COLOURS) =>
  buffer.add('hearsay', RUMOR_MARKS[hint](centerOf(hex)));

const CLOUDS = [
  mark({
    cloud: 'M-20 6C-27 6-25-3-18-1C-19-9-8-11-5-6C-3-15 12-14 11-4C18-8 23-1 19 2C26 1 26 6 21 6Z',
    curl: 'M-5-6C-7 1 3 2 3-3C3-6-1-6-1-4M11-4Q9-2 10 1M-13 9.5L5 9.5M9 9.5L15 9.5',
  }),
  mark({
    cloud: 'M-16 5C-23 5-21-3-14-2C-15-12 1-13 3-5C8-10 16-5 13 0C20-2 22 5 16 5Z',
    curl: 'M3-5C4 2-6 2-6-3C-6-5-3-6-2-4M-6 8.5L12 8.5',
  }),
  mark({
    cloud: 'M-24 4Q-20 0-13 1C-13-6-4-7-2-3C1-10 12-7 10-1Q19-3 25 4Z',
    curl: 'M-2-3Q-3 0 0 1M-17 7.5L-2 7.5M3 7.5L19 7.5',
  }),
];

export function markCloud(buffer: PathBuffer, hex: Hex): void {
  const roll = (salt: number) => seededRandom(hex.q, hex.r, salt);
  const [size, facing] = [0.8 + roll(5) * 0.4, roll(6) < 0.5 ? 1 : -1];
  for (const [ink, draw] of oneOf(CLOUDS, roll(4)) ?? []) buffer.add(ink, draw(centerOf(hex), size, facing));
}

export const markSwell = (buffer: PathBuffer, hex: Hex) =>
  buffer.add('swell', WAVE[0][1](centerOf(hex), 1.2));

const HAZARD = mark({ hazard: 'M0-4L4 3L-4 3Z', sign: 'M0-1.4L0 .3M0 1.8L0 1.9' });
const DISPUTE = mark({
  dispute: 'M0-6L6 0L0 6L-6 0Z',
  sign: 'M-1.6-1.4C-1.6-3.8 2.4-3.4 1.5-1Q0 0 0 1M0 2.8L0 2.9',
});
/** Diagonal hatching, spaced so that its lines continue into the next hex. */
export const HATCH = stamp(
  'M-20 0L-10-17.3M-16.7 5.8L-3.3-17.3M-13.3 11.5L3.3-17.3M-10 17.3L10-17.3M-3.3 17.3L13.3-11.5M3.3 17.3L16.7-5.8',
);

/** A hex's three southern sides. Its neighbours draw the others. */
export const GRID = stamp('M20 0L10 17.3L-10 17.3L-20 0');

function sign(
  buffer: PathBuffer,
  parts: Mark,
  { x, y }: Point,
  east: number,
  south: number,
  size: number,
): void {
  for (const [ink, draw] of parts) buffer.add(ink, draw({ x: x + east, y: y + south }, size));
}

/** One triangle for a moderate hazard, and two for a high one. */
export function markHazard(buffer: PathBuffer, hex: Hex, high: boolean): void {
  sign(buffer, HAZARD, centerOf(hex), 6, 12, 0.8);
  if (high) sign(buffer, HAZARD, centerOf(hex), -1, 12, 0.8);
}

const GEM = mark({ resource: 'M-4-1.5L-2-4L2-4L4-1.5L0 4Z' });
const TRACK = mark({
  creature:
    'M0-.5Q4 1.5 3 4Q0 3-3 4Q-4 1.5 0-.5ZM-4.5-2Q-2-3-3 0Q-5 0-4.5-2ZM4.5-2Q2-3 3 0Q5 0 4.5-2ZM-2-4.5Q.5-4-1-1.8Q-3-2-2-4.5ZM2-4.5Q-.5-4 1-1.8Q3-2 2-4.5Z',
});

export function markWild(buffer: PathBuffer, tile: MapTile, size: number): void {
  if (tile.resources?.length) sign(buffer, GEM, centerOf(tile), -6, -8, size);
  if (tile.creatures?.length) sign(buffer, TRACK, centerOf(tile), 6, -8, size);
}

export const markDispute = (buffer: PathBuffer, hex: Hex) => sign(buffer, DISPUTE, centerOf(hex), -8, -9, 1);

/** The digits as paths, because a `<text>` for each hex would make too many SVG elements. */
const DIGITS = [
  'M0-4C3.2-4 3.2 4 0 4C-3.2 4-3.2-4 0-4',
  'M-1.6-2.4L.4-4L.4 4',
  'M-2.2-2.4C-1.6-5 3.4-4.4 1.8-1L-2.2 4L2.4 4',
  'M-2-3.2C1.6-5.4 3.8-.8-.4-.3C4.4 0 2 5.6-2.2 3.2',
  'M1.2 4L1.2-4L-2.6 1.8L2.6 1.8',
  'M2-4L-1.6-4L-2-.6C3.8-2.2 3.4 5.8-2.2 3.4',
  'M1.6-3.8C-3.2-4.4-3.4 4 0 4C3.8 4 2.6-3-2.2 .4',
  'M-2.3-4L2.3-4L-.8 4',
  'M0-.4C-3-1-2.4-4 0-4C2.4-4 3-1 0-.4C-3.4 .4-2.8 4 0 4C2.8 4 3.4 .4 0-.4',
  'M-1.6 3.8C3.2 4.4 3.4-4 0-4C-3.8-4-2.6 3 2.2-.4',
].map(stamp);

/** Writes a hex's freshness on it, as a number. */
export function markFreshness(buffer: PathBuffer, hex: Hex, freshness: number): void {
  const [{ x, y }, digits] = [centerOf(hex), [...String(freshness)]];
  const d = digits.map((digit, place) =>
    DIGITS[+digit]({ x: x + (place - (digits.length - 1) / 2) * 6.6, y }, 1.05),
  );
  buffer.add('figureHalo', d.join(''));
  buffer.add('figure', d.join(''));
}
