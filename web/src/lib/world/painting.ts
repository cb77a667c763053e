/** Applies a stroke of the game master's brush, minding the water and the sites that are already there. */
import { mutate, request, type ResultOf } from '$lib/api';
import { coordsOf, hexKey, type Hex } from '$lib/map/hexes';
import { confirm, count, label } from '$lib/ui';
import type { BrushContents, Edit } from './brush-contents.svelte';
import { declared } from './declared/declared.svelte';
import { EditTiles } from './operations';
import { EditSite, GroundUnder, TrueSite } from './sites/operations';

type Ground = NonNullable<ResultOf<typeof GroundUnder>['admin']['truth']['tiles'][number]>;
type Site = NonNullable<Ground['site']>;

const HEXES_A_READ = 400;
const WATER: Record<string, number | undefined> = { OCEAN: 1, LAKE: 1, RIVER: 0.3 };

async function groundUnder(stroke: Hex[]): Promise<Ground[]> {
  const ground = [];
  for (let start = 0; start < stroke.length; start += HEXES_A_READ) {
    const at = stroke.slice(start, start + HEXES_A_READ);
    ground.push(...(await request(GroundUnder, { at })).admin.truth.tiles);
  }
  return ground.filter((tile) => !!tile);
}

/** Land over water is dry, and water over land is wet. */
function waterOf({ terrain, terrainKind }: Partial<Edit>, old: Ground): Partial<Edit> {
  const family = terrain ?? declared.terrain(terrainKind)?.family;
  const [was, is] = [WATER[old.terrain ?? ''], WATER[family ?? '']];
  return family && was !== is ? { waterCoverage: is ?? 0 } : {};
}

/** Asks only if more is at stake than the stroke shows: the rest of a site, or its place. */
async function agreesToOverwrite(under: Site[], stroke: Hex[]): Promise<boolean> {
  const painted = new Set(stroke.map(hexKey));
  const sites = under.filter(({ place, seenOn }) => place || seenOn.some((hex) => !painted.has(hexKey(hex))));
  if (!sites.length) return true;
  const losses = sites.map(({ name, kind, seenOn }) => {
    const lost = seenOn.filter((hex) => painted.has(hexKey(hex))).length;
    const called = name ?? `an unnamed ${label(kind).toLowerCase()}`;
    return lost < seenOn.length ? `${lost} of the ${seenOn.length} hexes of ${called}` : `all of ${called}`;
  });
  return confirm({
    title: `Paint over ${count(sites.length, 'other site')}?`,
    message: `This takes ${losses.join(', and ')}. A site with no hex left is cut off from its place.`,
    action: 'Paint over',
    danger: true,
  });
}

/** Asks only if the change reaches hexes outside the stroke. */
async function agreesToChange(old: Site, changes: string[], stroke: Hex[]): Promise<boolean> {
  const painted = new Set(stroke.map(hexKey));
  if (!changes.length || old.seenOn.every((hex) => painted.has(hexKey(hex)))) return true;
  return confirm({
    title: `Change all of ${old.name ?? `this ${label(old.kind).toLowerCase()}`}?`,
    message: `The stroke covers part of it. All its ${old.seenOn.length} hexes ${changes.join(' and ')}. It keeps its place.`,
    action: 'Change it',
  });
}

/** Returns false if the game master thought better of it. */
export async function paint(stroke: Hex[], edit: Partial<Edit>, contents: BrushContents): Promise<boolean> {
  const ground = await groundUnder(stroke);
  const sites = [...new Map(ground.flatMap(({ site }) => (site ? [[site.id, site]] : []))).values()];
  const { site, ...rest } = contents.edit();
  // A site painted with its own kind stays the same site, and so keeps its place, and its name unless given one.
  const same = sites.length === 1 && sites[0].kind.toLowerCase() === site?.kind.toLowerCase() && sites[0];
  const hex = same && coordsOf(same.seenOn[0]);
  const old = hex ? (await request(TrueSite, hex)).admin.site : null;
  const [name, concealed] = [site?.name?.trim() || (old?.name ?? ''), site?.concealed ?? false];
  const changes = [
    ...(old && name !== (old.name ?? '') ? ['take the new name, in the atlas too'] : []),
    ...(old && concealed !== old.concealed ? [concealed ? 'are concealed' : 'come into plain sight'] : []),
  ];
  const agrees = () => (same ? agreesToChange(same, changes, stroke) : agreesToOverwrite(sites, stroke));
  if (site !== undefined && !(await agrees())) return false;
  // First, since it is the one that a bad name has refused.
  if (hex && changes.length) await mutate(EditSite, { input: { hex, name, concealed, inAtlas: true } });
  const painted = site && (old ? { key: old.key, kind: old.kind, name, concealed } : site);
  const tiles = ground.map((under) => ({
    hex: coordsOf(under),
    ...waterOf(edit, under),
    ...edit,
    ...rest,
    ...(site !== undefined && !(old && under.site) && { site: painted }),
  }));
  await mutate(EditTiles, { input: { tiles } });
  return true;
}
