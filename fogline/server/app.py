"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, WebSocket
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fogline.commands.game import Game
from fogline.resolvers.build import build_schema, default_schema
from fogline.server.errors import log
from fogline.server.jobs.settler import keep_settling
from fogline.server.observability.metrics import MeteredDatabase, keep_sampling, metrics_routes
from fogline.server.operations.operations import Operations
from fogline.server.routes.health import health_routes
from fogline.server.routes.images import image_routes
from fogline.server.routes.previews import preview_routes
from fogline.server.routes.route_auth import outages, refuse
from fogline.server.routes.web import serve_web
from fogline.server.routes.world_files import transfer_routes
from fogline.server.services import AppServices
from fogline.server.settings import Settings, read_settings
from fogline.server.transport.http import HttpEndpoint
from fogline.server.transport.websocket import Socket
from fogline.storage.migrate import migrate

SETTLER_GRACE_SECONDS = 5
_EXPOSED = [f"{prefix}RateLimit-{name}" for prefix in ("", "X-") for name in ("Limit", "Remaining", "Reset")]


class Application(FastAPI):
    """Hands `/graphql` straight to its endpoint, which answers every error itself and needs no routing."""

    graphql: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == "/graphql" and not self.user_middleware:
            await self.graphql(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(settings: Settings | None = None, *, extensions: Iterable[Any] = ()) -> FastAPI:
    """For any ASGI server: `uvicorn --factory fogline.server.app:create_app`.

    `extensions` are Strawberry schema extensions, to run after those that the settings name.

    It leaves the process's collector, switch interval and signals alone. So it hears of a shutdown only when
    the server has stopped waiting for open streams: give that wait a limit (`--timeout-graceful-shutdown`).
    """
    settings = settings or read_settings()
    game = Game(MeteredDatabase(settings.database_url, settings.database_options()), settings.rules())
    extensions = [*settings.schema_extensions(), *extensions]
    schema = build_schema(extensions=extensions) if extensions else default_schema()
    operations = Operations(schema, compiled=settings.compiled_executor, rate_limit=settings.rate_limit)
    services = AppServices(game, operations, settings.logins())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await migrate(game.database)
        await game.mark_clock(settings.clock_speed)
        settler = asyncio.create_task(keep_settling(game, operations.closing))
        listener = asyncio.create_task(game.database.listen())
        sampler = asyncio.create_task(keep_sampling(services))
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
    app.graphql = HttpEndpoint(services)
    app.router.routes.append(Route("/graphql", app.graphql))
    app.state.services = services
    for routes in (health_routes, metrics_routes, image_routes, preview_routes, transfer_routes):
        app.include_router(routes(services), dependencies=[Depends(outages)])
    serve_web(app.router)
    app.add_exception_handler(HTTPException, refuse)

    @app.websocket("/graphql")
    async def socket(websocket: WebSocket) -> None:
        await Socket(services, websocket).serve()

    if origins := settings.cors_origins.replace(",", " ").split():
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in origins],
            allow_methods=["GET", "POST", "PUT"],
            allow_headers=["*"],
            expose_headers=[*_EXPOSED, "Retry-After", "Idempotent-Replayed"],
        )
    return app
