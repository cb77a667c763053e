"""A map as GeoJSON. Its properties are the answers to a real query, so they pass the fields' own gates."""

from math import sqrt
from typing import Any

import orjson
from graphql import GraphQLObjectType, get_named_type, is_leaf_type

from fogline import pacing
from fogline.auth.tokens import Requester
from fogline.gates.enforcing import facts_of
from fogline.resolvers.context import Context
from fogline.rules.hexes import Hex, chunk_of
from fogline.server import limits
from fogline.server.errors import rejection
from fogline.server.operations.operations import Operations
from fogline.server.transport.requests import Request
from fogline.views.map.maps import KnownMap
from fogline.views.map.parts import MapPart, known_in

# GeoJSON has only degrees. Close to (0, 0), no projection bends a hex by much.
DEGREES_A_HEX = 0.001
HEX_POINTS = 0.25
_TILES_AT_ONCE = 50
# Counter-clockwise, on a lattice of whole numbers, so that neighbours share their corners exactly.
_RING = ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1), (2, 0))
_EAST, _SOUTH = DEGREES_A_HEX / sqrt(12), DEGREES_A_HEX / 2
_QUERY = """query MapAsGeoJson($id: ID!, $x: Int!, $y: Int!) {
  mapView(id: $id) { chunk(x: $x, y: $y) { tiles(knownOnly: true) { %s area { id name } } } }
}"""


async def feature_collection(
    operations: Operations, context: Context, map: KnownMap, part: MapPart | None, most: int
) -> list[bytes] | None:
    """The file, in pieces. None if the right to read the map ended meanwhile."""
    keys = [chunk_of(tiles[0].hex) async for tiles in known_in(map, part, most)]
    query = _QUERY % _plain_fields(operations.schema.graphql_schema.type_map["Tile"], context.requester)
    pieces, size, operation = [b'{"type":"FeatureCollection","features":['], 0, None
    for key in keys:
        request = Request(query=query, variables={"id": map.id, "x": key.x, "y": key.y})
        if operation is None:
            operation = operations.prepare(request, context)
        else:  # it was admitted as one request, which may overdraw the rate
            operation.charge(operation.points)
        result = await operation.result(operations.executor(request, context, operation.document))
        for error in result.errors or ():
            raise rejection(error.original_error or error)
        # Parts of a large answer are JSON already.
        if (view := orjson.loads(orjson.dumps(result.data))["mapView"]) is None:
            return None
        tiles = [it for it in view["chunk"]["tiles"] if part is None or part.holds(Hex(it["q"], it["r"]))]
        async for some in pacing.in_steps(tiles, _TILES_AT_ONCE):
            pacing.current().charge(HEX_POINTS * len(some))
            pieces.append(b"," * (size > 0) + orjson.dumps([_feature(tile) for tile in some])[1:-1])
            limits.ANSWER.check(size := size + len(pieces[-1]))
    return [*pieces, b"]}"]


def _plain_fields(kind: Any, requester: Requester, above: tuple[Any, ...] = ()) -> str:
    """A selection of all that the key's scopes open, and that takes no resolver to answer."""
    selected = []
    for name, field in kind.fields.items():
        facts, inner = facts_of(field), get_named_type(field.type)
        if facts.has_resolver or facts.policy.scope not in (None, *requester.scopes) or inner in above:
            continue
        if is_leaf_type(inner):
            selected.append(name)
        elif isinstance(inner, GraphQLObjectType) and (
            within := _plain_fields(inner, requester, (*above, kind))
        ):
            selected.append(f"{name} {{ {within} }}")
    return " ".join(selected)


def _feature(tile: dict[str, Any]) -> dict[str, Any]:
    hex = Hex(tile["q"], tile["r"])
    x, y = 3 * hex.q, 2 * hex.r + hex.q
    ring = [(round((x + east) * _EAST, 7), round(-(y + south) * _SOUTH, 7)) for east, south in _RING]
    return {
        "type": "Feature",
        "id": tile.pop("id"),
        "geometry": {"type": "Polygon", "coordinates": [ring]},
        "properties": {"column": hex.column, "row": hex.row, **tile},
    }
