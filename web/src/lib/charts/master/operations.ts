import { graphql } from '$lib/api';

export const ChartsOf = graphql(`
  query ChartsOf($id: ID!, $after: String) {
    admin {
      character(id: $id) {
        charts(first: 50, after: $after) {
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            title
            generation
            listing {
              id
            }
            alterations {
              fields
            }
          }
        }
      }
    }
  }
`);

export const StealChart = graphql(`
  mutation StealChart($input: StealChartInput!) {
    stealChart(input: $input) {
      chart {
        title
      }
      errors {
        code
        message
        field
      }
    }
  }
`);
