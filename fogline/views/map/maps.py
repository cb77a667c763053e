"""A map as its holder knows it: one read model for characters, charts, archives and the game master."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from fogline import pacing
from fogline.auth.access import map_id_of
from fogline.rules.hexes import ChunkKey, Hex, by_chunk, cell_of, chunk_of, chunks_of
from fogline.rules.map.memory import NOTHING, ChunkMemory, ChunkSummary
from fogline.rules.map.records import EXPLORED, KnowledgeState, Record
from fogline.storage.map.maps import (
    PackedMemories,
    held_chunks,
    load_memories,
    load_memories_of,
    load_summaries,
)
from fogline.views.context import ReadContext
from fogline.views.costs import CHUNK_POINTS, SCAN_POINTS
from fogline.views.map.tiles import KnownChunk, KnownTile, MapReading
from fogline.views.paging import SortKey
from fogline.views.world.cache import NO_EVENTS


class LoadedChunks(dict[ChunkKey, KnownChunk]):
    """Some loaded chunks of one map."""

    def tile(self, hex: Hex) -> KnownTile:
        return self[chunk_of(hex)].tile(cell_of(hex))

    def records(self, hexes: Iterable[Hex]) -> dict[Hex, Record]:
        """Much quicker than a tile for each. They come by chunk, and not in the order given."""
        found: dict[Hex, Record] = {}
        for key, cells in by_chunk({hex: hex for hex in hexes}).items():
            found.update(zip(cells.values(), self[key].memory.records_at(cells), strict=True))
        return found


class Fetched:
    """One operation's cache of a whole map, which a long operation reads many times, a batch at a time."""

    def __init__(self) -> None:
        self.memories: PackedMemories | None = None
        self.summaries: dict[ChunkKey, ChunkSummary] | None = None
        self.fetching = asyncio.Lock()


@dataclass(frozen=True, slots=True)
class KnownMap:
    """One holder's map. It checks no access: whoever creates it must check that the requester may read it."""

    ctx: ReadContext
    holder_id: str
    depth: KnowledgeState = EXPLORED  # SURVEYED for a key that may not read the content layer
    fetched: Fetched | None = field(default=None, compare=False)  # None if the map may be written meanwhile

    @property
    def id(self) -> str:
        return map_id_of(self.holder_id)

    async def memories(self, keys: Collection[ChunkKey] | None) -> Mapping[ChunkKey, ChunkMemory]:
        if self.fetched and self.fetched.memories is not None:
            return self.fetched.memories.only(keys)
        memories = await load_memories(self.ctx.sql, self.holder_id, keys)
        if self.fetched and keys is None:
            self.fetched.memories = memories
        return memories

    async def chunk_keys(self) -> list[ChunkKey]:
        """The keys of all stored chunks, including any in which this reader can see nothing."""
        return await held_chunks(self.ctx.sql, self.holder_id)

    async def summaries(self) -> dict[ChunkKey, ChunkSummary]:
        fetched = self.fetched or Fetched()
        async with fetched.fetching:
            if fetched.summaries is None:
                fetched.summaries = await load_summaries(self.ctx.sql, self.holder_id)
        return fetched.summaries

    async def scan(
        self, keys: Collection[ChunkKey] | None = None, order: Callable[[ChunkKey], SortKey] | None = None
    ) -> Iterator[KnownChunk]:
        """Iterates over these chunks, known or not. Without `keys`, over every chunk that
        the map has stored.
        """
        memories = await self.memories(keys) if keys is None or keys else {}
        chunk_events = await self.ctx.chunk_events(memories)
        reading = MapReading(self.ctx, self.holder_id, self.id, self.depth)
        wanted = memories if keys is None else keys
        return (
            KnownChunk(reading, key, memories.get(key, NOTHING), chunk_events.get(key, NO_EVENTS))
            for key in (sorted(wanted, key=order) if order else wanted)
        )

    async def known_chunks(self, points: float) -> Iterator[KnownChunk]:
        """Iterates over the chunks that show this reader anything, charging `points` for
        each as it is taken.
        """
        meter = pacing.current()

        def charged(chunks: Iterator[KnownChunk]) -> Iterator[KnownChunk]:
            for chunk in chunks:
                if chunk.is_known:
                    meter.charge(points)
                    yield chunk

        return charged(await self.scan())

    async def known_tiles(self, points: float = SCAN_POINTS) -> AsyncIterator[list[KnownTile]]:
        """Yields the known tiles, one chunk's at a time."""
        for chunk in await self.known_chunks(points):
            await pacing.step()
            yield chunk.tiles(known_only=True)

    async def load(self, keys: Collection[ChunkKey]) -> LoadedChunks:
        loaded = LoadedChunks()
        for chunk in await self.scan(keys):
            if loaded:  # most reads are of one chunk, and need not pause
                await pacing.step(CHUNK_POINTS)
            loaded[chunk.key] = chunk
        return loaded

    async def around(self, hexes: Iterable[Hex]) -> LoadedChunks:
        """Loads the chunks that contain these hexes."""
        return await self.load(chunks_of(hexes))


async def load_maps(ctx: ReadContext, wanted: Mapping[str, Collection[ChunkKey]]) -> dict[str, LoadedChunks]:
    """As `KnownMap.load` for several holders, in one statement."""
    memories, loaded = await load_memories_of(ctx.sql, wanted), {}
    for id, keys in wanted.items():
        await pacing.step()
        fetched = Fetched()
        fetched.memories = memories[id]
        loaded[id] = await KnownMap(ctx, id, fetched=fetched).load(keys)
    return loaded
