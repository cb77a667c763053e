/** Draws a square of hexes as a few paths, one for each ink. */
import type { DrawnAtlas } from '../data/atlas';
import { centerOf, hexKey, neighbour, neighbours, SIDES, type Hex } from '../hexes';
import type { MapTile } from '../types';
import type { Detail } from '../viewport';
import {
  declaredInk,
  HEAT,
  PathBuffer,
  TERRAIN_COLOURS,
  type Art,
  type Colours,
  type TerrainStyle,
} from './inks';
import {
  GRID,
  HATCH,
  markCloud,
  markDispute,
  markFreshness,
  markHazard,
  markRegion,
  markRumor,
  markSwell,
  markTerrain,
  markTerrainSimply,
  markWild,
} from './marks';
import { border, fillPath, outline, seededRandom } from './paths';
import { approaches, exits, mouth, way } from './roads-and-rivers';

/** Undefined for a hex that the map does not know. */
export type TileLookup = (hex: Hex) => MapTile | undefined;

export interface RenderOptions {
  detail: Detail;
  grid: boolean;
  heat: boolean;
  /** Whether resources and creatures are marked. */
  wild?: boolean;
  colours: Colours;
  /** Given only close up. */
  art?: Art;
  /** The confidence under which a hex is hatched as uncertain. */
  uncertainBelow: number;
  atlas?: DrawnAtlas;
}

function terrainStyleOf(tile?: MapTile): TerrainStyle | undefined {
  if (!tile?.terrain) return undefined;
  const kind = tile.terrainKind;
  return kind && Object.hasOwn(TERRAIN_COLOURS, kind) && !isWater(tile)
    ? (kind as TerrainStyle)
    : tile.terrain;
}

const isWater = (tile?: MapTile) => tile?.terrain === 'OCEAN' || tile?.terrain === 'LAKE';
const hasWay = (tile?: MapTile) => tile?.movementClass === 'ROAD' || tile?.movementClass === 'TRAIL';

function byKind<Kind>(hexes: Hex[], kindOf: (hex: Hex) => Kind | undefined): Map<Kind, Hex[]> {
  const groups = new Map<Kind, Hex[]>();
  for (const hex of hexes) {
    const kind = kindOf(hex);
    if (kind === undefined) continue;
    if (!groups.get(kind)?.push(hex)) groups.set(kind, [hex]);
  }
  return groups;
}

function drawLand(buffer: PathBuffer, tiles: MapTile[], tileAt: TileLookup, options: RenderOptions): void {
  const kindOf = (hex: Hex) => {
    const tile = tileAt(hex);
    const kind = tile?.terrainKind;
    return kind && options.colours.has(kind) ? declaredInk(kind) : terrainStyleOf(tile);
  };
  for (const [ink, hexes] of byKind(tiles, kindOf)) buffer.add(ink, fillPath(hexes, kindOf));

  const wet = (hex: Hex) => isWater(tileAt(hex));
  const shore = border(tiles.filter(isWater), wet, (hex) => !!kindOf(hex) && !wet(hex));
  buffer.add('shallows', shore);
  buffer.add('coast', shore);

  const artOf = (hex: Hex) => {
    const { terrain, terrainKind: kind } = tileAt(hex) ?? {};
    const hasOwnColour = !!kind && options.colours.has(kind);
    return options.art?.get(kind ?? '') ?? (hasOwnColour ? undefined : options.art?.get(terrain ?? ''));
  };
  if (options.art) for (const [art, hexes] of byKind(tiles, artOf)) buffer.add(`art:${art}`, outline(hexes));

  for (const tile of tiles) {
    const terrainStyle = terrainStyleOf(tile);
    if (tile.terrain === 'RIVER') drawRiver(buffer, tile, tileAt);
    if (!terrainStyle || tile.site || (options.heat && tile.quality)) continue;
    if (options.art && artOf(tile) !== undefined) continue;
    if (options.detail === 'region') markRegion(buffer, tile, terrainStyle);
    else if (options.detail === 'plain')
      markTerrainSimply(buffer, tile, terrainStyle, tile.elevationBand === 'PEAK', hasWay(tile));
    else markTerrain(buffer, tile, terrainStyle, tile.elevationBand === 'PEAK', hasWay(tile));
  }
}

const MEANDER = 5;

function drawRiver(buffer: PathBuffer, hex: Hex, tileAt: TileLookup): void {
  const sides = exits(hex, (other) => tileAt(other)?.terrain === 'RIVER');
  const outlets = sides.length > 1 ? [] : SIDES.filter((side) => isWater(tileAt(neighbour(hex, side))));
  const outlet = outlets.find((side) => sides.includes((side + 3) % 6)) ?? outlets[0];
  const d = way(hex, outlet === undefined ? sides : [...sides, outlet], MEANDER);
  buffer.add('bank', d);
  buffer.add('stream', outlet === undefined ? d : d + mouth(hex, outlet, MEANDER));
}

function drawRoutes(buffer: PathBuffer, tiles: MapTile[], tileAt: TileLookup, options: RenderOptions): void {
  const isRoad = (hex: Hex) => tileAt(hex)?.movementClass === 'ROAD';
  const carries = (hex: Hex) => hasWay(tileAt(hex)) || !!tileAt(hex)?.routeHint;
  for (const tile of tiles.filter(carries)) {
    // Routes are drawn over sites, so they stop short of a site's icon.
    const draw = tile.site && options.detail === 'fine' ? approaches : way;
    if (!isRoad(tile)) {
      buffer.add(tile.routeHint ? 'hint' : 'trail', draw(tile, exits(tile, carries), 3));
      continue;
    }
    const road = draw(tile, exits(tile, isRoad), 3);
    buffer.add('verge', road);
    buffer.add('road', road);
    const turnings = exits(tile, carries).filter((side) => !isRoad(neighbour(tile, side)));
    for (const side of turnings) buffer.add('trail', draw(tile, [side], 3));
  }
}

