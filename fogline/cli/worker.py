"""A worker process of `fogline serve`: the application, plus process-wide tuning and signal handling."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI

from fogline.server.app import create_app

# The event loop releases the GIL at each system call, and a busy thread then holds it for this long.
SWITCH_SECONDS = 0.0005


def create_worker() -> FastAPI:
    """uvicorn calls this in each worker, which inherits nothing from the command's own process."""
    app = create_app()
    serving = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with serving(app):
            tune_garbage_collector()
            sys.setswitchinterval(SWITCH_SECONDS)
            _on_signal(app.state.services.operations.closing.set)
            yield

    app.router.lifespan_context = lifespan
    return app


def tune_garbage_collector() -> None:
    """Makes garbage collection rarer.

    A response is thousands of small dicts with no cycles, and by default every few hundred allocations start
    a collection.
    """
    gc.freeze()
    # The young generations are kept small, since nothing else runs while they are collected. The first number
    # counts objects made less objects freed, so busy streams leave several times as many to go through.
    gc.set_threshold(5_000, 0, 240)


def _on_signal(begin_closing: Callable[[], None]) -> None:
    """Calls `begin_closing` on SIGINT or SIGTERM, so that open streams can be ended.

    uvicorn waits for open responses before it shuts the application down, and a stream never ends by itself.
    """
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(previous := signal.getsignal(number)):

            def handle(*args: Any, previous: Callable[..., Any] = previous) -> None:
                loop.call_soon_threadsafe(begin_closing)
                previous(*args)

            signal.signal(number, handle)
