"""The true hexes, a packed value a chunk, with their areas and the world's secrets."""

from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    Column,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    type_coerce,
)

from fogline import pacing
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, cell_of, chunk_of, hex_in
from fogline.rules.world.land import Area, TrueHex
from fogline.storage.db.chunks import chunk_key, chunk_number, overwrite
from fogline.storage.db.columns import Id, Packed, Packing, metadata, required
from fogline.storage.db.database import Sql, Transaction

CHUNK_POINTS, SAVED_AT_ONCE = 10, 4
_CELLS, _RAW_CELLS = Packing(list[TrueHex | None]), Packing(list[msgspec.Raw])
_decode_hex = msgspec.msgpack.Decoder(TrueHex | None).decode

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


class Land(Mapping[Hex, TrueHex]):
    """The hexes of some chunks. Each is decoded when it is first asked for, since a look needs only a few."""

    def __init__(self, packed: Mapping[ChunkKey, bytes]) -> None:
        self.packed = packed
        self._cells: dict[ChunkKey, list[msgspec.Raw]] = {}
        self._decoded: dict[Hex, TrueHex | None] = {}

    def __getitem__(self, hex: Hex) -> TrueHex:
        if land := self._decoded.get(hex) or self._decode(hex):
            return land
        raise KeyError(hex)

    def __contains__(self, hex: Any) -> bool:
        return bool(self._decoded.get(hex) or self._decode(hex))

    def __iter__(self) -> Iterator[Hex]:
        every = (hex_in(key, cell) for key in self.packed for cell in range(CHUNK_CELLS))
        return filter(self.__contains__, every)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __or__(self, other: "Land") -> "Land":
        return Land({**self.packed, **other.packed})

    def _decode(self, hex: Hex) -> TrueHex | None:
        if (key := chunk_of(hex)) not in self._cells:
            if key not in self.packed:
                return None
            self._cells[key] = _RAW_CELLS.unpack(self.packed[key])
        self._decoded[hex] = _decode_hex(self._cells[key][cell_of(hex)])
        return self._decoded[hex]


_EVERY_CHUNK = select(truth_chunks.c.chunk, type_coerce(truth_chunks.c.hexes, LargeBinary)).order_by(
    truth_chunks.c.chunk
)
_SOME_CHUNKS = _EVERY_CHUNK.where(truth_chunks.c.chunk.in_(bindparam("chunks")))
_SALT_AND_AREAS = select(truth_secrets.c.salt, truth_areas).select_from(
    truth_secrets.outerjoin(truth_areas, truth_areas.c.id.in_(bindparam("ids")))
)


async def packed_chunks(sql: Sql, keys: Collection[ChunkKey] | None) -> dict[ChunkKey, bytes]:
    if keys is None:
        rows = await sql.rows(_EVERY_CHUNK)
    else:
        rows = await sql.rows(_SOME_CHUNKS, {"chunks": [*map(chunk_number, keys)]}) if keys else ()
    return {chunk_key(chunk): data for chunk, data in rows}


async def land_around(sql: Sql, hexes: Iterable[Hex]) -> Land:
    """As `load_land`, for a reader who looks at only some of the hexes."""
    return Land(await packed_chunks(sql, await _chunks_holding(hexes)))


async def each_chunk(
    sql: Sql, keys: Collection[ChunkKey] | None
) -> AsyncIterator[tuple[ChunkKey, list[TrueHex | None]]]:
    """Yields true chunks from one consistent read, unpacking one at a time while other requests run."""
    for key, data in (await packed_chunks(sql, keys)).items():
        await pacing.step(CHUNK_POINTS)
        yield key, _CELLS.unpack(data)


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


async def salt_and_areas(sql: Sql, ids: Collection[int]) -> tuple[bytes, dict[int, Area]]:
    """What a look needs besides the land, in one statement."""
    rows = await sql.rows(_SALT_AND_AREAS, {"ids": ids})
    return rows[0][0], {area[0]: Area(*area) for _, *area in rows if area[0] is not None}


async def save_areas(tx: Transaction, areas: Iterable[Area]) -> None:
    rows = [{name: getattr(area, name) for name in area.__struct_fields__} for area in areas]
    await overwrite(tx, truth_areas, rows)


async def remove_area(tx: Transaction, id: int) -> None:
    await tx.run(delete(truth_areas).where(truth_areas.c.id == id))


async def load_secrets(sql: Sql) -> Secrets:
    return Secrets(*(await sql.rows(select(truth_secrets.c.salt, truth_secrets.c.seed)))[0])


async def save_secrets(tx: Transaction, world_id: str, secrets: Secrets) -> None:
    await tx.run(insert(truth_secrets).values(world_id=world_id, salt=secrets.salt, seed=secrets.seed))