function drawAge(buffer: PathBuffer, tiles: MapTile[], tileAt: TileLookup, options: RenderOptions): void {
  const isStale = (hex: Hex) => tileAt(hex)?.state === 'STALE';
  const stale = tiles.filter(isStale);
  buffer.add('faded', fillPath(stale, isStale));
  buffer.add(
    'staleRim',
    border(stale, isStale, (hex) => !isStale(hex)),
  );
  for (const hex of stale) buffer.add('hatch', HATCH(centerOf(hex)));
  // It leans the other way, so that a hex can be seen to be both.
  for (const tile of tiles)
    if (tile.disputed || (tile.quality && tile.quality.confidence < options.uncertainBelow))
      buffer.add('doubt', HATCH(centerOf(tile), 1, -1));
  if (!options.heat) return;
  const bandOf = (hex: Hex) => {
    const freshness = tileAt(hex)?.quality?.freshness;
    return freshness === undefined ? undefined : HEAT.findLast(({ from }) => freshness >= from)?.ink;
  };
  for (const [band, hexes] of byKind(tiles, bandOf)) buffer.add(band, fillPath(hexes, bandOf));
  if (options.detail !== 'fine') return;
  for (const tile of tiles)
    if (tile.quality && !tile.site) markFreshness(buffer, tile, tile.quality.freshness);
}

function drawFog(buffer: PathBuffer, hexes: Hex[], tileAt: TileLookup, options: RenderOptions): void {
  const isUnknown = (hex: Hex) => !tileAt(hex);
  const fogOf = (hex: Hex) => {
    const tile = tileAt(hex);
    if (!tile) return 'unknown';
    if (tile.state === 'RUMORED') return tile.biomeHint ?? 'OPEN';
    return tile.state === 'TRAVERSED' ? 'thin' : undefined;
  };
  for (const [ink, group] of byKind(hexes, fogOf)) {
    buffer.add(ink, fillPath(group, ink === 'unknown' ? isUnknown : fogOf));
    if (options.detail !== 'region' && ink !== 'unknown' && ink !== 'thin')
      for (const hex of group) markRumor(buffer, hex, ink);
  }
  const unknown = hexes.filter(isUnknown);
  const rim = border(unknown, isUnknown, (hex) => !isUnknown(hex));
  for (const ink of ['haze', 'mist', 'fogRim'] as const) buffer.add(ink, rim);
  if (options.detail === 'region') return;
  for (const hex of unknown) {
    const roll = seededRandom(hex.q, hex.r, 3);
    // Clouds are mostly at the edge of the fog. Only every third hex can have one, so that no two overlap.
    if ((hex.q - hex.r) % 3 || roll > 0.8) continue;
    if (roll < 0.025 || !neighbours(hex).every(isUnknown)) markCloud(buffer, hex);
  }
  // Further out, stroking so many hexes would take as long as painting the land.
  if (options.grid && options.detail === 'fine')
    for (const hex of hexes) buffer.add('grid', GRID(centerOf(hex)));
}

function drawAtlas(
  buffer: PathBuffer,
  hexes: Hex[],
  tileAt: TileLookup,
  { atlas, detail }: RenderOptions,
): void {
  for (const hex of hexes)
    if (!tileAt(hex)?.terrain) for (const [ink, d] of atlas?.lines.get(hexKey(hex)) ?? []) buffer.add(ink, d);
  const isSea = (hex: Hex) => !tileAt(hex) && !!atlas?.isSea?.(hex);
  const sea = hexes.filter(isSea);
  buffer.add('atlasSea', fillPath(sea, isSea));
  const shore = border(sea, isSea, (hex) => !tileAt(hex) && !isSea(hex));
  buffer.add('atlasShallows', shore);
  buffer.add('atlasCoast', shore);
  if (detail !== 'region')
    for (const hex of sea) if (seededRandom(hex.q, hex.r, 7) < 0.16) markSwell(buffer, hex);
}

function drawSigns(buffer: PathBuffer, tiles: MapTile[], tileAt: TileLookup, options: RenderOptions): void {
  const isWarned = (hex: Hex) => !!tileAt(hex)?.warnings?.length;
  const warned = tiles.filter(isWarned);
  buffer.add('warned', fillPath(warned, isWarned));
  buffer.add(
    'warnedRim',
    border(warned, isWarned, (hex) => !isWarned(hex)),
  );
  for (const tile of tiles) {
    if (tile.disputed) markDispute(buffer, tile);
    if (options.wild) markWild(buffer, tile, options.detail === 'fine' ? 1 : 1.7);
    if (options.detail === 'fine' && tile.hazardLevel && tile.hazardLevel !== 'LOW')
      markHazard(buffer, tile, tile.hazardLevel === 'HIGH');
  }
}

/** Draws the hexes. It also looks up their neighbours, to join borders, roads and rivers. */
export function drawBlock(hexes: Hex[], tileAt: TileLookup, options: RenderOptions): PathBuffer {
  const buffer = new PathBuffer();
  const tiles = hexes.flatMap((hex) => tileAt(hex) ?? []);
  drawLand(buffer, tiles, tileAt, options);
  drawAge(buffer, tiles, tileAt, options);
  drawFog(buffer, hexes, tileAt, options);
  drawAtlas(buffer, hexes, tileAt, options);
  drawSigns(buffer, tiles, tileAt, options);
  drawRoutes(buffer, tiles, tileAt, options);
  return buffer;
}
