import { graphql, type ResultOf } from '$lib/api';
import type { Hex } from '$lib/map/hexes';

export const OwnActivity = graphql(`
  query OwnActivity($expeditions: Boolean!) {
    viewer {
      character {
        expeditions(first: 50) @include(if: $expeditions) {
          nodes {
            id
            kind
            endedOn {
              q
              r
            }
          }
        }
      }
      activity(last: 50) {
        nodes {
          id
          cursor
          kind
          happenedAt
          subjectId
          coins
          hex {
            q
            r
          }
          outcome
          title
          actor {
            id
            name
          }
          member {
            id
            name
          }
        }
      }
    }
  }
`);
export type Entry = NonNullable<ResultOf<typeof OwnActivity>['viewer']['activity']>['nodes'][number];

export type Trip = { id: string; kind: string; endedOn: Hex | null };

export const GuildActivityEnd = graphql(`
  query GuildActivityEnd($id: ID!) {
    guild(id: $id) {
      activity(last: 1) {
        pageInfo {
          endCursor
        }
      }
    }
  }
`);

export const ActivityAdded = graphql(`
  subscription ActivityAdded($after: String, $guildId: ID) {
    activity(after: $after, guildId: $guildId) {
      id
    }
  }
`);
