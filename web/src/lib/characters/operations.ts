import { graphql } from '$lib/api';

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

export const OwnCharacterState = graphql(`
  query OwnCharacterState($expeditions: Boolean!, $content: Boolean!) {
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
          invited(first: 100) {
            nodes {
              id
              name
            }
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

export const AllCharacters = graphql(`
  query AllCharacters($after: String) {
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

export const Watched = graphql(`
  query Watched($id: ID!) {
    admin {
      character(id: $id) {
        id
        name
        position: truePosition {
          q
          r
        }
        map {
          id
        }
        underway {
          id
        }
      }
    }
  }
`);

export const EditCharacter = graphql(`
  mutation EditCharacter($input: EditCharacterInput!) {
    editCharacter(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ReissueToken = graphql(`
  mutation ReissueToken($input: ReissueTokenInput!) {
    reissueToken(input: $input) {
      token
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RevokeTokens = graphql(`
  mutation RevokeTokens($input: RevokeTokensInput!) {
    revokeTokens(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteCharacter = graphql(`
  mutation DeleteCharacter($input: DeleteCharacterInput!) {
    deleteCharacter(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
