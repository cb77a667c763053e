"""Advancing the game clock."""

from fogline.commands.game import CommandContext, exclusive
from fogline.commands.world.events import MAX_MINUTES
from fogline.rules import checks
from fogline.rules.world.clock import MINUTE
from fogline.storage.world import world


@exclusive
async def advance_clock(ctx: CommandContext, minutes: int) -> int:
    """Returns the new time. Work that falls due is left for `due.catch_up`, to release the lock quickly."""
    checks.between(minutes, 0, MAX_MINUTES, "minutes")
    real_ms = world.real_ms()
    clock = (await world.world_state(ctx.tx)).clock.marked(real_ms, skip=minutes * MINUTE)
    await world.set_clock(ctx.tx, clock)
    return max(ctx.now, clock.now(real_ms))
