import { request } from '$lib/api';
import type { Ink } from './draw/inks';
import { at, sketch } from './draw/pen';
import { centerOf, distance, hexKey, hexUnder, type Hex, type Point } from './hexes';
import { MapAtlas } from './operations';
import type { Atlas } from './types';

/** The atlas, with its lines cut up by hex, so that they can give way to the ground that a map knows. */
export interface DrawnAtlas extends Atlas {
  lines: Map<number, [Ink, string][]>;
}

let latest: { edition: string; atlas: Promise<DrawnAtlas> } | undefined;

/** Every map shares one reading of each edition. */
export function loadAtlas(edition: string): Promise<DrawnAtlas> {
  if (latest?.edition !== edition) {
    const atlas = request(MapAtlas).then(({ world }) => ({ ...world.atlas, lines: cutLines(world.atlas) }));
    atlas.catch(() => (latest = undefined));
    latest = { edition, atlas };
  }
  return latest.atlas;
}

function cutLines(atlas: Atlas): DrawnAtlas['lines'] {
  const lines: DrawnAtlas['lines'] = new Map();
  function cut(hexes: readonly Hex[], inks: Ink[]): void {
    const points = sketch(hexes);
    let run: Point[] = [];
    points.forEach((point, index) => {
      run.push(point);
      const key = hexKey(hexUnder(run[0]));
      if (index < points.length - 1 && hexKey(hexUnder(point)) === key) return;
      const d = `M${run.map(at).join('L')}`;
      lines.set(key, [...(lines.get(key) ?? []), ...inks.map((ink): [Ink, string] => [ink, d])]);
      run = [point];
    });
  }
  for (const coast of atlas.coastlines) cut(coast, ['atlasWater', 'atlasCoast']);
  for (const road of atlas.roads) cut(road, ['atlasRoad']);
  return lines;
}

function encloses(rings: readonly (readonly Hex[])[], { x, y }: Point): boolean {
  let inside = false;
  for (const ring of rings)
    ring.forEach((hex, index) => {
      const [a, b] = [centerOf(hex), centerOf(ring[(index + 1) % ring.length])];
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
    });
  return inside;
}

/** Outlines are coarse and leave gaps, which go to an area whose middle is this near. */
const NEAR_AREA = 14;

export function areaAt(atlas: Atlas, hex: Hex): Atlas['areas'][number] | undefined {
  const nearest = atlas.areas.toSorted((a, b) => distance(a.center, hex) - distance(b.center, hex));
  return (
    nearest.find((area) => encloses(area.outline, centerOf(hex))) ??
    nearest.find((area) => distance(area.center, hex) <= NEAR_AREA)
  );
}
