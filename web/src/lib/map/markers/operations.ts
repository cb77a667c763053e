import { graphql } from '$lib/api';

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

export const EditMarker = graphql(`
  mutation EditMarker($input: EditMarkerInput!) {
    editMarker(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteMarker = graphql(`
  mutation DeleteMarker($id: ID!) {
    deleteMarker(input: { markerId: $id }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const PromoteMarker = graphql(`
  mutation PromoteMarker($input: PromoteMarkerInput!) {
    promoteMarker(input: $input) {
      place {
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
