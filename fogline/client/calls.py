"""Lets each method be written once, as async. The sync client runs it on a background thread and waits."""

import asyncio
import os
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from concurrent.futures import Future
from contextlib import suppress
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from fogline.client.forks import PerProcess

P = ParamSpec("P")
T = TypeVar("T")


class Loop:
    """An event loop on a background thread, on which synchronous code can run coroutines."""

    def __init__(self) -> None:
        self.closed = False
        self._runner = PerProcess(_Runner)
        self._runner.get()

    def run(self, call: Coroutine[Any, Any, T]) -> T:
        if self.closed:
            call.close()
            raise RuntimeError("This client has been closed.")
        future = asyncio.run_coroutine_threadsafe(call, self._runner.get().loop)
        try:
            return future.result()
        finally:
            future.cancel()  # if Ctrl-C cut the wait short

    def each(self, items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
        """Iterates an async generator from synchronous code."""

        async def step() -> list[T]:
            async for item in items:
                return [item]
            return []

        begun_in = os.getpid()
        # `items` is not closed here: the event loop closes an abandoned async generator itself. Waiting
        # for that could deadlock, because the garbage collector may finalize this generator on the loop's
        # own thread, or while the interpreter exits.
        while found := self.run(step()):
            yield found[0]
            if os.getpid() != begun_in:
                raise RuntimeError("This stream or list was begun before fork(). Ask for it again.")

    def close(self) -> None:
        self.closed = True
        if runner := self._runner.peek():
            runner.close()


class _Runner:
    def __init__(self) -> None:
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

        async def live() -> None:
            started.set_result((asyncio.get_running_loop(), stop := asyncio.Event()))
            await stop.wait()

        # When it exits, `asyncio.run` cancels the calls in progress and closes any open streams.
        self._thread = threading.Thread(target=lambda: asyncio.run(live()), name="fogline", daemon=True)
        self._thread.start()
        self.loop, self._stop = started.result()

    def close(self) -> None:
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()


class Blocking:
    """Base of the sync wrappers: runs the calls of the async object `_inner` on `_loop`, and waits."""

    _loop: Loop
    _inner: Any


class call(Generic[P, T]):
    """Decorates an async method that returns one value. On a `Blocking` client it becomes a blocking call."""

    def __init__(self, method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> None:
        self._method = method

    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: object, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return _bound(self._method, client, Loop.run)


class iterate(Generic[P, T]):
    """Decorates a method that returns an async generator. On a `Blocking` client it gives a plain one."""

    def __init__(self, method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]]) -> None:
        self._method = method

    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[P, Generator[T, None, None]]: ...
    @overload
    def __get__(self, client: object, owner: type) -> Callable[P, AsyncGenerator[T, None]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return _bound(self._method, client, Loop.each)


def _bound(method: Callable[..., Any], client: object, wait: Callable[[Loop, Any], Any]) -> Any:
    if not isinstance(client, Blocking):
        return method if client is None else MethodType(method, client)
    inner, loop = MethodType(method, client._inner), client._loop
    return wraps(inner)(lambda *args, **kwargs: wait(loop, inner(*args, **kwargs)))
