"""A local copy of one map, which fetches only the chunks whose version has changed."""

import asyncio
from collections.abc import AsyncGenerator, Generator, Iterator, Mapping
from contextlib import aclosing, contextmanager

from fogline.client.calls import Blocking
from fogline.client.clients import AsyncClient, Client
from fogline.client.errors import NotFound, RequestFailed
from fogline.client.models import Chunk, ChunkKey, Tile


class AsyncChunkCache:
    """A local copy of one map, for an `AsyncClient`. Without `map_id`, the character's own map.

        cache = AsyncChunkCache(client)
        async for changed in cache.follow():
            print(changed, cache.tiles.get((73, 7)))

    If the token loses its right to read the map, the cache empties itself and raises.
    """

    def __init__(self, client: AsyncClient, map_id: str | None = None) -> None:
        self._client, self._map_id, self._lock = client, map_id, asyncio.Lock()
        # These dicts are replaced whole, never mutated, so that another thread may read them at any time.
        self._chunks: dict[ChunkKey, Chunk] = {}
        self._tiles: dict[tuple[int, int], Tile] = {}

    @property
    def chunks(self) -> Mapping[ChunkKey, Chunk]:
        """The cached chunks. Each holds only its known tiles."""
        return self._chunks

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        """The cached tiles, by `(q, r)`. A hex that is absent is UNKNOWN."""
        return self._tiles

    async def refresh(self) -> list[ChunkKey]:
        """Fetches the chunks whose version differs from the server's.

        Returns the keys of the chunks that were added, changed or removed.
        """
        async with self._lock:
            with self._clear_if_access_lost():
                versions = await self._client.chunk_versions(map_id=self._map_id)
                return await self._update(versions, self._chunks.keys() - versions.keys())

    async def follow(self) -> AsyncGenerator[list[ChunkKey], None]:
        """Keeps the cache up to date for as long as you iterate, and yields the keys of changed chunks.

        It yields once after the first full refresh, even if nothing changed, and then after each change.
        """
        first = True
        with self._clear_if_access_lost():
            async with aclosing(self._client.map_changes(map_id=self._map_id)) as changes:
                async for change in changes:
                    if change.resync:
                        changed = await self.refresh()
                    else:
                        async with self._lock:
                            changed = await self._update(
                                {each.key: each.version for each in change.chunks}, set()
                            )
                    if changed or first:
                        yield changed
                    first = False
            raise NotFound("This token may no longer read this map.")

    async def _update(self, versions: Mapping[ChunkKey, str], gone: set[ChunkKey]) -> list[ChunkKey]:
        held = {key: chunk.version for key, chunk in self._chunks.items()}
        outdated = [key for key, version in versions.items() if held.get(key) != version]
        fetched = await self._client.chunks(outdated, map_id=self._map_id, known_only=True)
        # A chunk may have changed again since its version was announced, so it is stored under the version
        # that it was fetched with.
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
    def _clear_if_access_lost(self) -> Iterator[None]:
        try:
            yield
        except (NotFound, RequestFailed) as error:
            if isinstance(error, NotFound) or error.code in ("UNAUTHENTICATED", "NOT_FOUND"):
                self._chunks, self._tiles = {}, {}
            raise


class ChunkCache(Blocking):
    """A local copy of one map, for a `Client`. Without `map_id`, the character's own map.

        cache = ChunkCache(client)
        cache.refresh()
        forest = [tile for tile in cache.tiles.values() if tile.terrain == "FOREST"]

    If the token loses its right to read the map, the cache empties itself and raises.
    """

    _inner: AsyncChunkCache

    def __init__(self, client: Client, map_id: str | None = None) -> None:
        self._loop, self._inner = client._loop, AsyncChunkCache(client._inner, map_id)

    @property
    def chunks(self) -> Mapping[ChunkKey, Chunk]:
        """The cached chunks. Each holds only its known tiles."""
        return self._inner.chunks

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        """The cached tiles, by `(q, r)`. A hex that is absent is UNKNOWN."""
        return self._inner.tiles

    def refresh(self) -> list[ChunkKey]:
        """Fetches the chunks whose version differs from the server's.

        Returns the keys of the chunks that were added, changed or removed.
        """
        return self._loop.run(self._inner.refresh())

    def follow(self) -> Generator[list[ChunkKey], None, None]:
        """Keeps the cache up to date for as long as you iterate, and yields the keys of changed chunks.

        It yields once after the first full refresh, even if nothing changed, and then after each change.
        """
        return self._loop.each(self._inner.follow())
