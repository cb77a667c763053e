/** Asking for a hex's declared fields, and putting them in words. */
import { graphql } from '$lib/api';
import { listed, type Fact, type FullTile } from '$lib/map/facts';
import { InspectedTile } from '$lib/map/operations';
import { label } from '$lib/ui/format';
import { fieldLabel, type CustomField, type CustomItem, type CustomValues } from './declared.svelte';

const STATES = ['UNKNOWN', 'RUMORED', 'TRAVERSED', 'SURVEYED', 'EXPLORED', 'CHARTED', 'STALE'];

/** The inspector's query, with these fields too. */
export function inspectedTileWith(fields: CustomField[]): typeof InspectedTile {
  if (!fields.length) return InspectedTile;
  const names = fields.map((field) => field.name).join(' ');
  const source: string = `{ mapView(id: $id) { tile(q: $q, r: $r) { custom { ${names} } } } }`;
  const [[own], [more]] = [InspectedTile, graphql(source)].map(({ definitions }) =>
    definitions.filter((each) => 'operation' in each),
  );
  // The server merges the two selections of `mapView` into one.
  const selections = [...own.selectionSet.selections, ...more.selectionSet.selections];
  return {
    kind: InspectedTile.kind,
    definitions: [{ ...own, selectionSet: { ...own.selectionSet, selections } }],
  };
}

function valueOf(field: CustomField, { state, custom }: FullTile & { custom?: CustomValues }) {
  const describe = (item: CustomItem) =>
    typeof item === 'boolean'
      ? item
        ? 'Yes'
        : 'No'
      : field.type === 'CHOICE'
        ? label(`${item}`)
        : `${item}`;
  const value = custom?.[field.name] ?? null;
  if (Array.isArray(value)) return listed(value, describe);
  if (value !== null) return describe(value);
  // Null is both "none here" and "the record is older than the field, or leaves it out".
  const lookedAt = STATES.indexOf(state) >= STATES.indexOf(field.knownFrom);
  return lookedAt && !field.isList ? 'None recorded' : undefined;
}

export const customFacts = (fields: CustomField[], tile: FullTile): Fact[] =>
  fields.map((field) => ({ name: fieldLabel(field), value: valueOf(field, tile), about: field.description }));
