"""Starting and stopping an application: its checks, and its background tasks."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fogline.server.errors import log
from fogline.server.jobs.settler import keep_settling
from fogline.server.observability.metrics import keep_sampling
from fogline.server.services import AppServices
from fogline.server.settings import Settings
from fogline.storage.migrate import migrate

SETTLER_GRACE_SECONDS = 5


async def prepare(services: AppServices, settings: Settings) -> None:
    """What must succeed before any request is answered. It may be run again after it has failed."""
    await migrate(services.game.database)
    await services.game.mark_clock(settings.clock_speed)


@asynccontextmanager
async def running(services: AppServices, settings: Settings) -> AsyncIterator[None]:
    game, closing = services.game, services.operations.closing
    await prepare(services, settings)
    settler = asyncio.create_task(keep_settling(game, closing))
    tasks = [
        settler,
        asyncio.create_task(game.database.listen()),
        asyncio.create_task(keep_sampling(services)),
    ]
    log.info("started")
    try:
        yield
    finally:
        closing.set()
        # Whatever the settler does not finish stays due, for another worker or the next start.
        await asyncio.wait([settler], timeout=SETTLER_GRACE_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await game.database.close()
        log.info("stopped")
