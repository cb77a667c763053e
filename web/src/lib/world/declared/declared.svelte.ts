/** The terrains and tile fields that the game has declared in its rules file. */
import { session } from '$lib/api';
import { TERRAIN_FAMILIES, type TerrainFamily } from '$lib/map/terrains';
import { inWords, label } from '$lib/ui/format';

export type CustomTerrain = (typeof session.world.customTerrains)[number];
export type CustomField = (typeof session.world.customFields)[number];
export type CustomItem = string | number | boolean;
/** A tile's `custom`. It is not in `schema.graphql`, since each game has its own. */
export type CustomValues = Record<string, CustomItem | CustomItem[] | null>;

/** The server describes an undescribed field by its name in the rules file, which tells a player nothing. */
const withoutStockDescription = (field: CustomField) =>
  /^The game's own field `\w+`\.$/.test(field.description) ? { ...field, description: '' } : field;

class Declared {
  // The session is fetched again and again. Going through text keeps the same lists until they really change,
  // so that maps are not redrawn and forms are not reset.
  readonly #terrains = $derived(JSON.stringify(session.world.customTerrains));
  readonly #fields = $derived(JSON.stringify(session.world.customFields));

  readonly terrains: CustomTerrain[] = $derived(JSON.parse(this.#terrains));
  readonly fields: CustomField[] = $derived(JSON.parse(this.#fields).map(withoutStockDescription));

  readonly #readsContent = $derived(session.can('CONTENT_READ'));
  /** The fields that this token may ask for. Asking for any other would refuse the whole query. */
  readonly readable = $derived(
    this.fields.filter((field) => field.knownFrom !== 'EXPLORED' || this.#readsContent),
  );

  /** By name, for the terrains that have a colour of their own. */
  readonly colours: ReadonlyMap<string, string> = $derived(
    new Map(this.terrains.flatMap(({ name, color }) => (color ? [[name, color] as const] : []))),
  );

  /** Every terrain to choose from. Families are in upper case and declared names in lower, so none clash. */
  readonly terrainNames: string[] = $derived([...TERRAIN_FAMILIES, ...this.terrains.map(({ name }) => name)]);

  terrain(name: string | null | undefined): CustomTerrain | undefined {
    return this.terrains.find((each) => each.name === name);
  }
}

export const declared = new Declared();

export const fieldLabel = (field: CustomField) => label(inWords([field.name]));

/** The part of an edit or an alteration that gives a hex one of `terrainNames`. */
export function terrainInput(name: string | null): { terrain?: TerrainFamily; terrainKind?: string } {
  if (!name) return {};
  const terrain = TERRAIN_FAMILIES.find((family) => family === name);
  return terrain ? { terrain } : { terrainKind: name };
}
