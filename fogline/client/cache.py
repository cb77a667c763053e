"""A local copy of one map, which fetches only the chunks whose version has changed."""

import asyncio
from collections.abc import AsyncGenerator, Generator, Iterator, Mapping
from contextlib import aclosing, contextmanager

from fogline.client.calls import Blocking
from fogline.client.clients import AsyncClient, Client
from fogline.client.errors import NotFound, RequestFailed
from fogline.client.models import Chunk, ChunkKey, Tile


class AsyncChunkCache:
    def __init__(self, client: AsyncClient, map_id: str | None = None) -> None:
        self._client, self._map_id, self._turn = client, map_id, asyncio.Lock()
        # Replaced and never changed, so that another thread may read them at any time.
        self._chunks: dict[ChunkKey, Chunk] = {}
        self._tiles: dict[tuple[int, int], Tile] = {}

    @property
    def chunks(self) -> Mapping[ChunkKey, Chunk]:
        """Each with its known tiles only."""
        return self._chunks

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        """By `(q, r)`. A hex that is not here is UNKNOWN."""
        return self._tiles

    async def refresh(self) -> list[ChunkKey]:
        """Compares versions with the server's. Returns the chunks that changed or went."""
        async with self._turn:
            with self._while_readable():
                versions = await self._client.chunk_versions(map_id=self._map_id)
                return await self._update(versions, self._chunks.keys() - versions.keys())

    async def follow(self) -> AsyncGenerator[list[ChunkKey], None]:
        """Yields once the copy is first true, and after each change. It is kept true while this is read."""
        first = True
        with self._while_readable():
            async with aclosing(self._client.map_changes(map_id=self._map_id)) as changes:
                async for change in changes:
                    if change.resync:
                        changed = await self.refresh()
                    else:
                        async with self._turn:
                            changed = await self._update(
                                {each.key: each.version for each in change.chunks}, set()
                            )
                    if changed or first:
                        yield changed
                    first = False
            raise NotFound("This token may no longer read this map.")

    async def _update(self, versions: Mapping[ChunkKey, str], gone: set[ChunkKey]) -> list[ChunkKey]:
        held = {key: chunk.version for key, chunk in self._chunks.items()}
        behind = [key for key, version in versions.items() if held.get(key) != version]
        fetched = await self._client.chunks(behind, map_id=self._map_id, known_only=True)
        # A chunk may have moved on since its version was told, so it is filed under the one it came with.
        new = {chunk.key: chunk for chunk in fetched if chunk.tiles and held.get(chunk.key) != chunk.version}
        gone = gone | {chunk.key for chunk in fetched if not chunk.tiles and chunk.key in held}
        if new or gone:
            chunks, tiles = dict(self._chunks), dict(self._tiles)
            for key in (gone | new.keys()) & held.keys():
                for tile in chunks.pop(key).tiles:
                    del tiles[tile.q, tile.r]
            tiles |= {(tile.q, tile.r): tile for chunk in new.values() for tile in chunk.tiles}
            self._chunks, self._tiles = chunks | new, tiles
        return sorted(gone | new.keys())

    @contextmanager
    def _while_readable(self) -> Iterator[None]:
        try:
            yield
        except (NotFound, RequestFailed) as error:
            if isinstance(error, NotFound) or error.code in ("UNAUTHENTICATED", "NOT_FOUND"):
                self._chunks, self._tiles = {}, {}
            raise


class ChunkCache(Blocking):
    """`AsyncChunkCache`, for a `Client`."""

    _inner: AsyncChunkCache

    def __init__(self, client: Client, map_id: str | None = None) -> None:
        self._loop, self._inner = client._loop, AsyncChunkCache(client._inner, map_id)

    @property
    def chunks(self) -> Mapping[ChunkKey, Chunk]:
        return self._inner.chunks

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        return self._inner.tiles

    def refresh(self) -> list[ChunkKey]:
        return self._loop.run(self._inner.refresh())

    def follow(self) -> Generator[list[ChunkKey], None, None]:
        return self._loop.each(self._inner.follow())
