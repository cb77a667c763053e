"""Reading a map."""

from typing import Annotated, cast

from strawberry import ID, Parent, argument

from fogline.auth.access import holder_of, may_read_map, scope_to_read
from fogline.auth.gates import knows
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.rules import checks
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, cell_of, chunk_of
from fogline.rules.map.drift import Quality
from fogline.rules.map.records import SURVEYED
from fogline.rules.map.routes import Pace
from fogline.rules.world.atlas import AtlasArea
from fogline.schema.map.maps import Chunk, ChunkInput, MapView, TileFilter
from fogline.schema.map.tiles import Site, Tile
from fogline.schema.shared import Connection, HexInput, Query, arguments
from fogline.schema.weights import STATEMENT, chunks_counted, whole_map
from fogline.storage.db.repository import PageRequest
from fogline.storage.ids import Kind
from fogline.views.costs import CHUNK_POINTS, SCAN_POINTS
from fogline.views.map import search as searching
from fogline.views.map.kinds import Kinds, known_kinds
from fogline.views.map.maps import KnownMap
from fogline.views.map.routes import Route, find_route
from fogline.views.map.sites import SiteExtent, SiteState, known_sites
from fogline.views.map.tile_table import TileTable
from fogline.views.map.tiles import KnownChunk, KnownSite, KnownTile

MAX_CHUNKS = 64
READ = Scope.MAP_READ


@extends(Query, INHERITED, "The requesting character's own map. Null for a game master's token.", scope=READ)
def map(info: Info) -> KnownMap | None:
    character_id = info.context.requester.character_id
    return info.context.map_of(character_id) if character_id else None


@extends(
    Query,
    INHERITED,
    "Null unless the requester may read it. A chart's needs CHARTS_READ; an archive's, GUILD_READ.",
    scope=READ,
    scope_for=lambda arguments: scope_to_read(arguments["id"]),
    cost=STATEMENT,
)
async def map_view(info: Info, id: ID) -> KnownMap | None:
    ctx, holder_id = info.context.read_context, holder_of(id)
    readable = await may_read_map(ctx.sql, info.context.requester, holder_id, ctx.world.id, ctx.now)
    return info.context.map_of(holder_id) if readable else None


@extends(
    MapView,
    INHERITED,
    "One hex. Null outside the world's bounds.",
    scope=READ,
    cost=Weight(points=10, batched=True),
)
async def tile(map: Parent[KnownMap], info: Info, q: int, r: int) -> KnownTile | None:
    hex = Hex(q, r)
    if not map.ctx.world.size.holds(hex):
        return None
    return (await info.context.load.chunks.load((map, chunk_of(hex)))).tile(cell_of(hex))


@extends(
    MapView,
    INHERITED,
    "One chunk. Null outside the world's bounds.",
    scope=READ,
    cost=Weight(points=CHUNK_POINTS, batched=True),
)
async def chunk(map: Parent[KnownMap], info: Info, x: int, y: int) -> KnownChunk | None:
    key = ChunkKey(x, y)
    return await info.context.load.chunk(map, key) if map.ctx.world.size.holds_chunk(key) else None


@extends(
    MapView,
    INHERITED,
    "At most 64, in the order asked. Null for each outside the world's bounds.",
    scope=READ,
    cost=Weight(each=CHUNK_POINTS, length_of="at"),
)
async def chunks(map: Parent[KnownMap], at: list[ChunkInput]) -> list[KnownChunk | None]:
    checks.at_most(at, MAX_CHUNKS, "at")
    keys = [ChunkKey(each.x, each.y) for each in at]
    loaded = await map.load({key for key in keys if map.ctx.world.size.holds_chunk(key)})
    return [loaded.get(key) for key in keys]


@extends(
    MapView,
    INHERITED,
    "The chunks with a lead, or a hex that is not UNKNOWN.",
    scope=READ,
    cost=whole_map(CHUNK_POINTS, length=chunks_counted),
)
async def known_chunks(map: Parent[KnownMap]) -> list[KnownChunk]:
    # Unpacked as they are answered, so that a whole map is never in memory at once.
    return cast(list[KnownChunk], await map.known_chunks(CHUNK_POINTS))


@extends(
    MapView,
    INHERITED,
    "Matches only on what the requester could read field by field.",
    scope=READ,
    cost=whole_map(SCAN_POINTS),
)
async def search(
    map: Parent[KnownMap], filter: TileFilter, first: int | None = 100, after: str | None = None
) -> Connection[KnownTile]:
    wanted = searching.Search(**arguments(filter))
    return Connection(page=await searching.search(map, wanted, PageRequest.of(first, after)))


@extends(
    MapView,
    INHERITED,
    "The kinds of resource, creature and site that this map knows.",
    scope=READ,
    cost=whole_map(SCAN_POINTS),
)
async def kinds(map: Parent[KnownMap]) -> Kinds:
    return await known_kinds(map)


@extends(
    MapView,
    INHERITED,
    "The quickest way by what this map knows. Null where it knows of none.",
    scope=READ,
    cost=whole_map(2 * SCAN_POINTS),
)
async def route(
    map: Parent[KnownMap], info: Info, from_: Annotated[HexInput, argument(name="from")], to: HexInput
) -> Route | None:
    holder = (
        await info.context.load.character.load(map.holder_id) if Kind.CHARACTER.names(map.holder_id) else None
    )
    return await find_route(map, from_.hex, to.hex, Pace.of(holder, map.ctx.rules) if holder else Pace())


@extends(
    MapView,
    INHERITED,
    "The sites on this map. Concealed ones need CONTENT_READ.",
    scope=READ,
    cost=whole_map(25),
)
async def sites(
    map: Parent[KnownMap],
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownSite]:
    return Connection(page=await known_sites(map, PageRequest.of(first, after, last, before)))


@extends(Chunk, INHERITED, "Its hexes, row by row.", cost=Weight(points=10, length=CHUNK_CELLS))
def tiles(chunk: Parent[KnownChunk], known_only: bool = False) -> list[KnownTile]:
    return cast(list[KnownTile], TileTable(chunk, chunk.cells(known_only)))


@extends(Tile, knows(SURVEYED), "The area that it was in when surveyed, if the atlas has that area.")
async def area(tile: Parent[KnownTile], info: Info) -> AtlasArea | None:
    area_id = tile.record.survey and tile.record.survey.area_id
    return None if area_id is None else await info.context.load.area.load(area_id)


@extends(Site, INHERITED, "Only the hexes on which this map has explored it.", scope=Scope.CONTENT_READ)
async def footprint(site: Parent[KnownSite], info: Info) -> list[Hex]:
    return (await _extent(site, info)).footprint


@extends(Site, INHERITED, "The hexes on which this map shows it, explored or not.")
async def seen_on(site: Parent[KnownSite], info: Info) -> list[Hex]:
    return (await _extent(site, info)).seen_on


@extends(Site, INHERITED, "Worked out from this map alone.")
async def state(site: Parent[KnownSite], info: Info) -> SiteState:
    return (await _extent(site, info)).state


@extends(
    Site,
    INHERITED,
    "The lowest of each figure on the hexes in `seenOn`. Null if any of them shows no quality. "
    "No chunk's version covers it.",
    scope=Scope.CONTENT_READ,
)
async def quality(site: Parent[KnownSite], info: Info) -> Quality | None:
    return (await _extent(site, info)).quality


async def _extent(site: KnownSite, info: Info) -> SiteExtent:
    return await info.context.load.site_extent.load(
        (info.context.map_of(site.reading.holder_id), site.seen.mark)
    )
