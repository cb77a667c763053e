import { graphql } from '$lib/api';

/** The fields needed to draw a hex. Select only plain fields here: the server has a fast path for those. */
export const DrawnTile = graphql(`
  fragment DrawnTile on Tile {
    q
    r
    state
    biomeHint
    routeHint
    warnings {
      id
      kind
    }
    terrain
    terrainKind
    movementClass
    passable
    hazardLevel
    firstHand
    elevationBand
    site {
      id
      kind
      name
    }
    resources @include(if: $content) {
      kind
    }
    creatures @include(if: $content) {
      kind
    }
    disputed @include(if: $content)
    quality @include(if: $content) {
      confidence
      freshness
    }
  }
`);

export const MapChunks = graphql(
  `
    query MapChunks($id: ID!, $at: [ChunkInput!]!, $content: Boolean!) {
      mapView(id: $id) {
        chunks(at: $at) {
          x
          y
          version
          leads {
            q
            r
          }
          tiles(knownOnly: true) {
            ...DrawnTile
          }
        }
      }
    }
  `,
  [DrawnTile],
);

export const KnownChunks = graphql(`
  query KnownChunks($id: ID!) {
    mapView(id: $id) {
      knownChunks {
        x
        y
        version
      }
    }
  }
`);

export const MapChanged = graphql(`
  subscription MapChanged($id: ID!) {
    mapChanged(mapId: $id, resyncFirst: true) {
      resync
      chunks {
        x
        y
        version
      }
    }
  }
`);

export const MapExtent = graphql(`
  query MapExtent($id: ID!) {
    mapView(id: $id) {
      search(filter: {}, first: 500) {
        totalCount
        nodes {
          q
          r
        }
      }
    }
  }
`);

export const MapAtlas = graphql(`
  query MapAtlas {
    world {
      atlas {
        overlays {
          id
          name
          shape
          style
          color
          hexes {
            q
            r
          }
        }
        regions {
          name
          center {
            q
            r
          }
        }
        areas {
          id
          name
          center {
            q
            r
          }
          outline {
            q
            r
          }
        }
        towns {
          name
          kind
          hex {
            q
            r
          }
        }
        landmarks {
          name
          kind
          hex {
            q
            r
          }
        }
        roads {
          q
          r
        }
        coastlines {
          q
          r
        }
      }
    }
  }
`);

const ShownMarker = graphql(`
  fragment ShownMarker on Marker {
    id
    kind
    text
    editedAt
    hex {
      q
      r
    }
    author {
      id
      name
    }
    editor {
      id
      name
    }
  }
`);

export const MapMarkers = graphql(
  `
    query MapMarkers($id: ID!, $after: String) {
      mapView(id: $id) {
        markers(first: 100, after: $after) {
          nodes {
            ...ShownMarker
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [ShownMarker],
);

export const MarkerChanged = graphql(
  `
    subscription MarkerChanged($id: ID!) {
      markerChanged(mapId: $id, resyncFirst: true) {
        resync
        deletedIds
        markers {
          ...ShownMarker
        }
      }
    }
  `,
  [ShownMarker],
);

export const MapCoverage = graphql(`
  query MapCoverage($id: ID!) {
    mapView(id: $id) {
      coverage {
        area {
          id
        }
        percent
      }
    }
  }
`);

export const OwnMap = graphql(`
  query OwnMap {
    map {
      id
    }
  }
`);

export const OwnCompletion = graphql(`
  query OwnCompletion {
    viewer {
      character {
        areaCompletion {
          area {
            id
          }
          percent
        }
        codex(first: 100) {
          nodes {
            kind
            areaId
          }
        }
      }
    }
  }
`);

export const InspectedTile = graphql(`
  query InspectedTile($id: ID!, $q: Int!, $r: Int!, $content: Boolean!) {
    mapView(id: $id) {
      tile(q: $q, r: $r) {
        q
        r
        state
        biomeHint
        routeHint
        warnings {
          id
          kind
          freshnessLoss
          raisedAt
        }
        terrain
        terrainKind
        movementClass
        passable
        travelMinutes
        hazardLevel
        firstHand
        seenAt
        elevationBand
        waterCoverage
        hazardTags
        visibilityTags
        area {
          name
        }
        site {
          kind
          name
          state
          quality @include(if: $content) {
            confidence
            freshness
            precision
          }
        }
        resources @include(if: $content) {
          kind
          yieldBand
        }
        creatures @include(if: $content) {
          kind
          density
          aggression
        }
        quality @include(if: $content) {
          confidence
          freshness
          precision
        }
        treasureFlags @include(if: $content)
        driftScore @include(if: $content)
        disputed @include(if: $content)
        disputedFields @include(if: $content)
        disputedSince @include(if: $content)
        staleAt @include(if: $content)
        staleSince @include(if: $content)
      }
    }
  }
`);

export const MoveMarker = graphql(`
  mutation MoveMarker($id: ID!, $hex: HexInput!) {
    editMarker(input: { markerId: $id, hex: $hex }) {
      errors {
        code
        message
        field
      }
    }
  }
`);
