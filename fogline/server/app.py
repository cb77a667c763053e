"""The ASGI application."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, WebSocket
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fogline.commands.game import Game
from fogline.server.bearers import outages, refuse
from fogline.server.desk import Desk
from fogline.server.errors import log
from fogline.server.health import health_routes
from fogline.server.http import HttpEndpoint
from fogline.server.images import image_routes
from fogline.server.metrics import MeteredDatabase, keep_sampling, metrics_routes
from fogline.server.operations import Operations
from fogline.server.previews import preview_routes
from fogline.server.settings import Settings, read_settings
from fogline.server.settler import keep_settling
from fogline.server.sockets import Socket
from fogline.server.transfers import transfer_routes
from fogline.server.web import serve_web
from fogline.storage.migrate import migrate

SETTLER_GRACE_SECONDS = 5
# The loop gives up the interpreter at each system call, and a busy thread keeps it this long each time.
SWITCH_SECONDS = 0.0005
_EXPOSED = [f"{prefix}RateLimit-{name}" for prefix in ("", "X-") for name in ("Limit", "Remaining", "Reset")]


class Application(FastAPI):
    """Hands `/graphql` straight to its endpoint, which answers every error itself and needs no routing."""

    graphql: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == "/graphql" and not self.user_middleware:
            await self.graphql(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(settings: Settings | None = None) -> FastAPI:
    """For any ASGI server: `uvicorn --factory fogline.server.app:create_app`."""
    settings = settings or read_settings()
    game = Game(MeteredDatabase(settings.database_url, settings.database_options()), settings.rules())
    operations = Operations(compiled=settings.compiled_executor, rate_limit=settings.rate_limit)
    desk = Desk(game, operations, settings.logins())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await migrate(game.database)
        await game.mark_clock(settings.clock_speed)
        calm_the_collector()
        sys.setswitchinterval(SWITCH_SECONDS)
        _on_signal(operations.closing.set)
        settler = asyncio.create_task(keep_settling(game, operations.closing))
        listener = asyncio.create_task(game.database.listen())
        sampler = asyncio.create_task(keep_sampling(desk))
        log.info("started")
        try:
            yield
        finally:
            operations.closing.set()
            # What it has no time to settle stays due, for another worker or the next start.
            await asyncio.wait([settler], timeout=SETTLER_GRACE_SECONDS)
            for task in (settler, listener, sampler):
                task.cancel()
            await asyncio.gather(settler, listener, sampler, return_exceptions=True)
            await game.database.close()
            log.info("stopped")

    app = Application(lifespan=lifespan, openapi_url=None)
    app.graphql = HttpEndpoint(desk)
    app.router.routes.append(Route("/graphql", app.graphql))
    app.state.desk = desk
    for routes in (health_routes, metrics_routes, image_routes, preview_routes, transfer_routes):
        app.include_router(routes(desk), dependencies=[Depends(outages)])
    serve_web(app.router)
    app.add_exception_handler(HTTPException, refuse)

    @app.websocket("/graphql")
    async def socket(websocket: WebSocket) -> None:
        await Socket(desk, websocket).serve()

    if origins := settings.cors_origins.replace(",", " ").split():
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in origins],
            allow_methods=["GET", "POST", "PUT"],
            allow_headers=["*"],
            expose_headers=[*_EXPOSED, "Retry-After", "Idempotent-Replayed"],
        )
    return app


def calm_the_collector() -> None:
    """A response is thousands of small dicts in no cycle. By default, each few hundred start a collection."""
    gc.freeze()
    # The middle generation is kept small, since nothing else runs while it is collected.
    gc.set_threshold(20_000, 0, 60)


def _on_signal(begin_closing: Callable[[], None]) -> None:
    """The server waits for open responses before it tells the application, and a stream has no end."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(previous := signal.getsignal(number)):

            def handle(*args: Any, previous: Callable[..., Any] = previous) -> None:
                loop.call_soon_threadsafe(begin_closing)
                previous(*args)

            signal.signal(number, handle)
