import { graphql } from '$lib/api';

export const EveryGuild = graphql(`
  query EveryGuild($after: String) {
    admin {
      guilds(after: $after) {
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

export const EveryListing = graphql(`
  query EveryListing($after: String) {
    market(after: $after) {
      totalCount
      pageInfo {
        hasNextPage
        endCursor
      }
      nodes {
        id
        title
        seller {
          name
        }
      }
    }
  }
`);

export const StuckExpeditions = graphql(`
  query StuckExpeditions {
    admin {
      stuckExpeditions {
        id
        leader {
          name
        }
      }
    }
  }
`);

export const RemoveText = graphql(`
  mutation RemoveText($input: RemoveTextInput!) {
    removeText(input: $input) {
      removed
      errors {
        code
        message
        field
      }
    }
  }
`);

export const StrikeName = graphql(`
  mutation StrikeName($input: StrikeNameInput!) {
    strikeName(input: $input) {
      struck
      errors {
        code
        message
        field
      }
    }
  }
`);

export const WithdrawEntry = graphql(`
  mutation WithdrawEntry($input: WithdrawEntryInput!) {
    withdrawEntry(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DisbandGuild = graphql(`
  mutation DisbandGuild($input: DisbandGuildInput!) {
    disbandGuild(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
