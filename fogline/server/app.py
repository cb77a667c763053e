"""The ASGI application."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from types import ModuleType
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, WebSocket
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fogline.commands.game import Game
from fogline.resolvers.build import RESOLVERS, build_schema, schema_for
from fogline.server.errors import Rejected
from fogline.server.lifecycle import Lifecycle
from fogline.server.observability.labels import log_label
from fogline.server.observability.metrics import MeteredDatabase, metrics_routes
from fogline.server.operations.operations import Operations
from fogline.server.prefixes import with_prefix
from fogline.server.routes.health import health_routes
from fogline.server.routes.images import image_routes
from fogline.server.routes.maps import map_routes
from fogline.server.routes.oauth import oauth_routes
from fogline.server.routes.previews import preview_routes
from fogline.server.routes.route_auth import outages, refuse
from fogline.server.routes.sdl import sdl_routes
from fogline.server.routes.web import serve_web
from fogline.server.routes.world_files import transfer_routes
from fogline.server.services import AppServices
from fogline.server.settings import Settings, read_settings
from fogline.server.transport.cors import AppOrigins, cors_options
from fogline.server.transport.http import HttpEndpoint
from fogline.server.transport.websocket import PROTOCOL, Socket


class Application(FastAPI):
    """Fogline's ASGI application, which `create_app` makes."""

    def __init__(self, services: AppServices, settings: Settings) -> None:
        super().__init__(lifespan=lambda _: self.running(), openapi_url=None)
        self.state.services = services
        self.graphql: ASGIApp = HttpEndpoint(services)
        self._settings, self._lifecycle = settings, Lifecycle(services, settings)
        self._app_origins = AppOrigins(services.game.database, _origins(settings))

    def running(self) -> AbstractAsyncContextManager[None]:
        """Starts the game on entry, raising if it cannot, and stops it on exit. For a host's lifespan:

        async with fog.running():
            yield
        """
        return self._lifecycle.lifespan()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await super().__call__(scope, receive, send)
            return
        labelled = log_label.set(self._settings.log_label)
        try:
            await self._serve(scope, receive, send)
        finally:
            log_label.reset(labelled)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if not self._lifecycle.is_running and _is_hosted(scope):
                await self._lifecycle.start_for_request()
            scope = with_prefix(scope, self._settings.root_path, self.router.routes)
        except Rejected as rejected:
            await _turn_away(rejected)(scope, receive, send)
            return
        is_graphql = scope["type"] == "http" and scope["path"] == f"{scope.get('root_path', '')}/graphql"
        # The endpoint handles its own errors and needs no routing.
        app = self.graphql if is_graphql and not self.user_middleware else super().__call__
        if scope["type"] == "http":
            app = await self._app_origins.opened(app, scope)
        await app(scope, receive, send)


def _origins(settings: Settings) -> list[str]:
    return [origin.rstrip("/") for origin in settings.cors_origins.replace(",", " ").split()]


def _is_hosted(scope: Scope) -> bool:
    """Whether the request came through a host's router or from a server, and not straight from a caller."""
    return "router" in scope or bool(scope.get("root_path")) or "spec_version" in scope.get("asgi", ())


def _turn_away(rejected: Rejected) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # A socket that is refused before it opens shows as 403, which would blame the token.
            socket = WebSocket(scope, receive, send)
            await socket.accept(PROTOCOL if PROTOCOL in scope.get("subprotocols", ()) else None)
            await socket.close(1013 if rejected.status == 503 else 4400, rejected.errors[0]["message"][:120])
        else:
            headers = {"cache-control": "no-store"} | ({"retry-after": "1"} if rejected.status == 503 else {})
            await JSONResponse({"errors": rejected.errors}, rejected.status, headers)(scope, receive, send)

    return answer


def create_app(
    settings: Settings | None = None,
    *,
    resolvers: Iterable[ModuleType | Callable[..., Any]] = (),
    extensions: Iterable[Any] = (),
) -> Application:
    """Builds Fogline's ASGI application, to serve by itself or to mount in another.

    With settings from the environment:

        uvicorn --factory fogline:create_app --timeout-graceful-shutdown 10

    Or in your own FastAPI or Starlette application:

        from fogline import Settings, create_app

        host.mount("/fog", create_app(Settings(database_url="sqlite:///campaign.db")))

    Starting migrates the database and begins the background tasks, such as settling expeditions. The
    application's lifespan does that. Where none runs, as under a mount, the first request does. A host can
    start and stop it with `Application.running`.

    Unlike `fogline serve`, this leaves the process's logging, garbage collector, thread switch interval and
    signal handlers alone. So the application learns of a shutdown only after the server has stopped waiting
    for open streams: give that wait a limit, as above.

    Args:
        settings: By default, these are read from the `FOGLINE_*` environment variables.
        resolvers: The host's own fields, or their modules. See `fogline.extending`.
        extensions: Strawberry schema extensions, as classes or as functions that make one. They run after
            those that `settings.extensions` names.

    Raises:
        SettingsError: A setting, or the rules file, cannot be used.
        SchemaError: One of the host's fields has no gate, or is otherwise wrongly declared.
    """
    settings = settings or read_settings()
    game = Game(MeteredDatabase(settings.database_url, settings.database_options()), settings.rules())
    resolvers, extensions = [*resolvers], [*settings.schema_extensions(), *extensions]
    schema = (
        build_schema([*RESOLVERS, *resolvers], extensions, game.rules)
        if resolvers or extensions
        else schema_for(game.rules)
    )
    operations = Operations(schema, compiled=settings.compiled_executor, rate_limit=settings.rate_limit)
    services = AppServices(game, operations, settings.logins())

    app = Application(services, settings)
    app.router.routes.append(Route("/graphql", app.graphql))
    for routes in (
        health_routes,
        metrics_routes,
        image_routes,
        map_routes,
        preview_routes,
        sdl_routes,
        transfer_routes,
    ):
        app.include_router(routes(services), dependencies=[Depends(outages)])
    app.include_router(oauth_routes(services, settings), dependencies=[Depends(outages)])
    serve_web(app.router)
    app.add_exception_handler(HTTPException, refuse)

    @app.websocket("/graphql")
    async def socket(websocket: WebSocket) -> None:
        await Socket(services, websocket).serve()

    if origins := _origins(settings):
        app.add_middleware(CORSMiddleware, **cors_options(origins))
    return app
