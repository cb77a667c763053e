import { graphql } from '$lib/api';

export const InviteToParty = graphql(`
  mutation InviteToParty($id: ID!) {
    inviteToParty(input: { characterId: $id }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const JoinParty = graphql(`
  mutation JoinParty($id: ID!) {
    joinParty(input: { partyId: $id }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RemoveFromParty = graphql(`
  mutation RemoveFromParty($partyId: ID!, $characterId: ID!) {
    removeFromParty(input: { partyId: $partyId, characterId: $characterId }) {
      errors {
        code
        message
        field
      }
    }
  }
`);
