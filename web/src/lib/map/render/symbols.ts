/** Chooses the icons and labels to show, the most important first, so that no two labels collide. */
import { label as titled } from '$lib/ui/format';
import { centerOf, contains, hexKey, type Hex, type HexRange, type Point } from '../hexes';
import type { Atlas, MapAnnotation, MapMarker, MapTile } from '../types';
import { clamp, FINE_SCALE, NEAR_SCALE, type Size } from '../viewport';
import type { TileLookup } from './draw-block';
import { iconOf, isTown, type IconName } from './icons';

/** These limit the number of SVG elements, however much a map holds. */
const [MAX_ICONS, MAX_LABELS, MAX_LABEL_LENGTH] = [260, 70, 32];

/** For each style of label, its font size and the width of a letter, in pixels. */
const LABEL_STYLES = {
  region: [20, 18],
  area: [22, 12],
  town: [16, 9],
  site: [13, 6.5],
  note: [13, 6.5],
  warning: [13, 7.5],
} as const;

export interface MapSymbol extends Point {
  key: string;
  group: 'sites' | 'annotations';
  icon?: IconName;
  /** The icon's scale, in pixels per unit. */
  scale: number;
  /** Known from the atlas alone. */
  faint?: boolean;
  label?: string;
  labelStyle: keyof typeof LABEL_STYLES;
  /** How far below the point the label's baseline lies, in pixels. */
  labelOffset: number;
}

interface Sources {
  atlas?: Atlas;
  tilesWithSymbols: MapTile[];
  leads: Hex[];
  markers: readonly MapMarker[];
  annotations: readonly MapAnnotation[];
  tileAt: TileLookup;
}

type Candidate = Pick<MapSymbol, 'key' | 'icon' | 'labelStyle' | 'faint'> & {
  hex: Hex;
  label?: string | null;
  group?: MapSymbol['group'];
  /** Drawn small, at the top left of the hex, so as not to cover its site. */
  aside?: boolean;
};

function candidates(
  { atlas, tilesWithSymbols, leads, markers, annotations, tileAt }: Sources,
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
      noted(`note ${index}`, hex, layer === 'HAZARD' ? 'warning' : 'note', text),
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
    ...(k >= 0.3 ? named('area', atlas?.areas) : []),
    ...(k >= 0.2 ? published('site', atlas?.landmarks) : []),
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

type Box = Point & Size;

const overlaps = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height + 4;

function toSymbol(
  { hex, group = 'sites', key, icon, labelStyle, faint, aside }: Candidate,
  k: number,
): MapSymbol {
  const grows = group === 'sites' && !faint;
  const scale = grows ? Math.max(k * (labelStyle === 'town' ? 1.1 : 0.92), 0.7) : clamp(k, 0.7, 1.2);
  const { x, y } = centerOf(hex);
  if (aside)
    return { key, icon, labelStyle, x: x - 11, y: y - 11, group, scale: scale * 0.5, labelOffset: 0 };
  // A note is offset to one side, so as not to cover the hex's site.
  const point = labelStyle === 'note' ? { x: x + 9, y: y - 3 } : { x, y };
  return { key, icon, labelStyle, faint, ...point, group, scale, labelOffset: 0 };
}

/** The vertical offsets that a label may take, the best first. */
function labelOffsets({ icon, labelStyle, scale }: MapSymbol): number[] {
  if (!icon) return [0, 26, -26];
  const [below, above] = [
    10 * scale + LABEL_STYLES[labelStyle][0] * 0.9,
    -(icon === 'marker' ? 24 : 15) * scale - 2,
  ];
  return labelStyle === 'note' ? [above, below] : [below, above];
}

export function layOutSymbols(sources: Sources, range: HexRange, k: number): MapSymbol[] {
  let iconCount = 0;
  const shown = candidates(sources, k).filter(
    ({ hex, icon }) => contains(range, hex) && (!icon || ++iconCount <= MAX_ICONS),
  );
  const symbols = shown.map((candidate) => toSymbol(candidate, k));
  const icons = symbols
    .filter(({ icon }) => icon)
    .map(({ key, x, y, scale }) => ({ key, x: x * k, y: y * k + 4, width: 18 * scale, height: 12 * scale }));
  const labels: Box[] = [];
  const usedLabels = new Set<string>();

  symbols.forEach((symbol, index) => {
    const text = shown[index].label;
    if (!text || labels.length >= MAX_LABELS || (symbol.group === 'sites' && usedLabels.has(text))) return;
    const label = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH - 1)}…` : text;
    const [height, letter] = LABEL_STYLES[symbol.labelStyle];
    const free = labelOffsets(symbol)
      .map((labelOffset) => ({
        labelOffset,
        x: symbol.x * k,
        y: symbol.y * k + labelOffset,
        width: label.length * letter,
        height,
      }))
      .filter((box) => !labels.some((other) => overlaps(box, other)));
    const best =
      free.find((box) => !icons.some((icon) => icon.key !== symbol.key && overlaps(box, icon))) ?? free[0];
    if (!best) return;
    labels.push(best);
    usedLabels.add(text);
    Object.assign(symbol, { label, labelOffset: best.labelOffset });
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
