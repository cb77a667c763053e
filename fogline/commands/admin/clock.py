"""Moving the clock on."""

from dataclasses import replace

from fogline.commands.admin.events import MAX_MINUTES
from fogline.commands.due import settle_everything
from fogline.commands.game import Act, alone
from fogline.rules import checks
from fogline.rules.clock import MINUTE
from fogline.storage import world


@alone
async def advance_clock(act: Act, minutes: int) -> int:
    """Returns the new time, with everything that fell due settled."""
    checks.between(minutes, 0, MAX_MINUTES, "minutes")
    real_ms = world.real_ms()
    clock = (await world.present(act.tx)).clock.marked(real_ms, skip=minutes * MINUTE)
    await world.set_clock(act.tx, clock)
    later = replace(act, now=max(act.now, clock.now(real_ms)))
    await settle_everything(later)
    return later.now
