import { graphql, type ResultOf } from '$lib/api';

export const OwnActivity = graphql(`
  query OwnActivity {
    viewer {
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
