import { graphql, type ResultOf } from '$lib/api';

export const SensedInChunk = graphql(`
  query SensedInChunk($x: Int!, $y: Int!) {
    map {
      chunk(x: $x, y: $y) {
        senses {
          hex {
            q
            r
          }
          sensedAt
          traces {
            direction
            strength
          }
        }
      }
    }
  }
`);

type Chunk = NonNullable<NonNullable<ResultOf<typeof SensedInChunk>['map']>['chunk']>;
export type Trace = Chunk['senses'][number]['traces'][number];

export const TakeFix = graphql(`
  mutation TakeFix($chartId: ID!) {
    takeFix(input: { chartId: $chartId }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PutChartAway = graphql(`
  mutation PutChartAway($chartId: ID!) {
    putChartAway(input: { chartId: $chartId }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PassRumor = graphql(`
  mutation PassRumor($input: PassRumorInput!) {
    passRumor(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const HeardRumors = graphql(`
  query HeardRumors($after: String) {
    viewer {
      character {
        rumors(after: $after) {
          nodes {
            id
            toldAt
            hex {
              q
              r
            }
            leads {
              q
              r
            }
            teller {
              id
              name
            }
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

export const DismissRumor = graphql(`
  mutation DismissRumor($input: DismissRumorInput!) {
    dismissRumor(input: $input) {
      dismissed
      errors {
        code
        message
        field
      }
    }
  }
`);

export const TellRumor = graphql(`
  mutation TellRumor($input: TellRumorInput!) {
    tellRumor(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ReadPaperMap = graphql(`
  mutation ReadPaperMap($input: ReadPaperMapInput!) {
    readPaperMap(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const Conditions = graphql(`
  query Conditions {
    world {
      navigation
      clearSky
    }
  }
`);

export const SetNavigation = graphql(`
  mutation SetNavigation($input: SetNavigationInput!) {
    setNavigation(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
