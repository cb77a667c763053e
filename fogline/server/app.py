"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Response
from starlette.routing import Route

from fogline.commands.game import Game
from fogline.resolvers.root import build_schema
from fogline.server.http import GraphQLEndpoint
from fogline.server.settings import Settings, read_settings
from fogline.server.settler import keep_settling
from fogline.storage.database import Database
from fogline.storage.migrate import migrate
from fogline.storage.world import present


def create_app(settings: Settings | None = None) -> FastAPI:
    """For any ASGI server: `uvicorn --factory fogline.server.app:create_app`."""
    settings = settings or read_settings()
    game = Game(Database(settings.database_url), settings.rules())
    build_schema()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await migrate(game.database)
        await game.mark_clock(settings.clock_speed)
        stopping = asyncio.Event()
        settler = asyncio.create_task(keep_settling(game, stopping))
        try:
            yield
        finally:
            stopping.set()
            await settler
            await game.mark_clock()
            await game.database.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, routes=[Route("/graphql", GraphQLEndpoint(game))])
    app.state.game = game

    @app.get("/healthz")
    async def healthz(response: Response) -> dict[str, str]:
        try:
            await present(game.database)
        except Exception:
            response.status_code = 503
            return {"status": "the database does not answer"}
        return {"status": "ok"}

    return app
