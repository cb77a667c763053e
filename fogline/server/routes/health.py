"""Whether the process lives, and whether it should be sent traffic."""

import asyncio

from fastapi import APIRouter, Response

from fogline.commands.game import Superseded
from fogline.server.services import AppServices
from fogline.storage.world.world import world_state

PATIENCE_SECONDS = 3


def health_routes(services: AppServices) -> APIRouter:
    router = APIRouter()

    @router.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @router.get("/readyz")
    async def readyz(response: Response) -> dict[str, str]:
        trouble = await _why_not_ready(services)
        response.status_code = 503 if trouble else 200
        return {"status": trouble or "ok"}

    return router


async def _why_not_ready(services: AppServices) -> str | None:
    if services.operations.closing.is_set():
        return "shutting down"
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            state = await world_state(services.game.database)
        services.game.check_declarations(state)
    except Superseded:
        return "its declarations are no longer the game's"
    except Exception:
        return "the database does not answer"
    if state.world is None:
        return "there is no world yet"
    return None if services.game.database.notices.listening else "not yet hearing the other workers"
