import { getContext, setContext } from 'svelte';
import { graphql, paged, session } from '$lib/api';
import { hexKey, type Hex } from '$lib/map/hexes';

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

export const NamedFeatures = graphql(`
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
