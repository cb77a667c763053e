import { graphql } from '$lib/api';

export const Places = graphql(`
  query TradePlaces {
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
