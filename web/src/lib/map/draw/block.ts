/** Draws a square of hexes as a few paths, one for each ink. */
import type { DrawnAtlas } from '../atlas';
import type { Detail } from '../camera';
import { beside, centerOf, hexKey, neighbours, SIDES, type Hex } from '../hexes';
import type { MapTile } from '../types';
import { GROUND, HEAT, Sheet, type Ground } from './inks';
import {
  GRID,
  HATCH,
  markCloud,
  markDispute,
  markFigure,
  markHazard,
  markPlainly,
  markRegion,
  markRumor,
  markSwell,
  markTerrain,
} from './marks';
import { border, chance, patch } from './pen';
import { approaches, exits, mouth, way } from './ways';

/** Undefined for a hex that the map does not know. */
export type Lookup = (hex: Hex) => MapTile | undefined;

export interface Look {
  detail: Detail;
  grid: boolean;
  heat: boolean;
  atlas?: DrawnAtlas;
}

function groundOf(tile?: MapTile): Ground | undefined {
  if (!tile?.terrain) return undefined;
  const kind = tile.terrainKind;
  return kind && Object.hasOwn(GROUND, kind) && !isWater(tile) ? (kind as Ground) : tile.terrain;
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

function drawLand(sheet: Sheet, tiles: MapTile[], tileAt: Lookup, look: Look): void {
  const kindOf = (hex: Hex) => groundOf(tileAt(hex));
  for (const [ground, hexes] of byKind(tiles, kindOf)) sheet.add(ground, patch(hexes, kindOf));

  const wet = (hex: Hex) => isWater(tileAt(hex));
  const shore = border(tiles.filter(isWater), wet, (hex) => !!kindOf(hex) && !wet(hex));
  sheet.add('shallows', shore);
  sheet.add('coast', shore);

  for (const tile of tiles) {
    const ground = groundOf(tile);
    if (tile.terrain === 'RIVER') drawRiver(sheet, tile, tileAt);
    if (!ground || tile.site || (look.heat && tile.quality)) continue;
    if (look.detail === 'region') markRegion(sheet, tile, ground);
    else if (look.detail === 'plain')
      markPlainly(sheet, tile, ground, tile.elevationBand === 'PEAK', hasWay(tile));
    else markTerrain(sheet, tile, ground, tile.elevationBand === 'PEAK', hasWay(tile));
  }
}

const MEANDER = 5;

function drawRiver(sheet: Sheet, hex: Hex, tileAt: Lookup): void {
  const sides = exits(hex, (other) => tileAt(other)?.terrain === 'RIVER');
  const outlets = sides.length > 1 ? [] : SIDES.filter((side) => isWater(tileAt(beside(hex, side))));
  const outlet = outlets.find((side) => sides.includes((side + 3) % 6)) ?? outlets[0];
  const d = way(hex, outlet === undefined ? sides : [...sides, outlet], MEANDER);
  sheet.add('bank', d);
  sheet.add('stream', outlet === undefined ? d : d + mouth(hex, outlet, MEANDER));
}

function drawRoutes(sheet: Sheet, tiles: MapTile[], tileAt: Lookup, look: Look): void {
  const isRoad = (hex: Hex) => tileAt(hex)?.movementClass === 'ROAD';
  const carries = (hex: Hex) => hasWay(tileAt(hex)) || !!tileAt(hex)?.routeHint;
  for (const tile of tiles.filter(carries)) {
    // Routes lie over sites, so they stop short of an icon.
    const draw = tile.site && look.detail === 'fine' ? approaches : way;
    if (!isRoad(tile)) {
      sheet.add(tile.routeHint ? 'hint' : 'trail', draw(tile, exits(tile, carries), 3));
      continue;
    }
    const road = draw(tile, exits(tile, isRoad), 3);
    sheet.add('verge', road);
    sheet.add('road', road);
    const turnings = exits(tile, carries).filter((side) => !isRoad(beside(tile, side)));
    for (const side of turnings) sheet.add('trail', draw(tile, [side], 3));
  }
}

function drawAge(sheet: Sheet, tiles: MapTile[], tileAt: Lookup, look: Look): void {
  const isStale = (hex: Hex) => tileAt(hex)?.state === 'STALE';
  const stale = tiles.filter(isStale);
  sheet.add('faded', patch(stale, isStale));
  sheet.add(
    'staleRim',
    border(stale, isStale, (hex) => !isStale(hex)),
  );
  for (const hex of stale) sheet.add('hatch', HATCH(centerOf(hex)));
  if (!look.heat) return;
  const bandOf = (hex: Hex) => {
    const freshness = tileAt(hex)?.quality?.freshness;
    return freshness === undefined ? undefined : HEAT.findLast(({ from }) => freshness >= from)?.ink;
  };
  for (const [band, hexes] of byKind(tiles, bandOf)) sheet.add(band, patch(hexes, bandOf));
  if (look.detail !== 'fine') return;
  for (const tile of tiles) if (tile.quality && !tile.site) markFigure(sheet, tile, tile.quality.freshness);
}

function drawFog(sheet: Sheet, hexes: Hex[], tileAt: Lookup, look: Look): void {
  const isUnknown = (hex: Hex) => !tileAt(hex);
  const fogOf = (hex: Hex) => {
    const tile = tileAt(hex);
    if (!tile) return 'unknown';
    if (tile.state === 'RUMORED') return tile.biomeHint ?? 'OPEN';
    return tile.state === 'TRAVERSED' ? 'thin' : undefined;
  };
  for (const [ink, group] of byKind(hexes, fogOf)) {
    sheet.add(ink, patch(group, ink === 'unknown' ? isUnknown : fogOf));
    if (look.detail !== 'region' && ink !== 'unknown' && ink !== 'thin')
      for (const hex of group) markRumor(sheet, hex, ink);
  }
  const unknown = hexes.filter(isUnknown);
  const rim = border(unknown, isUnknown, (hex) => !isUnknown(hex));
  for (const ink of ['haze', 'mist', 'fogRim'] as const) sheet.add(ink, rim);
  if (look.detail === 'region') return;
  for (const hex of unknown) {
    const roll = chance(hex.q, hex.r, 3);
    // Clouds bank up along the edge of the known, and keep to every third hex so that no two overlap.
    if ((hex.q - hex.r) % 3 || roll > 0.8) continue;
    if (roll < 0.025 || !neighbours(hex).every(isUnknown)) markCloud(sheet, hex);
  }
  if (look.grid) for (const hex of hexes) sheet.add('grid', GRID(centerOf(hex)));
}

function drawAtlas(sheet: Sheet, hexes: Hex[], tileAt: Lookup, { atlas, detail }: Look): void {
  for (const hex of hexes)
    if (!tileAt(hex)?.terrain) for (const [ink, d] of atlas?.lines.get(hexKey(hex)) ?? []) sheet.add(ink, d);
  const isSea = (hex: Hex) => !tileAt(hex) && !!atlas?.isSea?.(hex);
  const sea = hexes.filter(isSea);
  sheet.add('atlasSea', patch(sea, isSea));
  const shore = border(sea, isSea, (hex) => !tileAt(hex) && !isSea(hex));
  sheet.add('atlasShallows', shore);
  sheet.add('atlasCoast', shore);
  if (detail !== 'region') for (const hex of sea) if (chance(hex.q, hex.r, 7) < 0.16) markSwell(sheet, hex);
}

function drawSigns(sheet: Sheet, tiles: MapTile[], tileAt: Lookup, look: Look): void {
  const isWarned = (hex: Hex) => !!tileAt(hex)?.warnings?.length;
  const warned = tiles.filter(isWarned);
  sheet.add('warned', patch(warned, isWarned));
  sheet.add(
    'warnedRim',
    border(warned, isWarned, (hex) => !isWarned(hex)),
  );
  for (const tile of tiles) {
    if (tile.disputed) markDispute(sheet, tile);
    if (look.detail === 'fine' && tile.hazardLevel && tile.hazardLevel !== 'LOW')
      markHazard(sheet, tile, tile.hazardLevel === 'HIGH');
  }
}

/** Reads the hexes given and the ring around them. */
export function drawBlock(hexes: Hex[], tileAt: Lookup, look: Look): Sheet {
  const sheet = new Sheet();
  const tiles = hexes.flatMap((hex) => tileAt(hex) ?? []);
  drawLand(sheet, tiles, tileAt, look);
  drawAge(sheet, tiles, tileAt, look);
  drawFog(sheet, hexes, tileAt, look);
  drawAtlas(sheet, hexes, tileAt, look);
  drawSigns(sheet, tiles, tileAt, look);
  drawRoutes(sheet, tiles, tileAt, look);
  return sheet;
}
