/** Chooses the icons and labels to show, the most important first, so that no two labels collide. */
import { label as titled } from '$lib/ui/format';
import {
  centerOf,
  contains,
  hexKey,
  hexUnder,
  neighbour,
  type Hex,
  type HexRange,
  type Point,
} from '../hexes';
import type { Atlas, MapAnnotation, MapMarker, MapTile } from '../types';
import { clamp, FINE_SCALE, NEAR_SCALE } from '../viewport';
import type { AddedLabel } from './added-labels.svelte';
import type { TileLookup } from './draw-block';
import { iconOf, isTown, type IconName } from './icons';
import { boxOf, extentOf, overlaps, type Box, type Extent, type LabelStyleName } from './labels';

/** These limit the number of SVG elements, however much a map holds. */
const [MAX_ICONS, MAX_LABELS, MAX_LABEL_LENGTH] = [300, 90, 32];

export interface MapSymbol extends Point {
  key: string;
  group: 'sites' | 'annotations';
  icon?: IconName;
  /** The icon's scale, in pixels per unit. */
  scale: number;
  /** Known from the atlas alone. */
  faint?: boolean;
  label?: string;
  labelStyle: LabelStyleName;
  /** How far east and south of the point the middle of the label's baseline lies, in pixels. */
  labelX: number;
  labelY: number;
  angle?: number;
}

interface Sources {
  atlas?: Atlas;
  tilesWithSymbols: MapTile[];
  leads: Hex[];
  markers: readonly MapMarker[];
  annotations: readonly MapAnnotation[];
  added: AddedLabel[];
  /** Whether resources and creatures are named. */
  wild: boolean;
  tileAt: TileLookup;
}

type Candidate = Pick<MapSymbol, 'key' | 'icon' | 'labelStyle' | 'faint'> & {
  hex: Hex;
  label?: string | null;
  group?: MapSymbol['group'];
  /** Drawn small, at the top left of the hex, so as not to cover its site. */
  aside?: boolean;
} & Partial<Pick<AddedLabel, 'point' | 'angle' | 'offsets'>>;

function candidates(
  { atlas, tilesWithSymbols, leads, markers, annotations, added, wild, tileAt }: Sources,
  k: number,
): Candidate[] {
  const near = k >= NEAR_SCALE;
  const sites = sitesOn(tilesWithSymbols, k);
  const published = (labelStyle: 'town' | 'site', symbols: Atlas['towns'] = []) =>
    symbols.flatMap(({ hex, kind, name }, index): Candidate[] => {
      const tile = tileAt(hex);
      if (tile?.site && (near || isTown(tile.site.kind))) return [];
      const icon = near && tile?.terrain && labelStyle === 'site' ? undefined : iconOf(kind);
      return [{ key: `${labelStyle} ${index}`, hex, icon, labelStyle, label: name, faint: !tile?.terrain }];
    });
  const named = (labelStyle: 'region' | 'area', symbols: { name: string; center: Hex }[] = []) =>
    symbols.map(({ name, center }, index): Candidate => ({
      key: `${labelStyle} ${index}`,
      hex: center,
      labelStyle,
      label: name,
      faint: !tileAt(center),
    }));
  const noted = (key: string, hex: Hex, icon: IconName, label: string | null): Candidate => ({
    key,
    hex,
    icon,
    label,
    labelStyle: 'note',
    group: 'annotations',
  });

  return [
    ...markers.map(({ id, hex, text }) => noted(id, hex, 'marker', text)),
    ...annotations.map(({ hex, text, layer }, index) =>
      noted(`note ${index}`, hex, layer === 'HAZARD' ? 'warning' : layer === 'PIN' ? 'pin' : 'note', text),
    ),
    ...(k < 0.2 ? named('region', atlas?.regions) : []),
    ...sites.filter(({ labelStyle }) => labelStyle === 'town'),
    ...published('town', atlas?.towns),
    ...warnings(tilesWithSymbols),
    ...(near ? leads : leads.filter((hex) => !tileAt(hex)?.site)).map((hex): Candidate => ({
      key: `lead ${hexKey(hex)}`,
      hex,
      icon: 'lead',
      aside: !!tileAt(hex)?.site,
      labelStyle: 'site',
      group: 'annotations',
    })),
    ...(k >= 0.2 && k < 0.3 ? named('region', atlas?.regions) : []),
    ...sites.filter(({ labelStyle }) => labelStyle !== 'town'),
    ...added.map(({ key, text, style, ...where }): Candidate => ({
      key: `added ${key}`,
      hex: hexUnder(where.point),
      label: text,
      labelStyle: style,
      group: 'annotations',
      ...where,
    })),
    ...(k >= 0.3 ? named('area', atlas?.areas) : []),
    ...(k >= 0.2 ? published('site', atlas?.landmarks) : []),
    ...(wild && k >= FINE_SCALE ? wildOn(tilesWithSymbols) : []),
  ];
}

