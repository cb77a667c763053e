/** Turns what was typed into searches of one map. The server matches only what that map has learned. */
import { request, session, type ResultOf, type VariablesOf } from '$lib/api';
import { NamedFeatures } from '$lib/charts/writing/writing';
import { label } from '$lib/ui/format';
import { declared, terrainInput } from '$lib/world/declared/declared.svelte';
import { headline } from '../facts';
import { contains, coordsOf, distance, hexKey, hexAt, hexName, type Hex } from '../hexes';
import type { Atlas, MapMarker } from '../types';
import { FindTiles, FindWords } from './operations';

type TileFilter = VariablesOf<typeof FindTiles>['filter'];
type Tile = NonNullable<ResultOf<typeof FindTiles>['mapView']>['search']['nodes'][number];

export const SORTS = ['RESOURCES', 'CREATURES', 'SITES', 'NAMES', 'TERRAIN'] as const;

export interface Wanted {
  text: string;
  /** Null for every sort. */
  sort: (typeof SORTS)[number] | null;
  minYield: TileFilter['minYield'];
  within: number | null;
  freshOnly: boolean;
}

export interface Haystack {
  mapId: string;
  near: Hex;
  atlas?: Atlas;
  markers: readonly MapMarker[];
}

export interface Match {
  hex: Hex;
  text: string;
  isStale?: boolean;
  /** Matches with the same one are one thing, such as a site of several hexes. */
  identity: string;
}

const [MAX_MATCHES, MAX_KINDS_ASKED] = [12, 3];
const FRESH: TileFilter['states'] = ['TRAVERSED', 'SURVEYED', 'EXPLORED', 'CHARTED'];

const plain = (text: string) =>
  text
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();

/** Whether a kind or a name is what was typed, or has it within. "wolves" finds a wolf. */
function matcher(typed: string): (word: string | null | undefined) => boolean {
  const text = plain(typed);
  const singulars = [
    text.replace(/s$/, ''),
    text.replace(/es$/, ''),
    text.replace(/ves$/, 'f'),
    text.replace(/ies$/, 'y'),
  ];
  return (word) => !!word && (plain(word).includes(text) || singulars.includes(plain(word)));
}

/** Reads "(21, 15)", or "column 21, row 25" as a spreadsheet has it. */
function hexIn(text: string): Hex | undefined {
  const [, column, row] = text.match(/^\W*col\D*(\d{1,5})\W+row\D*(\d{1,5})\W*$/i)?.map(Number) ?? [];
  if (column !== undefined) return hexAt(column, row);
  const [, q, r] = text.match(/^\W*?(-?\d{1,5})[\s,]+(-?\d{1,5})\W*$/)?.map(Number) ?? [];
  return q === undefined ? undefined : { q, r };
}

/** The nearest matches. */
export async function find(wanted: Wanted, within: Haystack): Promise<Match[]> {
  const hex = hexIn(wanted.text);
  const world = { left: 0, top: 0, right: session.world.columns - 1, bottom: session.world.rows - 1 };
  if (hex) return contains(world, hex) ? [{ hex, text: 'That hex', identity: '' }] : [];
  const found = (await Promise.all([onTiles(wanted, within), byName(wanted, within)])).flat();
  const reach = ({ hex }: Match) => distance(hex, within.near);
  return found
    .filter((it) => reach(it) <= (wanted.within ?? Infinity))
    .sort((a, b) => reach(a) - reach(b))
    .filter((it, index, all) => all.findIndex(({ identity }) => identity === it.identity) === index)
    .slice(0, MAX_MATCHES);
}

