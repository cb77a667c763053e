import { graphql, link, type ResultOf } from '$lib/api';

/** A chart's cover: what anyone may see of it before buying it. */
export const ChartCover = graphql(`
  fragment ChartCover on Chart {
    id
    kind
    title
    detail
    scale
    generation
    madeAt
    hexCount
    hasPlan
    poorTradeStock
    creator {
      id
      name
    }
    quality {
      confidence
      freshness
      precision
    }
    areas {
      id
      name
    }
  }
`);
export type Cover = ResultOf<typeof ChartCover>;

export const HeldCharts = graphql(
  `
    query HeldCharts($after: String, $trade: Boolean!) {
      viewer {
        character {
          charts(after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              ...ChartCover
              listing @include(if: $trade) {
                id
                price
              }
            }
          }
        }
      }
    }
  `,
  [ChartCover],
);

export const ChartStacks = graphql(
  `
    query ChartStacks($after: String, $trade: Boolean!) {
      viewer {
        character {
          chartStacks(after: $after) {
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              count
              chart {
                ...ChartCover
                listing @include(if: $trade) {
                  id
                  price
                }
              }
            }
          }
        }
      }
    }
  `,
  [ChartCover],
);

export const SharedCharts = graphql(
  `
    query SharedCharts($after: String) {
      viewer {
        character {
          sharedCharts(after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              ...ChartCover
              holder {
                name
              }
            }
          }
        }
      }
    }
  `,
  [ChartCover],
);

export const ChartDetails = graphql(
  `
    query ChartDetails($id: ID!, $trade: Boolean!, $map: Boolean!) {
      chart(id: $id) {
        ...ChartCover
        holder {
          id
          name
        }
        hexes {
          q
          r
        }
        annotations {
          id
          hex {
            q
            r
          }
          layer
          text
          language
        }
        names {
          siteKind
          hexes {
            q
            r
          }
          name {
            text
            language
          }
          commonName {
            text
            language
          }
        }
        drawings {
          shape
          symbol
          variant
          name
          language
          hexes {
            q
            r
          }
          box {
            x
            y
            width
            height
          }
        }
        alterations {
          hex {
            q
            r
          }
          fields
        }
        map @include(if: $map) {
          id
        }
        lineage {
          origin
        }
        listing @include(if: $trade) {
          id
          title
          price
          listedAt
          seller {
            id
            name
          }
        }
      }
    }
  `,
  [ChartCover],
);
export type Chart = NonNullable<ResultOf<typeof ChartDetails>['chart']>;

export const ChartPlan = graphql(`
  query ChartPlan($id: ID!) {
    chart(id: $id) {
      plan {
        grid {
          width
          height
          rows
          legend {
            symbol
            name
          }
        }
        tokens {
          kind
          name
          icon
          tooltip
          x
          y
          zoom
        }
      }
    }
  }
`);

export const chartLink = (id: string) => link(`/charts?id=${encodeURIComponent(id)}`);

/** The character is null if they were deleted: their charts and contracts remain. */
export const nameOf = (character: { name: string } | null | undefined) =>
  character?.name ?? 'someone unknown';
