import { graphql } from '$lib/api';

export const FindWords = graphql(`
  query FindWords($id: ID!, $content: Boolean!) {
    mapView(id: $id) {
      kinds {
        sites
        resources @include(if: $content)
        creatures @include(if: $content)
      }
    }
  }
`);

export const FindTiles = graphql(`
  query FindTiles($id: ID!, $filter: TileFilter!, $first: Int!, $content: Boolean!) {
    mapView(id: $id) {
      search(filter: $filter, first: $first) {
        nodes {
          q
          r
          state
          terrain
          terrainKind
          biomeHint
          site {
            id
            kind
            name
          }
          resources @include(if: $content) {
            kind
            yieldBand
          }
          creatures @include(if: $content) {
            kind
            density
          }
        }
      }
    }
  }
`);
