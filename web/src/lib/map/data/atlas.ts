import { request } from '$lib/api';
import { centerOf, distance, hexKey, hexUnder, sameHex, type Hex, type Point } from '../hexes';
import { MapAtlas } from '../operations';
import type { Ink } from '../render/inks';
import { sketch, svgPoint } from '../render/paths';
import type { Atlas } from '../types';

/**
 * The atlas, with its lines split by hex, so that they can be left out wherever the map knows the terrain.
 */
export interface DrawnAtlas extends Atlas {
  lines: Map<number, [Ink, string][]>;
  /** Whether the published coasts put a hex at sea. Absent unless they are all closed rings. */
  isSea?: (hex: Hex) => boolean;
}

let latest: { edition: string; atlas: Promise<DrawnAtlas> } | undefined;

/** Fetches each edition once, for all the maps on the page. */
export function loadAtlas(edition: string): Promise<DrawnAtlas> {
  if (latest?.edition !== edition) {
    const atlas = request(MapAtlas).then(({ world }) => ({
      ...world.atlas,
      lines: cutLines(world.atlas),
      isSea: seaOf(world.atlas),
    }));
    atlas.catch(() => (latest = undefined));
    latest = { edition, atlas };
  }
  return latest.atlas;
}

function cutLines(atlas: Atlas): DrawnAtlas['lines'] {
  const lines: DrawnAtlas['lines'] = new Map();
  function cut(hexes: readonly Hex[], ink: Ink): void {
    const points = sketch(hexes);
    let run: Point[] = [];
    points.forEach((point, index) => {
      run.push(point);
      const key = hexKey(hexUnder(run[0]));
      if (index < points.length - 1 && hexKey(hexUnder(point)) === key) return;
      const d = `M${run.map(svgPoint).join('L')}`;
      lines.set(key, [...(lines.get(key) ?? []), [ink, d]]);
      run = [point];
    });
  }
  if (!hasClosedCoasts(atlas)) for (const coast of atlas.coastlines) cut(coast, 'atlasCoast');
  for (const road of atlas.roads) cut(road, 'atlasRoad');
  return lines;
}

/** The x coordinates at which the rings cross the horizontal line at `y`. */
function crossings(rings: Point[][], y: number): number[] {
  return rings.flatMap((ring) =>
    ring.flatMap((a, index) => {
      const b = ring[(index + 1) % ring.length];
      return a.y > y !== b.y > y ? a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x) : [];
    }),
  );
}

const isInside = (crossed: number[], x: number) => crossed.filter((each) => each > x).length % 2 === 1;
const pointsOf = (rings: Hex[][]) => rings.map((ring) => ring.map(centerOf));

const hasClosedCoasts = ({ coastlines }: Atlas) =>
  coastlines.length > 0 && coastlines.every((line) => sameHex(line[0], line.at(-1)));

function seaOf(atlas: Atlas): DrawnAtlas['isSea'] {
  if (!hasClosedCoasts(atlas)) return undefined;
  const rings = pointsOf(atlas.coastlines);
  const latitudes = new Map<number, number[]>();
  function isEnclosed(hex: Hex): boolean {
    const { x, y } = centerOf(hex);
    if (!latitudes.has(y)) latitudes.set(y, crossings(rings, y));
    return isInside(latitudes.get(y)!, x);
  }
  // The rings may be islands or inland seas. The side with most of the named places is the land.
  const ashore = [...atlas.towns.map((town) => town.hex), ...atlas.areas.map((area) => area.center)];
  const landIsEnclosed = ashore.filter(isEnclosed).length * 2 >= ashore.length;
  const dry = new Set(ashore.map(hexKey));
  return (hex) => isEnclosed(hex) !== landIsEnclosed && !dry.has(hexKey(hex));
}

/**
 * Area outlines are coarse and leave gaps. A hex in a gap goes to an area whose centre is within this many
 * hexes.
 */
const NEAR_AREA = 14;
const CANDIDATES = 12;

export function areaAt(atlas: Atlas, hex: Hex): Atlas['areas'][number] | undefined {
  const { x, y } = centerOf(hex);
  const nearest = atlas.areas
    .toSorted((a, b) => distance(a.center, hex) - distance(b.center, hex))
    .slice(0, CANDIDATES);
  return (
    nearest.find((area) => isInside(crossings(pointsOf(area.outline), y), x)) ??
    nearest.find((area) => distance(area.center, hex) <= NEAR_AREA)
  );
}
