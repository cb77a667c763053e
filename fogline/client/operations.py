"""The GraphQL documents that the client sends. Selections are built from the models, so they always match."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec.structs import fields

from fogline.client import models

_VARIABLES = {
    "after": "String",
    "at": "[ChunkInput!]!",
    "content": "Boolean!",
    "filter": "TileFilter!",
    "from": "HexInput!",
    "id": "ID!",
    "knownOnly": "Boolean!",
    "mapId": "ID!",
    "placeId": "ID",
    "q": "Int!",
    "r": "Int!",
    "to": "HexInput!",
}


class MapRead(NamedTuple):
    """Two forms of one query: on the character's own map, and on a map given by id."""

    own: str
    by_id: str


def selection(model: type[models.Model]) -> str:
    """The GraphQL selection set for all of a model's fields, nested models included."""
    hints, parts = get_type_hints(model, include_extras=True), []
    for field in fields(model):
        parts.append(field.encode_name)
        for note in getattr(hints[field.name], "__metadata__", ()):
            parts.append("@include(if: $content)" if note == "CONTENT_READ" else note)
        parts.extend(map(selection, _models_in(hints[field.name])))
    return f"{{ {' '.join(parts)} }}"


def mutation(name: str, select: str) -> str:
    """Builds a mutation. Each takes one input type named after it, and its payload has `errors`."""
    title = name[:1].upper() + name[1:]
    # The line break ends any comment in `select`.
    payload = f"{{ {select}\n errors {{ code message field }} }}"
    return f"mutation {title}($input: {title}Input!) {{ {name}(input: $input) {payload} }}"


def _models_in(hint: Any) -> Iterator[type[models.Model]]:
    if isinstance(hint, type) and issubclass(hint, models.Model):
        yield hint
    for each in get_args(hint):
        yield from _models_in(each)


def query(name: str, body: str) -> str:
    """Builds a named query, and declares each variable that `body` uses."""
    used = ", ".join(f"${each}: {_VARIABLES[each]}" for each in sorted(set(re.findall(r"\$(\w+)", body))))
    return f"query {name}{f'({used})' if used else ''} {{ {body} }}"


def on_map(name: str, body: str) -> MapRead:
    return MapRead(query(name, f"map {{ {body} }}"), query(name, f"map: mapView(id: $mapId) {{ {body} }}"))


def pages(field: str, model: type[models.Model], arguments: str = "first: 100") -> str:
    """The selection for one page of a connection."""
    page = f"nodes {selection(model)} pageInfo {{ hasNextPage endCursor }}"
    return f"{field}({arguments}, after: $after) {{ {page} }}"


def own(body: str) -> str:
    """Selects `body` on the token's own character."""
    return f"viewer {{ character {{ {body} }} }}"


VIEWER = query("Viewer", f"viewer {selection(models.Viewer)}")
WORLD = query("World", f"world {selection(models.World)}")

TILE = on_map("Tile", f"tile(q: $q, r: $r) {selection(models.Tile)}")
CHUNKS = on_map("Chunks", f"chunks(at: $at) {selection(models.Chunk)}")
VERSIONS = on_map("Versions", f"knownChunks {selection(models.ChunkRef)}")
SEARCH = on_map("Search", pages("search", models.Tile, "filter: $filter, first: 200"))
ROUTE = on_map("Route", f"route(from: $from, to: $to) {selection(models.Route)}")
SITES = on_map("Sites", pages("sites", models.Site))
MARKERS = on_map("Markers", pages("markers", models.Marker))
COVERAGE = on_map("Coverage", f"coverage {selection(models.Coverage)}")

EXPEDITION = query("Expedition", f"expedition(id: $id) {selection(models.Expedition)}")
EXPEDITIONS = query("Expeditions", own(pages("expeditions", models.Expedition, "first: 20")))
CHART = query("Chart", f"chart(id: $id) {selection(models.Chart)}")
CHART_MAP = query("ChartMap", "chart(id: $id) { map { id } }")
CHARTS = query("Charts", own(pages("charts", models.Chart)))
MARKET = query("Market", pages("market", models.Listing))
MEMBERS = query("Members", f"guild(id: $id) {{ {pages('members', models.GuildMember)} }}")
ARCHIVE_MAP = query("ArchiveMap", "guild(id: $id) { archive { map { id } } }")
CONTRIBUTIONS = query(
    "Contributions", f"guild(id: $id) {{ archive {{ {pages('contributions', models.Contribution)} }} }}"
)

MAP_CHANGED = (
    "subscription MapChanged($mapId: ID) "
    f"{{ mapChanged(mapId: $mapId, resyncFirst: true) {selection(models.MapChange)} }}"
)
EXPEDITION_CHANGED = f"subscription ExpeditionChanged {{ expeditionChanged {selection(models.Expedition)} }}"
