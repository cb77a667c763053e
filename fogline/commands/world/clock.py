"""Moving the clock on."""

from fogline.commands.game import Act, alone
from fogline.commands.world.events import MAX_MINUTES
from fogline.rules import checks
from fogline.rules.world.clock import MINUTE
from fogline.storage.world import world


@alone
async def advance_clock(act: Act, minutes: int) -> int:
    """Returns the new time. What has fallen due is left to `catch_up`, so that the lock is soon free."""
    checks.between(minutes, 0, MAX_MINUTES, "minutes")
    real_ms = world.real_ms()
    clock = (await world.present(act.tx)).clock.marked(real_ms, skip=minutes * MINUTE)
    await world.set_clock(act.tx, clock)
    return max(act.now, clock.now(real_ms))
