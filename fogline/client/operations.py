"""Every operation that the client sends. Selections are drawn from the models, so the two cannot differ."""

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
    "q": "Int!",
    "r": "Int!",
    "to": "HexInput!",
}


class MapRead(NamedTuple):
    own: str
    by_id: str


def selection(model: type[models.Model]) -> str:
    hints, parts = get_type_hints(model, include_extras=True), []
    for field in fields(model):
        parts.append(field.encode_name)
        for note in getattr(hints[field.name], "__metadata__", ()):
            parts.append("@include(if: $content)" if note == "CONTENT_READ" else note)
        parts.extend(map(selection, _models_in(hints[field.name])))
    return f"{{ {' '.join(parts)} }}"


def mutation(name: str, select: str) -> str:
    """Every mutation takes one input that is named after it, and answers with `errors`."""
    title = name[:1].upper() + name[1:]
    # The line break ends any comment in `select`.
    payload = f"{{ {select}\n errors {{ code message field }} }}"
    return f"mutation {title}($input: {title}Input!) {{ {name}(input: $input) {payload} }}"


def _models_in(hint: Any) -> Iterator[type[models.Model]]:
    if isinstance(hint, type) and issubclass(hint, models.Model):
        yield hint
    for each in get_args(hint):
        yield from _models_in(each)


def _query(name: str, body: str) -> str:
    used = ", ".join(f"${each}: {_VARIABLES[each]}" for each in sorted(set(re.findall(r"\$(\w+)", body))))
    return f"query {name}{f'({used})' if used else ''} {{ {body} }}"


def _on_map(name: str, body: str) -> MapRead:
    return MapRead(_query(name, f"map {{ {body} }}"), _query(name, f"map: mapView(id: $mapId) {{ {body} }}"))


def _pages(field: str, model: type[models.Model], arguments: str = "first: 100") -> str:
    page = f"nodes {selection(model)} pageInfo {{ hasNextPage endCursor }}"
    return f"{field}({arguments}, after: $after) {{ {page} }}"


def _own(body: str) -> str:
    return f"viewer {{ character {{ {body} }} }}"


VIEWER = _query("Viewer", f"viewer {selection(models.Viewer)}")
WORLD = _query("World", f"world {selection(models.World)}")
POSITION = _query("Position", _own(f"position {selection(models.Hex)}"))

TILE = _on_map("Tile", f"tile(q: $q, r: $r) {selection(models.Tile)}")
CHUNKS = _on_map("Chunks", f"chunks(at: $at) {selection(models.Chunk)}")
VERSIONS = _on_map("Versions", f"knownChunks {selection(models.ChunkRef)}")
SEARCH = _on_map("Search", _pages("search", models.Tile, "filter: $filter, first: 200"))
ROUTE = _on_map("Route", f"route(from: $from, to: $to) {selection(models.Route)}")
SITES = _on_map("Sites", _pages("sites", models.Site))
MARKERS = _on_map("Markers", _pages("markers", models.Marker))
COVERAGE = _on_map("Coverage", f"coverage {selection(models.Coverage)}")

EXPEDITION = _query("Expedition", f"expedition(id: $id) {selection(models.Expedition)}")
EXPEDITIONS = _query("Expeditions", _own(_pages("expeditions", models.Expedition, "first: 20")))
CHART = _query("Chart", f"chart(id: $id) {selection(models.Chart)}")
CHART_MAP = _query("ChartMap", "chart(id: $id) { map { id } }")
CHARTS = _query("Charts", _own(_pages("charts", models.Chart)))
MARKET = _query("Market", _pages("market", models.Listing))
MEMBERS = _query("Members", f"guild(id: $id) {{ {_pages('members', models.GuildMember)} }}")
ARCHIVE_MAP = _query("ArchiveMap", "guild(id: $id) { archive { map { id } } }")
CONTRIBUTIONS = _query(
    "Contributions", f"guild(id: $id) {{ archive {{ {_pages('contributions', models.Contribution)} }} }}"
)

MAP_CHANGED = (
    "subscription MapChanged($mapId: ID) "
    f"{{ mapChanged(mapId: $mapId, resyncFirst: true) {selection(models.MapChange)} }}"
)
EXPEDITION_CHANGED = f"subscription ExpeditionChanged {{ expeditionChanged {selection(models.Expedition)} }}"
