"""The ASGI application."""

from collections.abc import Iterable
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, WebSocket
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fogline.commands.game import Game
from fogline.resolvers.build import build_schema, default_schema
from fogline.server.lifecycle import running
from fogline.server.observability.metrics import MeteredDatabase, metrics_routes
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

_EXPOSED = [f"{prefix}RateLimit-{name}" for prefix in ("", "X-") for name in ("Limit", "Remaining", "Reset")]


class Application(FastAPI):
    """Sends `/graphql` straight to its endpoint, which handles its own errors and needs no routing."""

    graphql: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == "/graphql" and not self.user_middleware:
            await self.graphql(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(settings: Settings | None = None, *, extensions: Iterable[Any] = ()) -> FastAPI:
    """Builds Fogline's ASGI application, for any ASGI server.

    With settings from the environment:

        uvicorn --factory fogline.server.app:create_app --timeout-graceful-shutdown 10

    Or from your own module:

        from fogline.server.app import create_app
        from fogline.server.settings import Settings

        app = create_app(Settings(database_url="sqlite:///campaign.db"), extensions=[MyExtension])

    The application's lifespan migrates the database and runs the background tasks, such as settling
    expeditions, so the server must run it.

    Unlike `fogline serve`, this leaves the process's garbage collector, thread switch interval and signal
    handlers alone. So the application learns of a shutdown only after the server has stopped waiting for open
    streams: give that wait a limit, as above.

    Args:
        settings: By default, these are read from the `FOGLINE_*` environment variables.
        extensions: Strawberry schema extensions, as classes or as functions that make one. They run after
            those that `settings.extensions` names.

    Raises:
        SettingsError: A setting, or the rules file, cannot be used.
    """
    settings = settings or read_settings()
    game = Game(MeteredDatabase(settings.database_url, settings.database_options()), settings.rules())
    extensions = [*settings.schema_extensions(), *extensions]
    schema = build_schema(extensions=extensions) if extensions else default_schema()
    operations = Operations(schema, compiled=settings.compiled_executor, rate_limit=settings.rate_limit)
    services = AppServices(game, operations, settings.logins())

    app = Application(lifespan=lambda _: running(services, settings), openapi_url=None)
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
