"""Enforces the limits on what a character may keep and do. A refusal also rolls back the count."""

from enum import Enum

from sqlalchemy import delete, select

from fogline.commands.game import CommandContext
from fogline.rules.refusals import not_allowed
from fogline.rules.world.clock import DAY
from fogline.storage.characters.tallies import Change, tallies, tally
from fogline.storage.guilds.guilds import archive_entries
from fogline.storage.world.world import real_ms


class Kept(Enum):
    """Limits on how many a character has at once.

    Each name matches a field of `Limits`, and is the stored key.
    """

    CHARTS = "A character keeps at most {:,} charts of their own making. Sell, give or destroy one first."
    CONTRACTS = "A character has at most {:,} contracts open. Cancel one, or wait for one to end."


class Daily(Enum):
    """Limits on how often a character acts in one real day. Each name matches a field of `DailyLimits`."""

    CHARTS = "makes at most {:,} charts"
    GRANTS = "shares charts at most {:,} times"
    PURCHASES = "buys at most {:,} charts"
    CONTRACTS_POSTED = "posts at most {:,} contracts"
    CONTRACTS_TAKEN = "takes at most {:,} contracts"
    GUILDS = "founds at most {:,} guilds"
    WORK_ORDERS = "posts at most {:,} work orders"
    EXPEDITIONS = "leads at most {:,} expeditions"


async def recount(ctx: CommandContext, character_id: str, what: Kept, change: int) -> None:
    """Adjusts a count without checking its limit."""
    await tally(ctx.tx, character_id, Change(what.name.lower(), change))


async def spend(ctx: CommandContext, character_id: str, *limits: Daily | Kept) -> None:
    """Counts one more against each limit, and refuses at the first that is passed."""
    # Days are real days, since the game's clock may be stopped for good, or run very fast.
    today = real_ms() // 1000 // DAY
    changes = [
        Change(f"daily {it.name.lower()}", 1, today) if isinstance(it, Daily) else Change(it.name.lower(), 1)
        for it in limits
    ]
    for what, total in zip(limits, await tally(ctx.tx, character_id, *changes), strict=True):
        if isinstance(what, Kept):
            if total > (most := getattr(ctx.rules.limits, what.name.lower())):
                raise not_allowed(what.value.format(most))
        elif total > (most := getattr(ctx.rules.limits.daily, what.name.lower())):
            raise not_allowed(
                f"A character {what.value.format(most)} in a day. Try again after midnight UTC, in real time."
            )


async def promise_chart(ctx: CommandContext, character_id: str) -> None:
    """Checks the chart limits now, for a chart that will be made later, when it is too late to refuse."""
    await spend(ctx, character_id, Daily.CHARTS, Kept.CHARTS)
    await recount(ctx, character_id, Kept.CHARTS, -1)


async def count_entry(ctx: CommandContext, character_id: str, guild_id: str) -> None:
    """Counts an archive submission.

    The limit is per contributor, so that one member cannot use up the others' room.
    """
    most = ctx.rules.limits.archive_entries
    (total,) = await tally(ctx.tx, character_id, Change(_entries(guild_id), 1))
    if total > most:
        raise not_allowed(
            f"A character submits at most {most:,} charts to one archive. "
            "Share this one with the guild, or submit it to another.",
            "guildId",
        )


async def forget_entries(ctx: CommandContext, guild_id: str) -> None:
    """Deletes every contributor's count of submissions to this guild's archive."""
    contributors = select(archive_entries.c.contributor_id).where(archive_entries.c.guild_id == guild_id)
    theirs = tallies.c.character_id.in_(contributors)
    await ctx.tx.run(delete(tallies).where(theirs, tallies.c.kind == _entries(guild_id)))


def _entries(guild_id: str) -> str:
    return f"entries {guild_id}"
