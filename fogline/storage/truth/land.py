"""The true hexes, a packed value a chunk, with their areas and the world's secrets."""

from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Column, Integer, LargeBinary, Table, Text, delete, insert, select, type_coerce

from fogline import pacing
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, chunk_of, hex_in
from fogline.rules.world.land import Area, TrueHex
from fogline.storage.db.chunks import chunk_key, chunk_number, overwrite
from fogline.storage.db.columns import Id, Packed, Packing, metadata, required
from fogline.storage.db.database import Sql, Transaction

CHUNK_POINTS, SAVED_AT_ONCE = 10, 4
_CELLS = Packing(list[TrueHex | None])

truth_chunks = Table(
    "truth_chunks",
    metadata,
    Column("chunk", Integer, primary_key=True, autoincrement=False),
    required("hexes", Packed(list[TrueHex | None])),  # by cell; none beyond the world's edge
)

truth_areas = Table(
    "truth_areas",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("name", Text),
    Column("region", Text),
    required("change_rate", Integer),
)

truth_secrets = Table(
    "truth_secrets",
    metadata,
    Column("world_id", Id, primary_key=True),
    required("salt", LargeBinary),
    Column("seed", Text),
)


class Secrets(NamedTuple):
    salt: bytes
    seed: str | None


async def each_chunk(
    sql: Sql, keys: Collection[ChunkKey] | None
) -> AsyncIterator[tuple[ChunkKey, list[TrueHex | None]]]:
    """Yields true chunks from one consistent read, unpacking one at a time while other requests run."""
    packed = type_coerce(truth_chunks.c.hexes, LargeBinary)
    statement = select(truth_chunks.c.chunk, packed).order_by(truth_chunks.c.chunk)
    if keys is not None:
        statement = statement.where(truth_chunks.c.chunk.in_([chunk_number(key) for key in keys]))
    for chunk, data in await sql.rows(statement):
        await pacing.step(CHUNK_POINTS)
        yield chunk_key(chunk), _CELLS.unpack(data)


async def load_chunks(sql: Sql, keys: Collection[ChunkKey] | None) -> dict[ChunkKey, list[TrueHex | None]]:
    return {key: cells async for key, cells in each_chunk(sql, keys)}


async def every_chunk(sql: Sql) -> AsyncIterator[tuple[ChunkKey, list[TrueHex | None]]]:
    """Yields every chunk, for a reader that keeps them all. Equal hexes share one object, to save memory."""
    alike: dict[TrueHex | None, TrueHex | None] = {}
    async for key, cells in each_chunk(sql, None):
        yield key, [alike.setdefault(each, each) for each in cells]


async def load_land(sql: Sql, around: Iterable[Hex] | None) -> dict[Hex, TrueHex]:
    """Every hex of the chunks that contain the hexes `around`, or the whole world if that is None."""
    land: dict[Hex, TrueHex] = {}
    chunks = every_chunk(sql) if around is None else each_chunk(sql, await _chunks_holding(around))
    async for key, cells in chunks:
        land |= by_hex(key, cells)
    return land


async def _chunks_holding(hexes: Iterable[Hex]) -> set[ChunkKey]:
    keys, rest = set[ChunkKey](), iter(hexes)
    while some := list(islice(rest, CHUNK_CELLS)):
        await pacing.step()
        keys.update(map(chunk_of, some))
    return keys


def by_hex(key: ChunkKey, cells: Iterable[TrueHex | None]) -> dict[Hex, TrueHex]:
    return {hex_in(key, cell): land for cell, land in enumerate(cells) if land}


async def save_land(
    tx: Transaction, world_id: str, land: Mapping[Hex, TrueHex], keys: Collection[ChunkKey]
) -> None:
    """Writes the chunks `keys`. `land` must hold all their hexes."""
    rest = iter(keys)
    while some := list(islice(rest, SAVED_AT_ONCE)):
        await pacing.step(CHUNK_POINTS * len(some))
        rows = [
            {"chunk": chunk_number(key), "hexes": [land.get(hex_in(key, at)) for at in range(CHUNK_CELLS)]}
            for key in some
        ]
        await overwrite(tx, truth_chunks, rows)
    tx.notify(*(f"{world_id}:{chunk_number(key)}" for key in keys))


async def load_areas(sql: Sql, ids: Collection[int] | None = None) -> dict[int, Area]:
    statement = select(truth_areas).order_by(truth_areas.c.id)
    if ids is not None:
        statement = statement.where(truth_areas.c.id.in_(ids))
    return {row[0]: Area(*row) for row in await sql.rows(statement)}


async def save_areas(tx: Transaction, areas: Iterable[Area]) -> None:
    rows = [{name: getattr(area, name) for name in area.__struct_fields__} for area in areas]
    await overwrite(tx, truth_areas, rows)


async def remove_area(tx: Transaction, id: int) -> None:
    await tx.run(delete(truth_areas).where(truth_areas.c.id == id))


async def load_secrets(sql: Sql) -> Secrets:
    return Secrets(*(await sql.rows(select(truth_secrets.c.salt, truth_secrets.c.seed)))[0])


async def save_secrets(tx: Transaction, world_id: str, secrets: Secrets) -> None:
    await tx.run(insert(truth_secrets).values(world_id=world_id, salt=secrets.salt, seed=secrets.seed))