async function onTiles(wanted: Wanted, { mapId: id, near }: Haystack): Promise<Match[]> {
  const [matches, content] = [matcher(wanted.text), session.can('CONTENT_READ')];
  const kinds = (await request(FindWords, { id, content })).mapView?.kinds;
  const among = (sort: Wanted['sort'], words: readonly string[] = []) =>
    (wanted.sort ?? sort) === sort ? words.filter(matches) : [];

  const described = <Thing extends { kind: string }>(
    things: readonly Thing[] | null | undefined,
    more: (it: Thing) => string,
  ) =>
    (things ?? [])
      .filter(({ kind }) => matches(kind))
      .map((it) => `${label(it.kind)}, ${more(it).toLowerCase()}`)
      .join('; ');
  const resources = (tile: Tile) => described(tile.resources, ({ yieldBand }) => yieldBand);
  const creatures = (tile: Tile) => described(tile.creatures, ({ density }) => density);
  const site = ({ site }: Tile) =>
    [site?.name, site?.name ? label(site.kind).toLowerCase() : label(site?.kind ?? '')]
      .filter(Boolean)
      .join(', ');

  async function search(filter: TileFilter, describe: (tile: Tile) => string): Promise<Match[]> {
    const limits = { near: coordsOf(near), within: wanted.within, states: wanted.freshOnly ? FRESH : null };
    const { mapView } = await request(FindTiles, {
      id,
      content,
      first: 3 * MAX_MATCHES,
      filter: { ...filter, ...limits },
    });
    return (mapView?.search.nodes ?? []).map((tile) => ({
      hex: coordsOf(tile),
      text: describe(tile),
      isStale: tile.state === 'STALE',
      identity:
        describe === site
          ? plain(tile.site?.name ?? tile.site?.id ?? '')
          : `${hexKey(tile)} ${describe(tile)}`,
    }));
  }

  const few = (words: string[]) => words.slice(0, MAX_KINDS_ASKED);
  const ores = among('RESOURCES', kinds?.resources).slice(0, 100);
  const searches = [
    ...(ores.length ? [search({ resources: ores, minYield: wanted.minYield }, resources)] : []),
    ...few(among('CREATURES', kinds?.creatures)).map((creature) => search({ creature }, creatures)),
    ...few(among('SITES', kinds?.sites)).map((siteKind) => search({ siteKind }, site)),
    ...(['SITES', 'NAMES', null].includes(wanted.sort)
      ? [search({ siteName: wanted.text.trim() }, site)]
      : []),
    ...among('TERRAIN', declared.terrainNames)
      .filter((name) => wanted.sort || plain(wanted.text).startsWith(plain(name)))
      .slice(0, 1)
      .map(terrainInput)
      .map(({ terrain, terrainKind }) => search({ terrains: terrain && [terrain], terrainKind }, headline)),
  ];
  return (await Promise.all(searches)).flat();
}

/** The names that are not a site's own: the atlas's, those that players have given, and markers' text. */
async function byName({ text, sort }: Wanted, { mapId, atlas, markers }: Haystack): Promise<Match[]> {
  if (sort && sort !== 'NAMES') return [];
  const named: (readonly [name: string | null, hex: Hex, what: string])[] = [
    ...[...(atlas?.towns ?? []), ...(atlas?.landmarks ?? [])].map(
      ({ name, hex, kind }) => [name, hex, `${label(kind)} in the atlas`] as const,
    ),
    ...[...(atlas?.areas ?? []), ...(atlas?.regions ?? [])].map(
      ({ name, center }) => [name, center, 'its middle'] as const,
    ),
    ...markers.map(({ text, hex }) => [text, hex, 'a marker'] as const),
  ];
  for (let after: string | null | undefined = null; after !== undefined;) {
    const variables: { mapId: string; after: string | null } = { mapId, after };
    const page = (await request(NamedFeatures, variables)).mapView?.namedFeatures;
    for (const { commonName, hexes } of page?.nodes ?? [])
      named.push([commonName.text, hexes[0], 'a given name']);
    after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : undefined;
  }
  const matches = matcher(text);
  return named
    .filter(([name]) => matches(name))
    .map(([name, hex, what]) => ({
      hex: coordsOf(hex),
      text: `${name}, ${what.toLowerCase()}`,
      identity: what.endsWith('atlas') ? plain(name ?? '') : `${hexName(hex)} ${name}`,
    }));
}
