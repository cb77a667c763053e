import { graphql } from '$lib/api';

export const Standing = graphql(`
  query Standing($expeditions: Boolean!, $content: Boolean!) {
    viewer {
      character {
        id
        name
        surveying
        cartography
        position {
          q
          r
        }
        bearings {
          reckoning {
            q
            r
          }
          fix {
            error
            aid
            chartId
          }
        }
        senses @include(if: $content) {
          traces {
            direction
            strength
          }
        }
        map {
          id
        }
        underway @include(if: $expeditions) {
          id
          kind
          startedAt
          estimatedEnd
          start {
            q
            r
          }
          path {
            q
            r
          }
          leader {
            id
            name
          }
          members {
            id
            name
          }
        }
        expeditions(first: 1) @include(if: $expeditions) {
          nodes {
            id
            endedAt
          }
        }
        party @include(if: $expeditions) {
          id
          leader {
            id
          }
          members {
            id
            name
          }
        }
        partyInvitations @include(if: $expeditions) {
          nodes {
            id
            leader {
              name
            }
          }
        }
      }
    }
  }
`);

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

export const Completion = graphql(`
  query Completion {
    viewer {
      character {
        areaCompletion {
          area {
            id
            hexCount
          }
          surveyedHexes
          percent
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

export const PlaceMarker = graphql(`
  mutation PlaceMarker($input: PlaceMarkerInput!) {
    placeMarker(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditMarker = graphql(`
  mutation EditMarker($input: EditMarkerInput!) {
    editMarker(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteMarker = graphql(`
  mutation DeleteMarker($id: ID!) {
    deleteMarker(input: { markerId: $id }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CreateChart = graphql(`
  mutation CreateChart($input: CreateChartInput!) {
    createChart(input: $input) {
      errors {
        code
        message
        field
      }
      chart {
        id
        title
      }
    }
  }
`);
