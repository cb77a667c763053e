import { graphql, type ResultOf } from '$lib/api';

export const OverlayDrafts = graphql(`
  query OverlayDrafts {
    admin {
      overlays {
        id
        name
        shape
        style
        color
        status
        hexes {
          q
          r
        }
      }
    }
  }
`);

export type Draft = ResultOf<typeof OverlayDrafts>['admin']['overlays'][number];

export const CreateOverlay = graphql(`
  mutation CreateOverlay($input: CreateOverlayInput!) {
    createOverlay(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditOverlay = graphql(`
  mutation EditOverlay($input: EditOverlayInput!) {
    editOverlay(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PublishOverlay = graphql(`
  mutation PublishOverlay($input: PublishOverlayInput!) {
    publishOverlay(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const WithdrawOverlay = graphql(`
  mutation WithdrawOverlay($input: WithdrawOverlayInput!) {
    withdrawOverlay(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteOverlay = graphql(`
  mutation DeleteOverlay($input: DeleteOverlayInput!) {
    deleteOverlay(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
