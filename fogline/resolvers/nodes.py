"""Fetching an object again by its id alone, as Relay does.

Each kind of id is opened by the resolver or the loader of its ordinary field, and needs that field's scope.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from strawberry import ID

from fogline import pacing
from fogline.auth.access import map_id_of, scope_to_read
from fogline.auth.gates import ARCHIVE_READER
from fogline.gates import INHERITED, Weight, extends
from fogline.gates.declaring import added_fields
from fogline.resolvers.charts import charts
from fogline.resolvers.context import Info
from fogline.resolvers.expeditions import expeditions
from fogline.resolvers.guilds import archives, guilds
from fogline.resolvers.map import maps
from fogline.resolvers.places import places
from fogline.resolvers.trade import contracts, market
from fogline.rules import checks
from fogline.rules.hexes import ChunkKey, Hex, chunk_of
from fogline.schema.shared import Node, Query
from fogline.storage.db.repository import MAX_PAGE
from fogline.storage.ids import Kind
from fogline.storage.map.maps import markers
from fogline.storage.trade.trade import listings
from fogline.views.costs import CHUNK_POINTS
from fogline.views.map.maps import KnownMap

POINTS = 75  # for the right to read a map, and one chunk of it

_NUMBER = "(0|-?[1-9][0-9]{0,8})"
# A map's id, alone or as the start of a tile's (`:q,r`) or a chunk's (`/x,y`).
_ON_A_MAP = re.compile(rf"(\w+)(?:([:/]){_NUMBER},{_NUMBER})?")


async def _maps(info: Info, ids: set[str]) -> dict[str, KnownMap]:
    """Those that the requester may read. A marker's id does not tell which scope its map needs."""
    allowed = [id for id in sorted(ids) if scope_to_read(id) in (None, *info.context.requester.scopes)]
    return {id: found for id in allowed if (found := await maps.map_view(info, ID(id)))}


async def _on_maps(info: Info, ids: list[str]) -> list[object]:
    parts = [_ON_A_MAP.fullmatch(id) for id in ids]
    readable = await _maps(info, {each[1] for each in parts if each})
    size, found = info.context.read_context.world.size, dict[str, object](readable)
    for map_id, map in readable.items():
        placed = [(it[0], it[2], int(it[3]), int(it[4])) for it in parts if it and it[1] == map_id and it[2]]
        hexes = {id: Hex(q, r) for id, mark, q, r in placed if mark == ":" and size.holds(Hex(q, r))}
        keys = {
            id: ChunkKey(x, y)
            for id, mark, x, y in placed
            if mark == "/" and size.holds_chunk(ChunkKey(x, y))
        }
        await pacing.step(CHUNK_POINTS)
        loaded = await map.load({*keys.values(), *(chunk_of(hex) for hex in hexes.values())})
        found |= {id: loaded.tile(hex) for id, hex in hexes.items()} | {
            id: loaded[it] for id, it in keys.items()
        }
    return [found.get(id) for id in ids]


async def _markers(info: Info, ids: list[str]) -> list[object]:
    rows = await markers.by_id(info.context.read_context.sql, ids)
    readable = await _maps(info, {map_id_of(row.holder_id) for row in rows.values()})
    shown = {id: row for id, row in rows.items() if map_id_of(row.holder_id) in readable}
    return [shown.get(id) for id in ids]


async def _characters(info: Info, ids: list[str]) -> Sequence[object]:
    speaks_for = info.context.requester.speaks_for
    return await info.context.load.character.load_many([id if speaks_for(id) else None for id in ids])


async def _archives(info: Info, ids: list[str]) -> list[object]:
    found = await info.context.load.guild.load_many([id.removeprefix("archive_") for id in ids])
    requester = info.context.requester
    return [archives.archive(it) if it and ARCHIVE_READER.opens(it, requester) else None for it in found]


async def _expeditions(info: Info, ids: list[str]) -> list[object]:
    return [await expeditions.expedition(info, ID(id)) for id in ids]


async def _listings(info: Info, ids: list[str]) -> list[object]:
    found = await listings.by_id(info.context.read_context.sql, ids)
    return [found.get(id) for id in ids]


class _Way(NamedTuple):
    field: Callable[..., Any] | None  # the ordinary one, whose scope it needs
    load: Callable[[Info, list[str]], Awaitable[Sequence[object]]]

    @property
    def scope(self) -> Enum | None:
        return next(added_fields([self.field]))[1].policy.scope if self.field else None


# By what an id has before its first underscore.
_WAYS: dict[str, _Way] = {
    "map": _Way(maps.map_view, _on_maps),
    "archive": _Way(archives.archive, _archives),
    Kind.MARKER: _Way(maps.map_view, _markers),
    Kind.CHARACTER: _Way(None, _characters),
    Kind.EXPEDITION: _Way(expeditions.expedition, _expeditions),
    Kind.LISTING: _Way(market.market, _listings),
    Kind.CHART: _Way(charts.chart, lambda info, ids: info.context.load.chart.load_many(ids)),
    Kind.GUILD: _Way(guilds.guild, lambda info, ids: info.context.load.guild.load_many(ids)),
    Kind.CONTRACT: _Way(contracts.contract, lambda info, ids: info.context.load.contract.load_many(ids)),
    Kind.PLACE: _Way(places.place, lambda info, ids: info.context.load.place.load_many(ids)),
}


def _prefix(id: str) -> str:
    return id.partition("_")[0]


def _scopes(ids: Sequence[str]) -> set[Enum]:
    """They depend only on the ids' form, so a refusal does not tell whether anything exists."""
    own = {_WAYS[prefix].scope for prefix in _WAYS.keys() & map(_prefix, ids)}
    return {scope for scope in (*own, *map(scope_to_read, ids)) if scope}


@extends(
    Query,
    INHERITED,
    "Null unless the requester may see it. It needs the scopes of the ordinary field for an id of its kind.",
    scope_for=lambda arguments: _scopes([arguments["id"]]),
    cost=Weight(points=POINTS),
)
async def node(info: Info, id: ID) -> Node | None:
    return (await nodes(info, [id]))[0]


@extends(
    Query,
    INHERITED,
    "As `node`, for at most 100 ids, in the order asked.",
    scope_for=lambda arguments: _scopes(arguments["ids"]),
    cost=Weight(each=POINTS, length_of="ids"),
)
async def nodes(info: Info, ids: list[ID]) -> list[Node | None]:
    checks.at_most(ids, MAX_PAGE, "ids")
    found: dict[str, Any] = {}
    for prefix, way in _WAYS.items():
        if wanted := [str(id) for id in dict.fromkeys(ids) if _prefix(id) == prefix]:
            await pacing.step()
            found.update(zip(wanted, await way.load(info, wanted), strict=True))
    return [found.get(id) for id in ids]
