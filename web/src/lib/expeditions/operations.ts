import { graphql } from '$lib/api';

export const Preview = graphql(`
  query Preview($input: StartExpeditionInput!, $content: Boolean!) {
    previewExpedition(input: $input) {
      errors {
        code
        message
        field
      }
      preview {
        explores {
          q
          r
        }
        workMinutes
        estimatedMinutes
        estimatedEnd
        route {
          hexes {
            q
            r
          }
          estimatedMinutes
          unknownHexes
          quality @include(if: $content) {
            confidence
            freshness
            precision
          }
          safety {
            rating
            hazardousHexes
            warnedHexes
            staleHexes
            hostileHexes @include(if: $content)
          }
        }
      }
    }
  }
`);

export const StartExpedition = graphql(`
  mutation StartExpedition($input: StartExpeditionInput!) {
    startExpedition(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RecallExpedition = graphql(`
  mutation RecallExpedition($id: ID!) {
    recallExpedition(input: { expeditionId: $id }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PastExpeditions = graphql(`
  query PastExpeditions($after: String) {
    viewer {
      character {
        expeditions(first: 4, after: $after) {
          nodes {
            id
            kind
            status
            endedAt
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

export const ExpeditionReport = graphql(`
  query ExpeditionReport($id: ID!, $charts: Boolean!) {
    expedition(id: $id) {
      kind
      status
      startedAt
      endedAt
      start {
        q
        r
      }
      path {
        q
        r
      }
      endedOn {
        q
        r
      }
      chart @include(if: $charts) {
        id
        title
      }
      report {
        steps
        refreshed {
          q
          r
        }
        contents {
          hex {
            q
            r
          }
          resources
          creatures
          treasureFlags
        }
        leads {
          q
          r
        }
        hexes {
          hex {
            q
            r
          }
          before
          after
        }
        hazards {
          hex {
            q
            r
          }
          level
          tags
        }
        sites {
          hex {
            q
            r
          }
          kind
          name
        }
        changes {
          hex {
            q
            r
          }
          fields
        }
      }
    }
  }
`);

export const OwnGround = graphql(`
  query OwnGround($q: Int!, $r: Int!) {
    map {
      tile(q: $q, r: $r) {
        terrain
        terrainKind
        biomeHint
      }
    }
  }
`);
