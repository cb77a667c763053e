"""What maps know: one packed value per holder and chunk, in one table for every kind of holder."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache

from sqlalchemy import (
    BigInteger,
    Column,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    delete,
    select,
    type_coerce,
)

from fogline.rules.hexes import ChunkKey
from fogline.rules.map.markers import Marker
from fogline.rules.map.memory import ChunkMemory, ChunkSummary, FirstChunkMemory
from fogline.rules.map.merging import Decision, MergeEntry, MergeKind
from fogline.storage.db.chunks import chunk_key, chunk_number, overwrite
from fogline.storage.db.columns import (
    SECOND_FORMAT,
    HexText,
    Id,
    Packed,
    Packing,
    identity,
    metadata,
    named,
    required,
)
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository
from fogline.storage.db.statements import few_rows
from fogline.storage.ids import Kind


class _ChunkPacking(Packing[ChunkMemory]):
    """Also reads the first format. Such a chunk is stored anew at its next write, so nothing is migrated."""

    _first = Packing(FirstChunkMemory)

    def unpack(self, data: bytes) -> ChunkMemory:
        return self._first.unpack(data).converted() if data[0] < SECOND_FORMAT else super().unpack(data)


CHUNK_PACKING = _ChunkPacking(ChunkMemory, SECOND_FORMAT)

map_chunks = Table(
    "map_chunks",
    metadata,
    Column("holder_id", Id, primary_key=True),
    Column("chunk", Integer, primary_key=True, autoincrement=False),
    required("summary", Packed(ChunkSummary)),
    required("memory", Packed(ChunkMemory, CHUNK_PACKING)),
)

markers = Repository(
    Table(
        "markers",
        metadata,
        *identity(),
        required("holder_id", Id, index=True),
        required("hex", HexText),
        required("kind", Text),
        required("text", Text),
        required("placed_at", BigInteger),
        # These outlast their characters, and then load as no one.
        Column("author_id", Id),
        Column("editor_id", Id),
        Column("edited_at", BigInteger),
    ),
    Marker,
)


def marker_topic(holder_id: str) -> str:
    """Apart from the map's own topic, so that a marker wakes no one who watches only chunks."""
    return f"{holder_id}/m"


def announce_marker(tx: Transaction, holder_id: str, marker_id: str) -> None:
    tx.notify(f"{marker_topic(holder_id)}:{marker_id}")


merge_log = Repository(
    Table(
        "merge_log",
        metadata,
        *identity(),
        required("holder_id", Id, index=True),
        required("kind", named(MergeKind)),
        required("titles", Packed(tuple[str, ...])),
        required("merged_at", BigInteger),
        required("decisions", Packed(tuple[Decision, ...])),
    ),
    MergeEntry,
)

_HELD = map_chunks.c.holder_id == bindparam("holder_id")
_CHUNKS = select(map_chunks.c.chunk).where(_HELD)
_SUMMARIES = select(map_chunks.c.chunk, map_chunks.c.summary).where(_HELD).order_by(map_chunks.c.chunk)
_EVERY_MEMORY = (
    select(map_chunks.c.chunk, type_coerce(map_chunks.c.memory, LargeBinary))
    .where(_HELD)
    .order_by(map_chunks.c.chunk)
)
_ONE_MEMORY = _EVERY_MEMORY.where(map_chunks.c.chunk == bindparam("chunk"))
_SOME_MEMORIES = _EVERY_MEMORY.where(map_chunks.c.chunk.in_(bindparam("chunks", expanding=True)))
_ERASE = delete(map_chunks).where(_HELD)
_ERASE_CHART = few_rows(_ERASE)
_HELD_BY_ANY = map_chunks.c.holder_id.in_(bindparam("holder_ids", expanding=True))
_SUMMARIES_OF = select(map_chunks.c.holder_id, map_chunks.c.summary).where(_HELD_BY_ANY)
_MEMORIES_OF = select(map_chunks.c.holder_id, *_EVERY_MEMORY.selected_columns).where(_HELD_BY_ANY)
_SOME_MEMORIES_OF = _MEMORIES_OF.where(map_chunks.c.chunk.in_(bindparam("chunks", expanding=True)))


