"""The sync client: the async one, run on a thread of its own. So it works under a running event loop too."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from fogline.client.asynchronous import AsyncClient
from fogline.client.cache import AsyncChunkCache
from fogline.client.models import Chunk, ChunkKey, Tile
from fogline.client.transport import Retries

P = ParamSpec("P")
T = TypeVar("T")


class _Loop:
    def __init__(self) -> None:
        self.closed = False
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

        async def live() -> None:
            started.set_result((asyncio.get_running_loop(), stop := asyncio.Event()))
            await stop.wait()

        # On its way out, `asyncio.run` cancels the calls in progress and closes the streams left open.
        self._thread = threading.Thread(target=lambda: asyncio.run(live()), name="fogline", daemon=True)
        self._thread.start()
        self._loop, self._stop = started.result()

    def run(self, call: Coroutine[Any, Any, T]) -> T:
        if self.closed:
            call.close()
            raise RuntimeError("This client has been closed.")
        future = asyncio.run_coroutine_threadsafe(call, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # if Ctrl-C cut the wait short

    def each(self, items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
        async def step() -> list[T]:
            async for item in items:
                return [item]
            return []

        # The loop closes an async generator that is dropped. Waiting for that here could block for good,
        # since the collector may drop this one on the loop's own thread, or as the interpreter exits.
        while found := self.run(step()):
            yield found[0]

    def close(self) -> None:
        self.closed = True
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()


class _Blocking:
    _loop: _Loop
    _inner: Any


def _call(method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: _Blocking, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._loop.run(method(self._inner, *args, **kwargs))

    return call


def _iterate(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Generator[T, None, None]]:
    @wraps(method)
    def iterate(self: _Blocking, /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        return self._loop.each(method(self._inner, *args, **kwargs))

    return iterate


class Client(_Blocking):
    """Has each method of `AsyncClient`. Threads may share one."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        acting_for: str | None = None,
        retries: Retries | None = None,
        timeout: float = 30,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._inner = AsyncClient(
            url, token, acting_for=acting_for, retries=retries, timeout=timeout, transport=transport
        )
        self._loop = _Loop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._loop.closed:
            self._loop.run(self._inner.close())
            self._loop.close()

    execute = _call(AsyncClient.execute)
    mutate = _call(AsyncClient.mutate)
    paginate = _iterate(AsyncClient.paginate)
    subscribe = _iterate(AsyncClient.subscribe)

    viewer = _call(AsyncClient.viewer)
    world = _call(AsyncClient.world)
    position = _call(AsyncClient.position)
    tile = _call(AsyncClient.tile)
    chunk = _call(AsyncClient.chunk)
    chunks = _call(AsyncClient.chunks)
    chunk_versions = _call(AsyncClient.chunk_versions)
    search = _iterate(AsyncClient.search)
    route = _call(AsyncClient.route)
    coverage = _call(AsyncClient.coverage)
    sites = _iterate(AsyncClient.sites)
    markers = _iterate(AsyncClient.markers)
    expedition = _call(AsyncClient.expedition)
    expeditions = _iterate(AsyncClient.expeditions)
    chart = _call(AsyncClient.chart)
    charts = _iterate(AsyncClient.charts)
    market = _iterate(AsyncClient.market)
    guild_members = _iterate(AsyncClient.guild_members)
    contributions = _iterate(AsyncClient.contributions)
    chart_map_id = _call(AsyncClient.chart_map_id)
    archive_map_id = _call(AsyncClient.archive_map_id)
    map_changes = _iterate(AsyncClient.map_changes)
    expedition_changes = _iterate(AsyncClient.expedition_changes)


class ChunkCache(_Blocking):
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

    refresh = _call(AsyncChunkCache.refresh)
    follow = _iterate(AsyncChunkCache.follow)
