import { print } from 'graphql';
import { graphql } from '$lib/api';

const player = [
  graphql(`
    query Explored {
      map {
        search(filter: { states: [EXPLORED] }, first: 5) {
          nodes {
            q
            r
            state
            terrain
            resources {
              kind
              yieldBand
            }
          }
        }
      }
    }
  `),
  graphql(`
    query Rumors {
      map {
        search(filter: { states: [RUMORED] }, first: 5) {
          nodes {
            q
            r
            state
            biomeHint
            terrain
            resources {
              kind
            }
          }
        }
      }
    }
  `),
  graphql(`
    query Market {
      market(order: CHEAPEST, first: 5) {
        nodes {
          price
          chart {
            title
            generation
            quality {
              confidence
              freshness
              precision
            }
            map {
              id
            }
          }
        }
      }
    }
  `),
  graphql(`
    subscription Changes {
      mapChanged(resyncFirst: true) {
        resync
        chunks {
          x
          y
          version
        }
      }
    }
  `),
];

const master = [
  graphql(`
    query Characters {
      admin {
        characters {
          nodes {
            id
            name
            coins
            position {
              q
              r
            }
          }
        }
      }
    }
  `),
  graphql(`
    query Truth {
      admin {
        truth {
          tile(q: 10, r: 10) {
            terrain
            resources {
              kind
              yieldBand
            }
          }
        }
      }
    }
  `),
  graphql(`
    query Feed {
      admin {
        feed(first: 10) {
          nodes {
            kind
            happenedAt
            data
          }
        }
      }
    }
  `),
];

export function examples(isMaster: boolean): { query: string }[] {
  return (isMaster ? master : player).map((document) => ({
    query: `# Ctrl-Enter runs it, with the token that you signed in with.\n${print(document)}\n`,
  }));
}
