import { graphql } from '$lib/api';

export const WorldEvents = graphql(`
  query WorldEvents($after: String) {
    admin {
      events(first: 6, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          kind
          freshnessLoss
          driftMultiplier
          raisedAt
          endsAt
          center {
            q
            r
          }
          radius
        }
      }
    }
  }
`);

export const EditTiles = graphql(`
  mutation EditTiles($input: EditTilesInput!) {
    editTiles(input: $input) {
      edited
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RaiseEvent = graphql(`
  mutation RaiseEvent($input: RaiseEventInput!) {
    raiseEvent(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const AdvanceClock = graphql(`
  mutation AdvanceClock($input: AdvanceClockInput!) {
    advanceClock(input: $input) {
      now
      errors {
        code
        message
        field
      }
    }
  }
`);
