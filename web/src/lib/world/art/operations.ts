import { graphql, type ResultOf } from '$lib/api';

export const TileArt = graphql(`
  query TileArt {
    world {
      tileArt {
        url
        columns
        rows
        terrains {
          name
          tile
        }
        squares {
          name
          tile
        }
      }
    }
  }
`);

export type Sheet = NonNullable<ResultOf<typeof TileArt>['world']['tileArt']>;

export const SetTileArt = graphql(`
  mutation SetTileArt($input: SetTileArtInput!) {
    setTileArt(input: $input) {
      errors {
        code
        message
        field
      }
    }
  }
`);
