"""What the benchmark asks."""

TILE = """
  q r state
  biomeHint terrain movementClass travelMinutes hazardLevel elevationBand waterCoverage hazardTags
  resources { kind yieldBand } creatures { kind density aggression } treasureFlags
  quality { confidence freshness precision }
"""
CHUNK = "query Chunk($x: Int!, $y: Int!) { map { chunk(x: $x, y: $y) { tiles {" + TILE + "} } } }"
WHOLE_MAP = "{ map { knownChunks { tiles {" + TILE + "} } } }"
TRIVIAL = "{ world { name } }"

ROUTE = """query Route($from: HexInput!, $to: HexInput!) {
  map { route(from: $from, to: $to) { hexes { q r } estimatedMinutes } }
}"""
SEARCH = """query Search($filter: TileFilter!, $counted: Boolean!) {
  map { search(filter: $filter, first: 100) {
    totalCount @include(if: $counted) nodes { q r resources { kind yieldBand } }
  } }
}"""
MARKET = """{
  market(first: 20, order: CHEAPEST) {
    nodes { id price seller { name } chart { title kind hexCount quality { confidence freshness } } }
    pageInfo { hasNextPage endCursor }
  }
}"""
UNDERWAY = "{ viewer { character { underway { id } } } }"


def mutation(name: str, selection: str = "") -> str:
    kind = f"{name[0].upper()}{name[1:]}Input"
    return f"mutation($input: {kind}!) {{ {name}(input: $input) {{ {selection} errors {{ message }} }} }}"
