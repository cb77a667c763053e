import { graphql, request } from '$lib/api';
import { coordsOf, distance, hexKey, neighbours, type Hex } from '$lib/map/hexes';

const ExploredNear = graphql(`
  query ExploredNear($near: HexInput!, $within: Int!, $after: String) {
    map {
      search(
        filter: { states: [EXPLORED, CHARTED], near: $near, within: $within }
        first: 500
        after: $after
      ) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          q
          r
          firstHand
        }
      }
    }
  }
`);

/** The hexes, followed by their neighbours that the character has explored in person. */
export async function withExploredNeighbours(hexes: Hex[]): Promise<Hex[]> {
  const [first] = hexes;
  if (!first) return hexes;
  const within = 1 + Math.max(...hexes.map((hex) => distance(first, hex)));
  const rim = new Set(hexes.flatMap(neighbours).map(hexKey));
  for (const hex of hexes) rim.delete(hexKey(hex));
  const wider = [...hexes];
  for (let after: string | null = null, more = true; more;) {
    const variables: { near: Hex; within: number; after: string | null } = {
      near: coordsOf(first),
      within,
      after,
    };
    const page = (await request(ExploredNear, variables)).map?.search;
    wider.push(
      ...(page?.nodes ?? []).filter((tile) => tile.firstHand && rim.has(hexKey(tile))).map(coordsOf),
    );
    [after, more] = [page?.pageInfo.endCursor ?? null, !!page?.pageInfo.hasNextPage];
  }
  return wider;
}
