"""Runs the work that the clock triggers: settling expeditions and expiring contracts.

One item that fails does not hold up the others.
"""

import logging
from collections.abc import Callable
from itertools import compress
from typing import Any

from sqlalchemy import BigInteger, Select, bindparam, select

from fogline.auth.tokens import Requester
from fogline.commands.game import Command, CommandContext, Game
from fogline.commands.observe import expeditions
from fogline.commands.trade import contracts
from fogline.storage.db.database import Sql
from fogline.storage.db.engines import is_outage, lost_a_race
from fogline.storage.expeditions.claims import Claimant, is_set_aside
from fogline.views.context import ReadContext

log = logging.getLogger("fogline")


_NOW: Any = bindparam("now", type_=BigInteger)


class Job:
    """One kind of timed work: how to find the items that are due, and the command to run on each."""

    def __init__(self, due: Callable[[int], Select[str]], run: Command[[str], None]) -> None:
        self.due = due  # selects the ids that are due by a given time, in order
        self.run = run  # must do nothing if another worker has already handled the id
        self.claimant = Claimant(due(_NOW))


JOBS = (Job(expeditions.due, expeditions.settle), Job(contracts.lapsed, contracts.expire))
# Built once: an idle worker asks this several times a second, and building it costs more than running it.
_WHICH_ARE_DUE = select(*(job.due(_NOW).exists() for job in JOBS))


async def jobs_due(sql: Sql, now: int) -> list[Job]:
    return list(compress(JOBS, (await sql.rows(_WHICH_ARE_DUE, {"now": now}))[0]))


async def settle_everything(ctx: CommandContext) -> None:
    """Runs all due work in the caller's transaction. Call it before a change which that work must not see."""
    for job, id in await _due_items(ctx):
        await attempt(ctx, job.run, id)


async def catch_up(game: Game, requester: Requester) -> None:
    """Runs all due work after the clock has jumped.

    Each item has its own transaction, so that other writers can run in between.
    """
    for job, id in await _due_items(await game.read_context()):
        await game.run_command(requester, attempt, job.run, id)


async def stuck_expeditions(ctx: ReadContext) -> list[str]:
    """The ids of up to 100 due expeditions that failed to settle and were set aside."""
    due = expeditions.due(ctx.now)
    return [id for (id,) in await ctx.sql.rows(due.where(is_set_aside(due.selected_columns[0])).limit(100))]


async def end_expedition(ctx: CommandContext, expedition_id: str) -> None:
    """Forces an expedition to end: settles it if due, otherwise recalls it, and abandons it if that fails."""

    async def end(ctx: CommandContext, id: str) -> None:
        if not await expeditions.turn_back(ctx, id):
            await expeditions.settle(ctx, id)

    if not await attempt(ctx, end, expedition_id):
        await expeditions.abandon(ctx, expedition_id)


async def attempt(ctx: CommandContext, command: Command[[str], None], id: str) -> bool:
    """Runs a command in a savepoint. If it fails, rolls back only that command, logs it, and returns False.

    An outage or a transaction conflict is raised instead, since the stored data is not at fault.
    """

    try:
        await ctx.tx.write(lambda _: command(ctx, id))
    except Exception as error:
        ctx.tx.check()  # the error may be that of an earlier write, which was held back
        if is_outage(error) or lost_a_race(error):
            raise
        log.exception("Could not settle %s", id)
        return False
    return True


async def _due_items(ctx: ReadContext) -> list[tuple[Job, str]]:
    """Leaves out items that were set aside after failing. The settler retries those on its own schedule."""
    found = []
    for job in JOBS:
        due = job.due(ctx.now)
        found += [
            (job, id) for (id,) in await ctx.sql.rows(due.where(~is_set_aside(due.selected_columns[0])))
        ]
    return found
