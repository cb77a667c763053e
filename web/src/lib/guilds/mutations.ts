import { graphql } from '$lib/api';

export const CreateGuild = graphql(`
  mutation CreateGuild($input: CreateGuildInput!) {
    createGuild(input: $input) {
      guild {
        id
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditGuild = graphql(`
  mutation EditGuild($input: EditGuildInput!) {
    editGuild(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const InviteToGuild = graphql(`
  mutation InviteToGuild($input: InviteToGuildInput!) {
    inviteToGuild(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const JoinGuild = graphql(`
  mutation JoinGuild($input: JoinGuildInput!) {
    joinGuild(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RemoveFromGuild = graphql(`
  mutation RemoveFromGuild($input: RemoveFromGuildInput!) {
    removeFromGuild(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditGuildMember = graphql(`
  mutation EditGuildMember($input: EditGuildMemberInput!) {
    editGuildMember(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CurateEntry = graphql(`
  mutation CurateEntry($input: CurateEntryInput!) {
    curateEntry(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CopyEntry = graphql(`
  mutation CopyEntry($input: CopyEntryInput!) {
    copyEntry(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CopyFromArchive = graphql(`
  mutation CopyFromArchive($input: CopyFromArchiveInput!) {
    copyFromArchive(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PlaceMarker = graphql(`
  mutation PlaceMarker($input: PlaceMarkerInput!) {
    placeMarker(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteMarker = graphql(`
  mutation DeleteMarker($input: DeleteMarkerInput!) {
    deleteMarker(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
