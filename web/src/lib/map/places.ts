/** Chooses the icons and labels to show, the most important first, so that no two labels collide. */
import { clamp, FINE, NEAR, type Size } from './camera';
import type { Lookup } from './draw/block';
import { iconOf, isTown, type IconName } from './draw/icons';
import { centerOf, hexKey, holds, type Hex, type Point, type Span } from './hexes';
import type { Atlas, MapAnnotation, MapMarker, MapTile } from './types';
import { label as titled } from '$lib/ui/format';

/** These bound the elements, however much a map holds. */
const [MOST_ICONS, MOST_LABELS, LONGEST_LABEL] = [260, 70, 32];

/** Each voice's size, and the width of a letter in it, in pixels. */
const VOICES = {
  region: [20, 18],
  area: [22, 12],
  town: [16, 9],
  site: [13, 6.5],
  note: [13, 6.5],
  warning: [13, 7.5],
} as const;

export interface Place extends Point {
  key: string;
  group: 'sites' | 'annotations';
  icon?: IconName;
  /** Pixels to a unit of the icon. */
  scale: number;
  /** Known from the atlas alone. */
  faint?: boolean;
  label?: string;
  voice: keyof typeof VOICES;
  /** How far below the point the label's baseline lies, in pixels. */
  drop: number;
}

interface Sources {
  atlas?: Atlas;
  notable: MapTile[];
  leads: Hex[];
  markers: readonly MapMarker[];
  annotations: readonly MapAnnotation[];
  tileAt: Lookup;
}

type Wish = Pick<Place, 'key' | 'icon' | 'voice' | 'faint'> & {
  hex: Hex;
  label?: string | null;
  group?: Place['group'];
  /** Small, and at the shoulder of the hex's site. */
  aside?: boolean;
};

function wishes({ atlas, notable, leads, markers, annotations, tileAt }: Sources, k: number): Wish[] {
  const near = k >= NEAR;
  const sites = sitesOn(notable, k);
  const published = (voice: 'town' | 'site', places: Atlas['towns'] = []) =>
    places.flatMap(({ hex, kind, name }, index): Wish[] => {
      const tile = tileAt(hex);
      if (tile?.site && (near || isTown(tile.site.kind))) return [];
      const icon = near && tile?.terrain && voice === 'site' ? undefined : iconOf(kind);
      return [{ key: `${voice} ${index}`, hex, icon, voice, label: name, faint: !tile?.terrain }];
    });
  const named = (voice: 'region' | 'area', places: { name: string; center: Hex }[] = []) =>
    places.map(({ name, center }, index): Wish => ({
      key: `${voice} ${index}`,
      hex: center,
      voice,
      label: name,
      faint: !tileAt(center),
    }));
  const noted = (key: string, hex: Hex, icon: IconName, label: string | null): Wish => ({
    key,
    hex,
    icon,
    label,
    voice: 'note',
    group: 'annotations',
  });

  return [
    ...markers.map(({ id, hex, text }) => noted(id, hex, 'marker', text)),
    ...annotations.map(({ hex, text, layer }, index) =>
      noted(`note ${index}`, hex, layer === 'HAZARD' ? 'warning' : 'note', text),
    ),
    ...(k < 0.2 ? named('region', atlas?.regions) : []),
    ...sites.filter(({ voice }) => voice === 'town'),
    ...published('town', atlas?.towns),
    ...warnings(notable),
    ...(near ? leads : leads.filter((hex) => !tileAt(hex)?.site)).map((hex): Wish => ({
      key: `lead ${hexKey(hex)}`,
      hex,
      icon: 'lead',
      aside: !!tileAt(hex)?.site,
      voice: 'site',
      group: 'annotations',
    })),
    ...(k >= 0.2 && k < 0.3 ? named('region', atlas?.regions) : []),
    ...sites.filter(({ voice }) => voice !== 'town'),
    ...(k >= 0.3 ? named('area', atlas?.areas) : []),
    ...(k >= 0.2 ? published('site', atlas?.landmarks) : []),
  ];
}

