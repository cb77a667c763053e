import { graphql } from '$lib/api';

export const TrueSite = graphql(`
  query TrueSite($q: Int!, $r: Int!) {
    admin {
      site(q: $q, r: $r) {
        key
        kind
        name
        concealed
        sealed
      }
    }
  }
`);

export const GroundUnder = graphql(`
  query GroundUnder($at: [HexInput!]!) {
    admin {
      truth {
        tiles(at: $at) {
          q
          r
          terrain
          site {
            id
            kind
            name
            place {
              id
            }
            seenOn {
              q
              r
            }
          }
        }
      }
    }
  }
`);

export const EditSite = graphql(`
  mutation EditSite($input: EditSiteInput!) {
    editSite(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditAtlas = graphql(`
  mutation EditAtlas($input: EditAtlasInput!) {
    editAtlas(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