class PackedMemories(Mapping[ChunkKey, ChunkMemory]):
    """Unpacks a chunk each time it is asked for, so that a pass over a whole map holds one at a time."""

    def __init__(
        self, packed: dict[ChunkKey, bytes], unpack: Callable[[bytes], ChunkMemory] = CHUNK_PACKING.unpack
    ) -> None:
        self._packed, self._unpack = packed, unpack

    def __getitem__(self, key: ChunkKey) -> ChunkMemory:
        return self._unpack(self._packed[key])

    def __iter__(self) -> Iterator[ChunkKey]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)

    def is_same_as(self, other: "PackedMemories") -> bool:
        return self._packed == other._packed

    def only(self, keys: Collection[ChunkKey] | None) -> "PackedMemories":
        wanted = self if keys is None else sorted(self._packed.keys() & keys, key=chunk_number)
        return PackedMemories({key: self._packed[key] for key in wanted}, self._unpack)

    def keeping(self, most: int) -> "PackedMemories":
        """The same chunks, of which the last few that were asked for stay unpacked."""
        return PackedMemories(self._packed, lru_cache(most)(self._unpack))


async def load_memories(sql: Sql, holder_id: str, keys: Collection[ChunkKey] | None) -> PackedMemories:
    """The holder's memories of these chunks, or of all if `keys` is None. Unknown chunks are left out."""
    if keys is None:
        rows = await sql.rows(_EVERY_MEMORY, {"holder_id": holder_id})
    elif len(keys) == 1:
        rows = await sql.rows(_ONE_MEMORY, {"holder_id": holder_id, "chunk": chunk_number(*keys)})
    else:
        rows = await sql.rows(_SOME_MEMORIES, {"holder_id": holder_id, "chunks": [*map(chunk_number, keys)]})
    return PackedMemories({chunk_key(chunk): packed for chunk, packed in rows})


async def held_chunks(sql: Sql, holder_id: str) -> list[ChunkKey]:
    return [chunk_key(chunk) for (chunk,) in await sql.rows(_CHUNKS, {"holder_id": holder_id})]


async def load_summaries(sql: Sql, holder_id: str) -> dict[ChunkKey, ChunkSummary]:
    rows = await sql.rows(_SUMMARIES, {"holder_id": holder_id})
    return {chunk_key(chunk): summary for chunk, summary in rows}


async def load_summaries_of(sql: Sql, holder_ids: Collection[str]) -> dict[str, list[ChunkSummary]]:
    found: dict[str, list[ChunkSummary]] = {id: [] for id in holder_ids}
    for id, summary in await sql.rows(_SUMMARIES_OF, {"holder_ids": list(holder_ids)}):
        found[id].append(summary)
    return found


async def load_memories_of(sql: Sql, wanted: Mapping[str, Collection[ChunkKey]]) -> dict[str, PackedMemories]:
    """Chunks of several maps in one statement. A map may come with chunks that were wanted of another."""
    found: dict[str, dict[ChunkKey, bytes]] = {id: {} for id in wanted}
    chunks = sorted({chunk_number(key) for keys in wanted.values() for key in keys})
    for id, chunk, memory in await sql.rows(
        _SOME_MEMORIES_OF, {"holder_ids": list(wanted), "chunks": chunks}
    ):
        found[id][chunk_key(chunk)] = memory
    return {id: PackedMemories(packed) for id, packed in found.items()}


async def save_memories(tx: Transaction, holder_id: str, memories: Mapping[ChunkKey, ChunkMemory]) -> None:
    await save_maps(tx, {holder_id: memories})


async def save_maps(tx: Transaction, maps: Mapping[str, Mapping[ChunkKey, ChunkMemory]]) -> None:
    rows = [
        {"holder_id": id, "chunk": chunk_number(key), "summary": ChunkSummary.of(each), "memory": each}
        for id, memories in maps.items()
        for key, each in memories.items()
    ]
    await overwrite(tx, map_chunks, rows)
    tx.notify(*(f"{row['holder_id']}:{row['chunk']}" for row in rows))


async def load_whole_maps(sql: Sql, holder_ids: Collection[str]) -> dict[str, PackedMemories]:
    """Loads several whole maps in one statement, for charts, which are listed many at a time."""
    found: dict[str, dict[ChunkKey, bytes]] = {id: {} for id in holder_ids}
    for id, chunk, memory in await sql.rows(_MEMORIES_OF, {"holder_ids": list(holder_ids)}):
        found[id][chunk_key(chunk)] = memory
    return {id: PackedMemories(packed) for id, packed in found.items()}


async def erase_map(tx: Transaction, holder_id: str) -> None:
    await tx.run_each(_ERASE_CHART if Kind.CHART.names(holder_id) else _ERASE, [{"holder_id": holder_id}])