/** A site is named on its southernmost hex. Close to, its other hexes have icons too; far off, only towns show. */
function sitesOn(tiles: MapTile[], k: number): Wish[] {
  const southernmost = new Map<string, Hex>();
  for (const tile of tiles) {
    const other = tile.site && southernmost.get(tile.site.id);
    if (tile.site && (!other || centerOf(tile).y > centerOf(other).y)) southernmost.set(tile.site.id, tile);
  }
  return tiles.flatMap((tile): Wish[] => {
    const { site } = tile;
    if (!site) return [];
    const [voice, named] = [isTown(site.kind) ? 'town' : 'site', southernmost.get(site.id) === tile] as const;
    if ((k < FINE && !named) || (k < NEAR && voice !== 'town')) return [];
    const label = named && (voice === 'town' || k >= FINE) ? site.name : null;
    return [{ key: `site ${hexKey(tile)}`, hex: tile, icon: iconOf(site.kind), voice, label }];
  });
}

/** One sign for each event, amid the hexes that warn of it and clear of their sites. */
function warnings(tiles: MapTile[]): Wish[] {
  const events = new Map<string, { kind: string; hexes: MapTile[] }>();
  for (const tile of tiles)
    for (const { id, kind } of tile.warnings ?? [])
      if (!events.get(id)?.hexes.push(tile)) events.set(id, { kind, hexes: [tile] });
  return [...events].map(([key, { kind, hexes }]) => {
    const mean = (axis: keyof Hex) => hexes.reduce((sum, hex) => sum + hex[axis], 0) / hexes.length;
    const [q, r] = [mean('q'), mean('r')];
    const off = (tile: MapTile) => Math.hypot(tile.q - q, tile.r - r) + (tile.site ? 2 : 0);
    const hex = hexes.reduce((best, each) => (off(each) < off(best) ? each : best));
    return { key, hex, icon: 'warning', voice: 'warning', label: titled(kind), group: 'annotations' };
  });
}

type Box = Point & Size;

const touch = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height + 4;

function placed({ hex, group = 'sites', key, icon, voice, faint, aside }: Wish, k: number): Place {
  const grows = group === 'sites' && !faint;
  const scale = grows ? Math.max(k * (voice === 'town' ? 1.1 : 0.92), 0.7) : clamp(k, 0.7, 1.2);
  const { x, y } = centerOf(hex);
  if (aside) return { key, icon, voice, x: x - 11, y: y - 11, group, scale: scale * 0.5, drop: 0 };
  // A note stands to one side, clear of the hex's site.
  const point = voice === 'note' ? { x: x + 9, y: y - 3 } : { x, y };
  return { key, icon, voice, faint, ...point, group, scale, drop: 0 };
}

/** Where a label may go, the best first. */
function drops({ icon, voice, scale }: Place): number[] {
  if (!icon) return [0, 26, -26];
  const [below, above] = [10 * scale + VOICES[voice][0] * 0.9, -(icon === 'marker' ? 24 : 15) * scale - 2];
  return voice === 'note' ? [above, below] : [below, above];
}

export function arrange(sources: Sources, span: Span, k: number): Place[] {
  let pictured = 0;
  const shown = wishes(sources, k).filter(
    ({ hex, icon }) => holds(span, hex) && (!icon || ++pictured <= MOST_ICONS),
  );
  const places = shown.map((wish) => placed(wish, k));
  const icons = places
    .filter(({ icon }) => icon)
    .map(({ key, x, y, scale }) => ({ key, x: x * k, y: y * k + 4, width: 18 * scale, height: 12 * scale }));
  const labels: Box[] = [];
  const written = new Set<string>();

  places.forEach((place, index) => {
    const text = shown[index].label;
    if (!text || labels.length >= MOST_LABELS || (place.group === 'sites' && written.has(text))) return;
    const label = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
    const [height, letter] = VOICES[place.voice];
    const free = drops(place)
      .map((drop) => ({ drop, x: place.x * k, y: place.y * k + drop, width: label.length * letter, height }))
      .filter((box) => !labels.some((other) => touch(box, other)));
    const best =
      free.find((box) => !icons.some((icon) => icon.key !== place.key && touch(box, icon))) ?? free[0];
    if (!best) return;
    labels.push(best);
    written.add(text);
    Object.assign(place, { label, drop: best.drop });
  });
  return places.filter(({ icon, label }) => icon || label);
}

/** The key of the marker whose flag is at a point. Of several, the one drawn last. */
export function flagAt(places: readonly Place[], point: Point, k: number): string | undefined {
  return places.findLast(({ icon, x, y, scale }) => {
    const [east, south] = [((point.x - x) * k) / scale, ((point.y - y) * k) / scale];
    return icon === 'marker' && east > -8 && east < 18 && south > -26 && south < 5;
  })?.key;
}