/**
 * A site is labelled on its southernmost hex. Zoomed in, its other hexes have icons too; zoomed out, only
 * towns show.
 */
function sitesOn(tiles: MapTile[], k: number): Candidate[] {
  const southernmost = new Map<string, Hex>();
  for (const tile of tiles) {
    const other = tile.site && southernmost.get(tile.site.id);
    if (tile.site && (!other || centerOf(tile).y > centerOf(other).y)) southernmost.set(tile.site.id, tile);
  }
  return tiles.flatMap((tile): Candidate[] => {
    const { site } = tile;
    if (!site) return [];
    const [labelStyle, named] = [
      isTown(site.kind) ? 'town' : 'site',
      southernmost.get(site.id) === tile,
    ] as const;
    if ((k < FINE_SCALE && !named) || (k < NEAR_SCALE && labelStyle !== 'town')) return [];
    const label = named && (labelStyle === 'town' || k >= FINE_SCALE) ? site.name : null;
    return [{ key: `site ${hexKey(tile)}`, hex: tile, icon: iconOf(site.kind), labelStyle, label }];
  });
}

/** Hexes that hold the same as a neighbour to their north or west go unnamed, to leave room for the rest. */
function wildOn(tiles: MapTile[]): Candidate[] {
  const words = new Map(
    tiles.map((tile) => [
      hexKey(tile),
      [...(tile.resources ?? []), ...(tile.creatures ?? [])]
        .map(({ kind }) => titled(kind).toLowerCase())
        .join(', '),
    ]),
  );
  return tiles.flatMap((hex): Candidate[] => {
    const label = words.get(hexKey(hex));
    if (!label || [2, 3, 4].some((side) => words.get(hexKey(neighbour(hex, side))) === label)) return [];
    return [
      { key: `wild ${hexKey(hex)}`, hex, label, labelStyle: 'wild', group: 'annotations', offsets: [4, 15] },
    ];
  });
}

/** One icon for each event, near the middle of the hexes that warn of it, and off their sites if possible. */
function warnings(tiles: MapTile[]): Candidate[] {
  const events = new Map<string, { kind: string; hexes: MapTile[] }>();
  for (const tile of tiles)
    for (const { id, kind } of tile.warnings ?? [])
      if (!events.get(id)?.hexes.push(tile)) events.set(id, { kind, hexes: [tile] });
  return [...events].map(([key, { kind, hexes }]) => {
    const mean = (axis: keyof Hex) => hexes.reduce((sum, hex) => sum + hex[axis], 0) / hexes.length;
    const [q, r] = [mean('q'), mean('r')];
    const off = (tile: MapTile) => Math.hypot(tile.q - q, tile.r - r) + (tile.site ? 2 : 0);
    const hex = hexes.reduce((best, each) => (off(each) < off(best) ? each : best));
    return { key, hex, icon: 'warning', labelStyle: 'warning', label: titled(kind), group: 'annotations' };
  });
}

