"""Parts of a map that need not line up with its chunks: a rectangle, or some hexes."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from fogline import pacing
from fogline.gates.tables import Band, Patchwork
from fogline.rules import checks
from fogline.rules.hexes import CHUNK_CELLS, CHUNK_SIZE, ChunkKey, Hex, chunks_of
from fogline.rules.map.columns import Mask, both
from fogline.rules.map.markers import Marker
from fogline.storage.db.repository import MAX_PAGE
from fogline.storage.map.maps import markers
from fogline.views.costs import CHUNK_POINTS
from fogline.views.map.maps import KnownMap, LoadedChunks
from fogline.views.map.search import MAX_TILES
from fogline.views.map.tile_table import TileTable
from fogline.views.map.tiles import KnownTile

MAX_SIDE = 100
MARKER_POINTS = 0.05  # to look at where one lies

_MARKED = (
    select(markers.c.id, markers.c.hex)
    .where(markers.c.holder_id == bindparam("holder_id"))
    .order_by(markers.c.stamp, markers.c.id)
)


class Viewport(NamedTuple):
    map: KnownMap
    across: range  # its columns
    down: range  # its rows


def viewport_of(map: KnownMap, column: int, row: int, columns: int, rows: int) -> Viewport:
    checks.between(columns, 0, MAX_SIDE, "columns")
    checks.between(rows, 0, MAX_SIDE, "rows")
    size = map.ctx.world.size
    return Viewport(map, _cut(column, columns, size.columns), _cut(row, rows, size.rows))


async def tiles_in(view: Viewport, known_only: bool) -> Patchwork[KnownTile]:
    xs, ys = _chunks_over(view.across), _chunks_over(view.down)
    loaded = await _load(view.map, [ChunkKey(x, y) for x in xs for y in ys])

    def bands() -> Iterator[Band[KnownTile]]:
        for y in ys:
            chunks = [loaded[ChunkKey(x, y)] for x in xs]
            masks = [(chunk, both(chunk.cells(known_only), _cells(view, chunk.key))) for chunk in chunks]
            if shown := [(chunk, cells) for chunk, cells in masks if 1 in cells]:
                starts = range(0, CHUNK_CELLS, CHUNK_SIZE)
                lines = [[cells.count(1, at, at + CHUNK_SIZE) for _, cells in shown] for at in starts]
                yield Band([TileTable(*each) for each in shown], lines)

    return Patchwork(bands())


async def markers_in(view: Viewport) -> list[Marker]:
    """A hex is stored as text, so it is looked at here. Only the markers in view have their notes read."""
    sql, found = view.map.ctx.sql, list[Marker]()
    marked = await sql.rows(_MARKED, {"holder_id": view.map.holder_id})
    await pacing.paid_step(MARKER_POINTS * len(marked))
    ids = [id for id, hex in marked if hex.column in view.across and hex.row in view.down]
    async for some in pacing.in_steps(ids, 2 * MAX_PAGE):
        found += (await markers.by_id(sql, some)).values()
    return found


async def tiles_at(map: KnownMap, hexes: Sequence[Hex]) -> list[KnownTile | None]:
    checks.at_most(hexes, MAX_TILES, "at")
    size, tiles = map.ctx.world.size, list[KnownTile | None]()
    loaded = await _load(map, chunks_of(size.clip(hexes)))
    async for some in pacing.in_steps(hexes, 50):
        tiles += [loaded.tile(hex) if size.holds(hex) else None for hex in some]
    return tiles


async def _load(map: KnownMap, keys: Collection[ChunkKey]) -> LoadedChunks:
    await pacing.paid_step(CHUNK_POINTS * len(keys))
    return await map.load(keys)


def _cut(start: int, length: int, limit: int) -> range:
    return range(min(max(start, 0), limit), min(max(start + length, 0), limit))


def _chunks_over(span: range) -> range:
    return range(span[0] // CHUNK_SIZE, span[-1] // CHUNK_SIZE + 1) if span else range(0)


def _cells(view: Viewport, key: ChunkKey) -> Mask:
    west, north = key.x * CHUNK_SIZE, key.y * CHUNK_SIZE
    line = bytes(column in view.across for column in range(west, west + CHUNK_SIZE))
    return b"".join(
        line if row in view.down else bytes(CHUNK_SIZE) for row in range(north, north + CHUNK_SIZE)
    )
