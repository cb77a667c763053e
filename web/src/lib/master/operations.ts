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