function toSymbol(
  { hex, group = 'sites', key, icon, labelStyle, faint, aside, point, angle }: Candidate,
  k: number,
): MapSymbol {
  const grows = group === 'sites' && !faint;
  const scale = grows ? Math.max(k * (labelStyle === 'town' ? 1.1 : 0.92), 0.7) : clamp(k, 0.7, 1.2);
  const { x, y } = point ?? centerOf(hex);
  const symbol = { key, icon, labelStyle, faint, x, y, group, scale, angle, labelX: 0, labelY: 0 };
  if (aside) return { ...symbol, x: x - 11, y: y - 11, scale: scale * 0.5 };
  // A note is offset to one side, so as not to cover the hex's site.
  return labelStyle === 'note' ? { ...symbol, x: x + 9, y: y - 3 } : symbol;
}

/** The places that a label may take, the best first. */
function labelShifts(
  { icon, labelStyle, scale, angle }: MapSymbol,
  { width, ascent }: Extent,
  offsets = [0, 26, -26],
): Point[] {
  // One that follows a line may also slide along it.
  const along = angle ? [0, width / 2, -width / 2] : [0];
  if (!icon) return along.flatMap((x) => offsets.map((y) => ({ x, y })));
  const [below, above] = [10 * scale + ascent, -(icon === 'marker' || icon === 'pin' ? 24 : 15) * scale - 2];
  const beside = width / 2 + 15 * scale;
  return [
    ...(labelStyle === 'note' ? [above, below] : [below, above]).map((y) => ({ x: 0, y })),
    ...[beside, -beside].map((x) => ({ x, y: 4 })),
  ];
}

export function layOutSymbols(sources: Sources, range: HexRange, k: number): MapSymbol[] {
  let iconCount = 0;
  const shown = candidates(sources, k).filter(
    ({ hex, icon }) => contains(range, hex) && (!icon || ++iconCount <= MAX_ICONS),
  );
  const symbols = shown.map((candidate) => toSymbol(candidate, k));
  const icons = symbols
    .filter(({ icon }) => icon)
    .map(({ key, x, y, scale }) => ({ key, x: x * k, y: y * k, width: 16 * scale, height: 14 * scale }));
  const labels: Box[] = [];
  const usedLabels = new Set<string>();

  symbols.forEach((symbol, index) => {
    const { label: text, offsets } = shown[index];
    const most = symbol.labelStyle === 'wild' ? 2 * MAX_LABELS : MAX_LABELS;
    if (!text || labels.length >= most || (symbol.group === 'sites' && usedLabels.has(text))) return;
    const label = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH - 1)}…` : text;
    const extent = extentOf(label, symbol.labelStyle);
    const free = labelShifts(symbol, extent, offsets)
      .map((shift) => ({
        shift,
        box: boxOf(extent, { x: symbol.x * k, y: symbol.y * k }, shift, symbol.angle),
      }))
      .filter(({ box }) => !labels.some((other) => overlaps(box, other)));
    const best =
      free.find(({ box }) => !icons.some((icon) => icon.key !== symbol.key && overlaps(box, icon))) ??
      free[0];
    if (!best) return;
    labels.push(best.box);
    usedLabels.add(text);
    Object.assign(symbol, { label, labelX: best.shift.x, labelY: best.shift.y });
  });
  return symbols.filter(({ icon, label }) => icon || label);
}

/** The key of the marker whose flag is at a point. Of several, the one drawn last. */
export function flagAt(symbols: readonly MapSymbol[], point: Point, k: number): string | undefined {
  return symbols.findLast(({ icon, x, y, scale }) => {
    const [east, south] = [((point.x - x) * k) / scale, ((point.y - y) * k) / scale];
    return icon === 'marker' && east > -8 && east < 18 && south > -26 && south < 5;
  })?.key;
}
