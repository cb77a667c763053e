"""The ASGI application."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Response
from starlette.routing import Route

from fogline.commands.game import Game
from fogline.server.http import GraphQLEndpoint
from fogline.server.operations import Operations
from fogline.server.settings import Settings, read_settings
from fogline.server.settler import keep_settling
from fogline.storage.database import Database
from fogline.storage.migrate import migrate
from fogline.storage.world import present


def create_app(settings: Settings | None = None) -> FastAPI:
    """For any ASGI server: `uvicorn --factory fogline.server.app:create_app`."""
    settings = settings or read_settings()
    game = Game(Database(settings.database_url), settings.rules())
    operations = Operations(compiled=settings.compiled_executor)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await migrate(game.database)
        await game.mark_clock(settings.clock_speed)
        _calm_the_collector()
        stopping = asyncio.Event()
        settler = asyncio.create_task(keep_settling(game, stopping))
        try:
            yield
        finally:
            stopping.set()
            await settler
            await game.mark_clock()
            await game.database.close()

    app = FastAPI(
        lifespan=lifespan, openapi_url=None, routes=[Route("/graphql", GraphQLEndpoint(game, operations))]
    )
    app.state.game, app.state.operations = game, operations

    @app.get("/healthz")
    async def healthz(response: Response) -> dict[str, str]:
        try:
            await present(game.database)
        except Exception:
            response.status_code = 503
            return {"status": "the database does not answer"}
        return {"status": "ok"}

    return app


def _calm_the_collector() -> None:
    """A response is thousands of small dicts in no cycle. By default, each few hundred start a collection."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
