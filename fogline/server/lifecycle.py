"""Starting and stopping an application: its checks, and its background tasks."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import Context

from fogline.commands.game import NoWorld
from fogline.commands.world.declarations import adopt_declarations, answer_roll_calls
from fogline.server.errors import Rejected, log
from fogline.server.jobs.settler import keep_settling
from fogline.server.observability.labels import log_label
from fogline.server.observability.metrics import keep_sampling
from fogline.server.services import AppServices
from fogline.server.settings import Settings
from fogline.storage.migrate import migrate

SETTLER_GRACE_SECONDS = 5


async def prepare(services: AppServices, settings: Settings) -> None:
    """What must succeed before any request is answered. It may be run again after it has failed."""
    await migrate(services.game.database)
    await adopt_declarations(services.game)
    await services.game.mark_clock(settings.clock_speed)
    with suppress(NoWorld):
        ctx = await services.game.read_context()
        await ctx.world_cache.read_ahead(ctx.sql, ctx.world, ctx.last_event)


@asynccontextmanager
async def running(services: AppServices, settings: Settings) -> AsyncIterator[None]:
    game = services.game
    try:
        await prepare(services, settings)
    except BaseException:
        await game.database.close()
        raise
    # A new one, since an application that has stopped may start again, even on another event loop.
    closing = services.operations.closing = asyncio.Event()
    settler = asyncio.create_task(keep_settling(game, closing))
    tasks = [
        settler,
        asyncio.create_task(game.database.listen()),
        asyncio.create_task(answer_roll_calls(game)),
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


class Lifecycle:
    """Keeps an application `running` in a task of its own, from its lifespan or else its first request."""

    def __init__(self, services: AppServices, settings: Settings) -> None:
        self._services, self._settings = services, settings
        self._task: asyncio.Task[None] | None = None
        self._outcome: asyncio.Future[Exception | None]  # of the latest start
        self._lifespans, self._was_stopped = 0, False
        self.is_running = False

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        self._was_stopped = False
        self._lifespans += 1
        try:
            if error := await self._start():
                raise error
            yield
        finally:
            self._lifespans -= 1
            if not self._lifespans and self._task:
                self._was_stopped = self.is_running
                self._task.cancel()
                await asyncio.wait([self._task])

    async def start_for_request(self) -> None:
        """Raises `Rejected` if the start fails. The next request then tries again."""
        if self._was_stopped:
            raise Rejected("UNAVAILABLE", "Fogline has been stopped.", 503)
        if await self._start():
            raise Rejected("UNAVAILABLE", "Fogline could not start. The server's log says why.", 503)

    async def _start(self) -> Exception | None:
        if self._task is None or self._task.done():
            self._outcome = outcome = asyncio.get_running_loop().create_future()
            # It outlives the request that starts it, so it must not inherit that request's context.
            self._task = asyncio.create_task(self._run(), name="fogline", context=Context())
            self._task.add_done_callback(lambda _: _release_waiters(outcome))
        # Everyone waits for one attempt, and one who gives up does not cancel it.
        return await asyncio.shield(self._outcome)

    async def _run(self) -> None:
        log_label.set(self._settings.log_label)
        try:
            async with running(self._services, self._settings):
                self.is_running = True
                self._outcome.set_result(None)
                try:
                    await asyncio.Future()  # until the lifespan ends, or the event loop does
                finally:
                    self.is_running = False
        except Exception as error:
            if self._outcome.done():
                log.exception("Fogline did not stop cleanly")
                return
            if not self._lifespans:  # which raises it instead
                log.error("Fogline could not start: %s", error, exc_info=error)
            self._outcome.set_result(error)


def _release_waiters(outcome: asyncio.Future[Exception | None]) -> None:
    if not outcome.done():
        outcome.set_result(RuntimeError("Fogline was stopped while it was starting."))
