import { graphql, type ResultOf } from '$lib/api';

const Terms = graphql(`
  fragment Terms on Contract {
    id
    title
    townName
    hexes {
      q
      r
    }
    detail
    minConfidence
    minFreshness
    minPrecision
    reward
    deadline
    status
    taken
    delivered
    poster {
      id
      name
    }
  }
`);
export type Contract = ResultOf<typeof Terms>;

export const TownBoard = graphql(
  `
    query TownBoard($town: HexInput, $after: String) {
      townBoard(town: $town, first: 12, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          ...Terms
        }
      }
    }
  `,
  [Terms],
);

export const OwnContracts = graphql(
  `
    query OwnContracts($after: String) {
      viewer {
        character {
          contracts(first: 12, after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              ...Terms
            }
          }
        }
      }
    }
  `,
  [Terms],
);

export const ContractDetails = graphql(`
  query ContractDetails($id: ID!, $charts: Boolean!) {
    contract(id: $id) {
      cancellableAt
      chart @include(if: $charts) {
        id
        title
      }
      takers {
        totalCount
        nodes {
          name
        }
      }
      attachments(first: 100) @include(if: $charts) {
        nodes {
          id
          title
        }
      }
    }
  }
`);

export const OwnMapAndPosition = graphql(`
  query OwnMapAndPosition {
    viewer {
      character {
        position {
          q
          r
        }
        map {
          id
        }
      }
    }
  }
`);

export const TownsAndAreas = graphql(`
  query TownsAndAreas {
    world {
      atlas {
        areas {
          id
          name
        }
        towns {
          name
          hex {
            q
            r
          }
        }
      }
    }
  }
`);

export const ContractOutcome = graphql(`
  query ContractOutcome($id: ID!) {
    contract(id: $id) {
      delivered
    }
  }
`);
