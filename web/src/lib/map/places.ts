/** Chooses the icons and labels to show, the most important first, so that no two labels collide. */
import { clamp, NEAR } from './camera';
import type { Lookup } from './draw/block';
import { iconOf, type IconName } from './draw/icons';
import { centerOf, hexKey, holds, type Hex, type Point, type Span } from './hexes';
import type { Atlas, MapAnnotation, MapMarker, MapTile } from './types';
import { label as titled } from '$lib/ui/format';

/** These bound the elements, however much a map holds. */
const [MOST_ICONS, MOST_LABELS, LONGEST_LABEL] = [260, 70, 32];

/** Each voice's size, and the width of a letter in it, in pixels. */
const VOICES = {
  region: [24, 24],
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
  markers: readonly MapMarker[];
  annotations: readonly MapAnnotation[];
  tileAt: Lookup;
}

type Wish = Pick<Place, 'key' | 'icon' | 'voice' | 'faint'> & {
  hex: Hex;
  label?: string | null;
  group?: Place['group'];
};

function wishes({ atlas, notable, markers, annotations, tileAt }: Sources, k: number): Wish[] {
  const near = k >= NEAR;
  const sites = notable.flatMap((tile): Wish[] => {
    const { site } = tile;
    if (!site || (!near && site.kind !== 'town')) return [];
    const voice = site.kind === 'town' ? 'town' : 'site';
    const label = voice === 'town' || k >= 0.9 ? site.name : null;
    return [{ key: `site ${hexKey(tile)}`, hex: tile, icon: iconOf(site.kind), voice, label }];
  });
  const published = (voice: 'town' | 'site', places: Atlas['towns'] = []) =>
    places.flatMap(({ hex, kind, name }, index): Wish[] => {
      const tile = tileAt(hex);
      if (tile?.site && (near || tile.site.kind === 'town')) return [];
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
    ...sites.filter(({ voice }) => voice === 'town'),
    ...published('town', atlas?.towns),
    ...warnings(notable),
    ...(k < 0.3 ? named('region', atlas?.regions) : []),
    ...sites.filter(({ voice }) => voice !== 'town'),
    ...(k >= 0.3 ? named('area', atlas?.areas) : []),
    ...(k >= 0.2 ? published('site', atlas?.landmarks) : []),
  ];
}

/** One sign for each event, amid the hexes that warn of it. */
function warnings(tiles: MapTile[]): Wish[] {
  const events = new Map<string, { kind: string; hexes: Hex[] }>();
  for (const tile of tiles)
    for (const { id, kind } of tile.warnings ?? [])
      if (!events.get(id)?.hexes.push(tile)) events.set(id, { kind, hexes: [tile] });
  return [...events].map(([key, { kind, hexes }]) => {
    const mean = (axis: keyof Hex) => hexes.reduce((sum, hex) => sum + hex[axis], 0) / hexes.length;
    const [q, r] = [mean('q'), mean('r')];
    const off = (hex: Hex) => Math.hypot(hex.q - q, hex.r - r);
    const hex = hexes.reduce((best, each) => (off(each) < off(best) ? each : best));
    return { key, hex, icon: 'warning', voice: 'warning', label: titled(kind), group: 'annotations' };
  });
}

export function arrange(sources: Sources, span: Span, k: number): Place[] {
  const boxes: (Point & { width: number; height: number })[] = [];
  const written = new Set<string>();
  const shown = wishes(sources, k).filter(({ hex }) => holds(span, hex));

  return shown.slice(0, MOST_ICONS).flatMap(({ hex, label: text, group = 'sites', ...wish }) => {
    const isNote = wish.voice === 'note';
    const grows = group === 'sites' && !wish.faint;
    const scale = grows ? Math.max(k * (wish.voice === 'town' ? 1.1 : 0.92), 0.7) : clamp(k, 0.7, 1.2);
    const center = centerOf(hex);
    // A note stands to one side, clear of the hex's site.
    const point = isNote ? { x: center.x + 9, y: center.y - 3 } : center;
    const [height, letter] = VOICES[wish.voice];
    const place: Place = { ...wish, ...point, group, scale, drop: 0 };
    if (text && boxes.length < MOST_LABELS && (group === 'annotations' || !written.has(text))) {
      const label = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
      const width = label.length * letter;
      const [below, above] = [10 * scale + height * 0.9, -(wish.icon === 'marker' ? 24 : 15) * scale - 2];
      for (const drop of !wish.icon ? [0, 26, -26] : isNote ? [above, below] : [below, above]) {
        const box = { x: point.x * k, y: point.y * k + drop, width, height };
        const hits = (other: (typeof boxes)[number]) =>
          Math.abs(other.x - box.x) * 2 < other.width + width &&
          Math.abs(other.y - box.y) * 2 < other.height + height + 4;
        if (boxes.some(hits)) continue;
        boxes.push(box);
        written.add(text);
        Object.assign(place, { label, drop });
        break;
      }
    }
    return place.icon || place.label ? [place] : [];
  });
}
