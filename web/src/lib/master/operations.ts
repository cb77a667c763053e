import { graphql } from '$lib/api';

export const Truth = graphql(`
  query Truth {
    admin {
      truth {
        id
      }
    }
  }
`);

export const Cast = graphql(`
  query Cast($after: String) {
    admin {
      characters(first: 50, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          name
          position: truePosition {
            q
            r
          }
          map {
            id
          }
        }
      }
    }
  }
`);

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

export const CreateCharacter = graphql(`
  mutation CreateCharacter($input: CreateCharacterInput!) {
    createCharacter(input: $input) {
      token
      character {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);
