"""The GraphQL documents that the client sends. Selections are built from the models, so they always match."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec.structs import fields

from fogline.client import models

_VARIABLES = {
    "after": "String",
    "at": "[ChunkInput!]!",
    "column": "Int!",
    "columns": "Int!",
    "content": "Boolean!",
    "filter": "TileFilter!",
    "from": "HexInput!",
    "hexes": "[HexInput!]!",
    "id": "ID!",
    "knownOnly": "Boolean!",
    "mapId": "ID!",
    "placeId": "ID",
    "q": "Int!",
    "r": "Int!",
    "row": "Int!",
    "rows": "Int!",
    "since": "DateTime",
    "to": "HexInput!",
    "until": "DateTime",
}


class MapRead(NamedTuple):
    """Two forms of one query: on the character's own map, and on a map given by id."""

    own: str
    by_id: str


class Dialect(NamedTuple):
    """How one server's schema differs from the published one."""

    first_release: bool = False
    custom: tuple[tuple[str, str], ...] = ()  # each declared field's name, and the state it is known from


PUBLISHED, FIRST_RELEASE = Dialect(), Dialect(first_release=True)
_IF_CONTENT = "@include(if: $content)"


def selection(model: type[models.Model], dialect: Dialect = PUBLISHED) -> str:
    """The GraphQL selection set for all of a model's fields, nested models included."""
    hints, parts = get_type_hints(model, include_extras=True), []
    for field in fields(model):
        notes = getattr(hints[field.name], "__metadata__", ())
        if "DECLARED" in notes:
            each = [f"{name} {_IF_CONTENT}" if at == "EXPLORED" else name for name, at in dialect.custom]
            parts += [f"custom {{ {' '.join(each)} }}"] if each else []
        elif not (dialect.first_release and "LATER" in notes):
            parts.append(field.encode_name)
            parts += [_IF_CONTENT if note == "CONTENT_READ" else note for note in notes if note != "LATER"]
            parts += [selection(inner, dialect) for inner in _models_in(hints[field.name])]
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


def on_map(name: str, body: str, beside: str = "") -> MapRead:
    return MapRead(
        *(query(name, f"{map} {{ {body} }}{beside}") for map in ("map", "map: mapView(id: $mapId)"))
    )


def pages(
    field: str, model: type[models.Model], arguments: str = "first: 100", dialect: Dialect = PUBLISHED
) -> str:
    """The selection for one page of a connection."""
    page = f"nodes {selection(model, dialect)} pageInfo {{ hasNextPage endCursor }}"
    return f"{field}({arguments}, after: $after) {{ {page} }}"


def own(body: str) -> str:
    """Selects `body` on the token's own character."""
    return f"viewer {{ character {{ {body} }} }}"


class Documents(NamedTuple):
    """The queries whose text depends on the dialect."""

    world: str
    market: str
    tile: MapRead
    chunks: MapRead
    search: MapRead
    markers: MapRead
    viewport: MapRead
    tiles: MapRead
    kinds: MapRead


_VIEWPORT = "viewport(column: $column, row: $row, columns: $columns, rows: $rows)"
_DECLARED = "world { customFields { name knownFrom } }"


@lru_cache(maxsize=16)
def documents(dialect: Dialect) -> Documents:
    # A read of tiles also asks what is declared, and so notices a field that a restart has added.
    beside = "" if dialect.first_release else f" {_DECLARED}"
    return Documents(
        query("World", f"world {selection(models.World, dialect)}"),
        query("Market", pages("market", models.Listing, dialect=dialect)),
        on_map("Tile", f"tile(q: $q, r: $r) {selection(models.Tile, dialect)}", beside),
        on_map("Chunks", f"chunks(at: $at) {selection(models.Chunk, dialect)}", beside),
        on_map("Search", pages("search", models.Tile, "filter: $filter, first: 200", dialect), beside),
        on_map("Markers", pages("markers", models.Marker, dialect=dialect)),
        on_map("Viewport", f"{_VIEWPORT} {selection(models.Viewport, dialect)}", beside),
        on_map("Tiles", f"tiles(at: $hexes) {selection(models.Tile, dialect)}", beside),
        on_map("Kinds", f"kinds {selection(models.MapKinds)}", beside),
    )


DIALECT = query("Dialect", _DECLARED)
VIEWER = query("Viewer", f"viewer {selection(models.Viewer)}")

VERSIONS = on_map("Versions", f"knownChunks {selection(models.ChunkRef)}")
ROUTE = on_map("Route", f"route(from: $from, to: $to) {selection(models.Route)}")
SITES = on_map("Sites", pages("sites", models.Site))
ROUTE_QUALITY = on_map(
    "RouteQuality", f"route(from: $from, to: $to) {{ quality {selection(models.Quality)} }}"
)
RATED_SITES = on_map("RatedSites", pages("sites", models.RatedSite))
GUILD_PINS = query("GuildPins", own(pages("guildPins", models.GuildPin)))
COVERAGE = on_map("Coverage", f"coverage {selection(models.Coverage)}")

EXPEDITION = query("Expedition", f"expedition(id: $id) {selection(models.Expedition)}")
EXPEDITIONS = query("Expeditions", own(pages("expeditions", models.Expedition, "first: 20")))
CHART = query("Chart", f"chart(id: $id) {selection(models.Chart)}")
CHART_MAP = query("ChartMap", "chart(id: $id) { map { id } }")
CHARTS = query("Charts", own(pages("charts", models.Chart)))
MEMBERS = query("Members", f"guild(id: $id) {{ {pages('members', models.GuildMember)} }}")
ARCHIVE_MAP = query("ArchiveMap", "guild(id: $id) { archive { map { id } } }")
CONTRIBUTIONS = query(
    "Contributions", f"guild(id: $id) {{ archive {{ {pages('contributions', models.Contribution)} }} }}"
)
CONTRIBUTIONS_BETWEEN = query(
    "ContributionsBetween",
    "guild(id: $id) { archive { "
    + pages("contributions", models.Contribution, "first: 100, since: $since, until: $until")
    + " } }",
)

MAP_CHANGED = (
    "subscription MapChanged($mapId: ID) "
    f"{{ mapChanged(mapId: $mapId, resyncFirst: true) {selection(models.MapChange)} }}"
)
EXPEDITION_CHANGED = f"subscription ExpeditionChanged {{ expeditionChanged {selection(models.Expedition)} }}"
