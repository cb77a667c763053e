"""The background task that settles whatever falls due. Every worker runs one, and each claims a batch."""

import asyncio
import logging
from itertools import count

from fogline.commands.due import JOBS, Job, jobs_due
from fogline.commands.game import Game, NoWorld, Superseded
from fogline.server.observability.metrics import metrics_of
from fogline.server.operations.idempotency import forget_old_receipts
from fogline.storage.db.database import LostRace
from fogline.storage.db.engines import is_outage
from fogline.storage.expeditions import claims

PAUSE_SECONDS = 0.25
ROUNDS_PER_CLEANUP = 40

log = logging.getLogger("fogline")


async def keep_settling(game: Game, stopping: asyncio.Event) -> None:
    for round in count(1):
        try:
            await settle_due(game)
            if round % ROUNDS_PER_CLEANUP == 0:
                await game.mark_clock()
                await count_set_aside(game)
                await forget_old_receipts(game)
        except (NoWorld, Superseded, LostRace):
            pass
        except Exception as error:
            metrics_of(game).settler_faults.inc()
            if not is_outage(error):
                log.exception("Could not look for what is due; trying again")
        try:
            await asyncio.wait_for(stopping.wait(), PAUSE_SECONDS)
            return
        except TimeoutError:
            continue


async def settle_due(game: Game) -> None:
    now = (await game.read_context()).now
    for job in await jobs_due(game.database, now):
        may_be_more = True
        while may_be_more:
            batch = await job.claimant.claim(game.database, now)
            raced = [id for id, failures in batch.items() if not await _run(game, job, id, failures)]
            await claims.release(game.database, raced)  # so that they are tried again at once
            may_be_more = bool(raced) or len(batch) == claims.BATCH


async def count_set_aside(game: Game) -> None:
    """Drops stale claims, and updates the gauge of items that are waiting for a retry after failing."""
    now = (await game.read_context()).now
    metrics_of(game).set_aside.set(await claims.tidy(game.database, *(job.due(now) for job in JOBS)))


async def _run(game: Game, job: Job, id: str, failures: int) -> bool:
    """Settles one item in its own transaction, so that its failure blocks no other item.

    Returns False if it lost a race. If it fails, it is set aside for a later retry.
    """
    try:
        await game.run_in_background(job.run, id)
    except LostRace:
        return False
    except Exception as error:
        if is_outage(error):
            raise
        metrics_of(game).settler_faults.inc()
        log.error("Could not settle %s; it is set aside (try %d)", id, failures + 1, exc_info=not failures)
        await claims.back_off(game.database, id, failures + 1)
        await count_set_aside(game)
    return True
