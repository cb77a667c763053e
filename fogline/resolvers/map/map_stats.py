"""What a dashboard asks of any map."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.rules.map.merging import MergeEntry
from fogline.schema.map.maps import MapView
from fogline.schema.shared import Connection
from fogline.schema.weights import whole_map
from fogline.storage.db.repository import PageRequest
from fogline.views.costs import SCAN_POINTS
from fogline.views.map import map_stats
from fogline.views.map.maps import KnownMap
from fogline.views.map.merge_log import merges_into
from fogline.views.map.tiles import KnownTile

CONTENT = Scope.CONTENT_READ


@extends(
    MapView,
    INHERITED,
    "For each area of the atlas, then for the hexes in none.",
    scope=Scope.MAP_READ,
    cost=whole_map(SCAN_POINTS, length=50),
)
async def coverage(map: Parent[KnownMap]) -> list[map_stats.Coverage]:
    return await map_stats.coverage(map)


@extends(
    MapView,
    INHERITED,
    "Places to verify: disputed, then stale, the longest unvisited first. Also needs MAP_READ.",
    scope=CONTENT,
    scope_for=lambda _: Scope.MAP_READ,
    cost=whole_map(SCAN_POINTS),
)
async def verification_queue(
    map: Parent[KnownMap], first: int | None = 100, after: str | None = None
) -> Connection[KnownTile]:
    return Connection(page=await map_stats.verification_queue(map, PageRequest.of(first, after)))


@extends(
    MapView,
    INHERITED,
    "STALE hexes, and CHARTED ones soon to be, in order of `staleAt`. Also needs MAP_READ.",
    scope=CONTENT,
    scope_for=lambda _: Scope.MAP_READ,
    cost=whole_map(2 * SCAN_POINTS),
)
async def going_stale(
    map: Parent[KnownMap], within_days: int = 7, first: int | None = 100, after: str | None = None
) -> Connection[KnownTile]:
    return Connection(page=await map_stats.going_stale(map, within_days, PageRequest.of(first, after)))


@extends(
    MapView, INHERITED, "Newest first. A merge of charts is logged on its maker's map.", scope=Scope.MAP_READ
)
async def merge_log(
    map: Parent[KnownMap],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[MergeEntry]:
    return Connection(
        page=await merges_into(*info.context.view, map.holder_id, PageRequest.of(first, after, last, before))
    )
