import { graphql } from '$lib/api';

export const WorkOrders = graphql(`
  query WorkOrders($id: ID!, $after: String, $statuses: [WorkOrderStatus!]) {
    guild(id: $id) {
      archive {
        workOrders(first: 8, after: $after, statuses: $statuses) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            kind
            title
            detail
            status
            postedAt
            hexes {
              q
              r
            }
            remaining {
              q
              r
            }
            poster {
              name
            }
            claimant {
              id
              name
            }
            entry {
              contributor {
                name
              }
            }
          }
        }
      }
    }
  }
`);

export const PostWorkOrder = graphql(`
  mutation PostWorkOrder($input: PostWorkOrderInput!) {
    postWorkOrder(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ClaimWorkOrder = graphql(`
  mutation ClaimWorkOrder($input: ClaimWorkOrderInput!) {
    claimWorkOrder(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const ReleaseWorkOrder = graphql(`
  mutation ReleaseWorkOrder($input: ReleaseWorkOrderInput!) {
    releaseWorkOrder(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CancelWorkOrder = graphql(`
  mutation CancelWorkOrder($input: CancelWorkOrderInput!) {
    cancelWorkOrder(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
