import { getContext, setContext } from 'svelte';
import { graphql, mutate, paged, session } from '$lib/api';
import { bare, hexKey, type Hex } from '$lib/map/hexes';
import { EditChart } from './commands';
import type { Chart } from './queries';

export interface Written {
  text: string | null;
  language: string;
}

export interface Feature {
  hexes: readonly Hex[];
  siteKind: string | null;
}

/** Stands for writing that the reader cannot read. */
export const SCRAWL = '≈ ≈ ≈';

export const featureKey = ({ hexes, siteKind }: Feature) =>
  `${siteKind ? 'site' : 'ground'} ${hexes.map(hexKey).sort().join()}`;

/** An edit lists all the writing that its maker can read. The server keeps the rest. */
export function rewriteNotes(chart: Chart, notes: Omit<NonNullable<Chart['annotations']>[number], 'id'>[]) {
  const annotations = notes.flatMap(({ hex, layer, text, language }) =>
    text === null ? [] : [{ hex: bare(hex), layer, text, language: language || null }],
  );
  return mutate(EditChart, { input: { chartId: chart.id, annotations } });
}

/** Gives a feature this name in place of any other, or with null, none. */
export function rename(chart: Chart, feature: Feature, name: Written | null) {
  const others = (chart.names ?? []).filter((each) => featureKey(each) !== featureKey(feature));
  const names = [...others, { ...feature, name }].flatMap(({ name, hexes, siteKind }) => {
    const where = siteKind && hexes[0] ? { site: bare(hexes[0]) } : { hexes: hexes.map(bare) };
    return name?.text ? [{ text: name.text, language: name.language || null, ...where }] : [];
  });
  return mutate(EditChart, { input: { chartId: chart.id, names } });
}

const NamedFeatures = graphql(`
  query NamedFeatures($mapId: ID!, $after: String) {
    mapView(id: $mapId) {
      namedFeatures(first: 100, after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          siteKind
          hexes {
            q
            r
          }
          commonName {
            text
            language
          }
        }
      }
    }
  }
`);

export const namedFeatures = (mapId: () => string | undefined) =>
  paged(
    NamedFeatures,
    (data) => data.mapView?.namedFeatures,
    () => {
      const id = mapId();
      return id && session.can('MAP_READ') ? { mapId: id } : null;
    },
  );

type OwnNames = () => readonly (Feature & { name: Written })[];
const OWN_NAMES = Symbol();

/** A chart is lettered with its own names, however the common ones have changed. */
export const letterWith = (names: OwnNames) => setContext(OWN_NAMES, names);
export const ownNames = () => getContext<OwnNames | undefined>(OWN_NAMES);
