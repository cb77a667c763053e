import { getContext, setContext } from 'svelte';
import { graphql, mutate, paged, session } from '$lib/api';
import { coordsOf, hexKey, type Hex } from '$lib/map/hexes';
import { EditChart } from '../mutations';
import type { Chart } from '../queries';

export interface Written {
  text: string | null;
  language: string;
}

export interface Feature {
  hexes: readonly Hex[];
  siteKind: string | null;
}

/** Shown in place of text in a language that the reader does not know. */
export const UNREADABLE_TEXT = '≈ ≈ ≈';

export const featureKey = ({ hexes, siteKind }: Feature) =>
  `${siteKind ? 'site' : 'ground'} ${hexes.map(hexKey).sort().join()}`;

/**
 * Replaces a chart's annotations. Only those that its maker can read are sent: the server keeps the others.
 */
export function saveAnnotations(
  chart: Chart,
  notes: Omit<NonNullable<Chart['annotations']>[number], 'id'>[],
) {
  const annotations = notes.flatMap(({ hex, layer, text, language }) =>
    text === null ? [] : [{ hex: coordsOf(hex), layer, text, language: language || null }],
  );
  return mutate(EditChart, { input: { chartId: chart.id, annotations } });
}

/** Sets a feature's name on a chart. Null removes it. */
export function rename(chart: Chart, feature: Feature, name: Written | null) {
  const others = (chart.names ?? []).filter((each) => featureKey(each) !== featureKey(feature));
  const names = [...others, { ...feature, name }].flatMap(({ name, hexes, siteKind }) => {
    const where = siteKind && hexes[0] ? { site: coordsOf(hexes[0]) } : { hexes: hexes.map(coordsOf) };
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

type ChartNames = () => readonly (Feature & { name: Written })[];
const CHART_NAMES = Symbol();

/** Makes the maps inside this component show a chart's own names, and not the common ones. */
export const provideChartNames = (names: ChartNames) => setContext(CHART_NAMES, names);
export const chartNames = () => getContext<ChartNames | undefined>(CHART_NAMES);
