"""Everything that happens by itself when its time comes. One thing that fails holds up nothing else."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Select, bindparam, or_, select

from fogline.auth.tokens import Requester
from fogline.commands.game import Command, CommandContext, Game
from fogline.commands.observe import expeditions
from fogline.commands.trade import contracts
from fogline.storage.db.database import Sql, lost_a_race
from fogline.storage.db.engines import is_outage
from fogline.storage.expeditions.claims import is_set_aside
from fogline.views.context import ReadContext

log = logging.getLogger("fogline")


class Job(NamedTuple):
    due: Callable[[int], Select[str]]  # the ids that are due by a time, in order
    run: Command[[str], None]  # it does nothing if another worker has run it


JOBS = (Job(expeditions.due, expeditions.settle), Job(contracts.lapsed, contracts.expire))
# Built once: an idle worker asks this several times a second, and building it costs more than running it.
_NOW: Any = bindparam("now", type_=BigInteger)
_ANYTHING_DUE = select(or_(*(job.due(_NOW).exists() for job in JOBS)))


async def is_anything_due(sql: Sql, now: int) -> bool:
    return bool((await sql.rows(_ANYTHING_DUE, {"now": now}))[0][0])


async def settle_everything(ctx: CommandContext) -> None:
    """Within one transaction, before a change that what is due must not see."""
    for job, id in await _what_is_due(ctx):
        await attempt(ctx, job.run, id)


async def catch_up(game: Game, requester: Requester) -> None:
    """After the clock has jumped. With a transaction for each, other writers have their turns in between."""
    for job, id in await _what_is_due(await game.read_context()):
        await game.run_command(requester, attempt, job.run, id)


async def stuck_expeditions(ctx: ReadContext) -> list[str]:
    due = expeditions.due(ctx.now)
    return [id for (id,) in await ctx.sql.rows(due.where(is_set_aside(due.selected_columns[0])).limit(100))]


async def end_expedition(ctx: CommandContext, expedition_id: str) -> None:
    """The game master's way out: it is settled if due, and else recalled, or abandoned if that fails."""

    async def end(ctx: CommandContext, id: str) -> None:
        if not await expeditions.turn_back(ctx, id):
            await expeditions.settle(ctx, id)

    if not await attempt(ctx, end, expedition_id):
        await expeditions.abandon(ctx, expedition_id)


async def attempt(ctx: CommandContext, command: Command[[str], None], id: str) -> bool:
    """False if it fails on what is stored. It is then undone, and the rest of the transaction goes on."""

    try:
        await ctx.tx.write(lambda _: command(ctx, id))
    except Exception as error:
        if is_outage(error) or lost_a_race(error):
            raise
        log.exception("Could not settle %s", id)
        return False
    return True


async def _what_is_due(ctx: ReadContext) -> list[tuple[Job, str]]:
    """Without what has been set aside, which the settler tries again in its own time."""
    found = []
    for job in JOBS:
        due = job.due(ctx.now)
        found += [
            (job, id) for (id,) in await ctx.sql.rows(due.where(~is_set_aside(due.selected_columns[0])))
        ]
    return found
