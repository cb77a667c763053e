import { graphql, type ResultOf } from '$lib/api';

export const GuildCover = graphql(`
  fragment GuildCover on Guild {
    id
    name
    foundedAt
    membership {
      rank
    }
    members(first: 1) {
      totalCount
    }
  }
`);

export const MyGuilds = graphql(
  `
    query MyGuilds {
      viewer {
        character {
          guilds {
            ...GuildCover
          }
        }
      }
    }
  `,
  [GuildCover],
);

export const AllGuilds = graphql(
  `
    query AllGuilds($after: String) {
      admin {
        guilds(first: 24, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            ...GuildCover
          }
        }
      }
    }
  `,
  [GuildCover],
);

export const GuildInvitations = graphql(`
  query GuildInvitations($after: String) {
    viewer {
      character {
        guildInvitations(first: 12, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            name
            foundedAt
          }
        }
      }
    }
  }
`);

export const GuildDetails = graphql(`
  query GuildDetails($id: ID!) {
    guild(id: $id) {
      id
      name
      foundedAt
      intake
      merging
      membership {
        rank
        permissions
      }
      members(first: 1) {
        totalCount
      }
      archive {
        map {
          id
        }
      }
    }
  }
`);

export type Guild = NonNullable<ResultOf<typeof GuildDetails>['guild']>;

export const GuildMembers = graphql(`
  query GuildMembers($id: ID!, $after: String) {
    guild(id: $id) {
      members(first: 20, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          rank
          permissions
          joinedAt
          character {
            id
            name
          }
        }
      }
    }
  }
`);

export const GuildInvitees = graphql(`
  query GuildInvitees($id: ID!, $after: String) {
    guild(id: $id) {
      invited(first: 20, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          name
        }
      }
    }
  }
`);

export const ArchiveEntries = graphql(`
  query ArchiveEntries($id: ID!, $after: String, $status: EntryStatus) {
    guild(id: $id) {
      archive {
        entries(first: 8, after: $after, status: $status) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            status
            submittedAt
            sourceGeneration
            contributor {
              name
            }
            chart {
              id
              title
              kind
              hexCount
              quality {
                confidence
                freshness
                precision
              }
            }
          }
        }
      }
    }
  }
`);

export const ArchiveContributions = graphql(`
  query ArchiveContributions($id: ID!, $after: String, $since: DateTime, $until: DateTime) {
    guild(id: $id) {
      archive {
        contributions(first: 10, after: $after, since: $since, until: $until) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            entryCount
            hexCount
            hexesTaken
            lastSubmittedAt
            contributor {
              name
            }
          }
        }
      }
    }
  }
`);

export const ArchiveCoverage = graphql(`
  query ArchiveCoverage($id: ID!) {
    mapView(id: $id) {
      coverage {
        area {
          id
          name
          hexCount
          center {
            q
            r
          }
        }
        knownHexes
        percent
        byState {
          state
          hexCount
        }
      }
    }
  }
`);

export const ArchiveGrowth = graphql(`
  query ArchiveGrowth($id: ID!, $areaId: ID, $since: DateTime) {
    guild(id: $id) {
      archive {
        coverageHistory(points: 120, areaId: $areaId, since: $since) {
          at
          knownHexes
          percent
        }
      }
    }
  }
`);

export const HexEntry = graphql(`
  query HexEntry($id: ID!, $q: Int!, $r: Int!) {
    mapView(id: $id) {
      tile(q: $q, r: $r) {
        entry {
          submittedAt
          contributor {
            name
          }
          chart {
            title
          }
        }
      }
    }
  }
`);

export const ArchiveQueue = graphql(`
  query ArchiveQueue($id: ID!, $after: String) {
    mapView(id: $id) {
      verificationQueue(first: 20, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          q
          r
          terrain
          terrainKind
          disputed
          disputedFields
          staleSince
          area {
            name
          }
        }
      }
    }
  }
`);

export const EntryHexes = graphql(`
  query EntryHexes($id: ID!) {
    chart(id: $id) {
      hexes {
        q
        r
      }
    }
  }
`);
