import { graphql, type ResultOf } from '$lib/api';

export const PlaceDetails = graphql(`
  query PlaceDetails($id: ID, $master: Boolean!) {
    place(id: $id) {
      id
      kind
      name
      description
      hex {
        q
        r
      }
      published @include(if: $master)
      parent {
        id
        kind
        name
        parent {
          id
          kind
          name
        }
      }
      encounters {
        id
        kind
        name
      }
      images {
        zoom
        width
        height
        url
      }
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
        id
        kind
        name
        icon
        tooltip
        x
        y
        zoom
        hex {
          q
          r
        }
        link {
          id
          name
        }
        hidden @include(if: $master)
      }
    }
  }
`);

export type Place = NonNullable<ResultOf<typeof PlaceDetails>['place']>;
export type Token = NonNullable<Place['tokens']>[number];
export type Grid = NonNullable<Place['grid']>;
export type Zoom = Token['zoom'];

export const Openings = graphql(`
  query Openings($after: String) {
    viewer {
      character {
        openings(after: $after) {
          nodes {
            id
            siteKind
            siteName
            hex {
              q
              r
            }
            openedAt
            xp
            place {
              id
              name
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
          totalCount
        }
      }
    }
  }
`);

export const AllPlaces = graphql(`
  query AllPlaces($after: String) {
    admin {
      places(first: 100, after: $after) {
        nodes {
          id
          kind
          name
          hex {
            q
            r
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  }
`);

export const SiteOnHex = graphql(`
  query SiteOnHex($id: ID!, $q: Int!, $r: Int!, $master: Boolean!) {
    mapView(id: $id) {
      tile(q: $q, r: $r) {
        site {
          kind
          name
          opening {
            id
          }
          place {
            id
            name
          }
        }
      }
    }
    viewer {
      character {
        position {
          q
          r
        }
        map {
          id
        }
      }
    }
    admin @include(if: $master) {
      truth {
        id
      }
    }
  }
`);

export const OpenSite = graphql(`
  mutation OpenSite($input: OpenSiteInput!) {
    openSite(input: $input) {
      xpGained
      opening {
        place {
          id
        }
      }
      errors {
        code
        message
        field
      }
    }
  }
`);

export const Travel = graphql(`
  mutation Travel($input: StartExpeditionInput!) {
    startExpedition(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const GeneratePlace = graphql(`
  mutation GeneratePlace($input: GeneratePlaceInput!) {
    generatePlace(input: $input) {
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

export const CreatePlace = graphql(`
  mutation CreatePlace($input: CreatePlaceInput!) {
    createPlace(input: $input) {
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

export const EditPlace = graphql(`
  mutation EditPlace($input: EditPlaceInput!) {
    editPlace(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeletePlace = graphql(`
  mutation DeletePlace($input: DeletePlaceInput!) {
    deletePlace(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeletePlaceImages = graphql(`
  mutation DeletePlaceImages($input: DeletePlaceImagesInput!) {
    deletePlaceImages(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const CreatePlaceToken = graphql(`
  mutation CreatePlaceToken($input: CreatePlaceTokenInput!) {
    createPlaceToken(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditPlaceToken = graphql(`
  mutation EditPlaceToken($input: EditPlaceTokenInput!) {
    editPlaceToken(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeletePlaceToken = graphql(`
  mutation DeletePlaceToken($input: DeletePlaceTokenInput!) {
    deletePlaceToken(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
