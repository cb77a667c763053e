"""The background task that settles whatever falls due. Every worker runs one; a claim picks the winner."""

import asyncio
from itertools import count

from fogline.commands.due import what_is_due
from fogline.commands.game import THE_GAME, Game, NoWorld
from fogline.server import metrics
from fogline.server.errors import log
from fogline.server.idempotency import forget_old_receipts
from fogline.storage.engines import is_outage

PAUSE_SECONDS = 0.25
ROUNDS_A_MARK = 40


async def keep_settling(game: Game, stopping: asyncio.Event) -> None:
    for round in count(1):
        try:
            await settle_due(game)
            if round % ROUNDS_A_MARK == 0:
                await game.mark_clock()
                await forget_old_receipts(game)
        except NoWorld:
            pass
        except Exception as error:
            metrics.settler_faults.inc()
            if not is_outage(error):
                log.exception("Could not look for what is due; trying again")
        try:
            await asyncio.wait_for(stopping.wait(), PAUSE_SECONDS)
            return
        except TimeoutError:
            continue


async def settle_due(game: Game) -> None:
    for command, id in await what_is_due(await game.scene()):
        # A transaction each, so that one that fails holds up no other.
        try:
            await game.act(THE_GAME, command, id)
        except Exception as error:
            if is_outage(error):
                raise
            metrics.settler_faults.inc()
            log.exception("Could not settle %s", id)
