"""Raising a world event. No map is written, so the cost does not grow with the number of players."""

from collections.abc import Sequence

from fogline.commands.game import CommandContext, exclusive
from fogline.commands.world.tiles import Edit, edit_tiles
from fogline.rules import checks
from fogline.rules.hexes import Hex
from fogline.rules.refusals import invalid
from fogline.rules.world.clock import DAY, MINUTE
from fogline.rules.world.events import NO_MULTIPLIER, WorldEvent
from fogline.storage.ids import Kind, new_id
from fogline.storage.world import world
from fogline.storage.world.events import record_event
from fogline.worlds.draft import MAX_SIDE

MAX_MINUTES = 10 * 365 * DAY // MINUTE


@exclusive
async def raise_event(
    ctx: CommandContext,
    kind: str,
    center: Hex,
    radius: int,
    freshness_loss: int,
    *,
    drift_multiplier: float = 1,
    duration_minutes: int = 0,
    edits: Sequence[Edit] = (),
) -> WorldEvent:
    checks.between(radius, 0, 2 * MAX_SIDE, "radius")
    checks.between(freshness_loss, 0, 100, "freshnessLoss")
    checks.between(duration_minutes, 0, MAX_MINUTES, "durationMinutes")
    multiplier = checks.hundredths(drift_multiplier, 1, 100, "driftMultiplier")
    if multiplier != NO_MULTIPLIER and not duration_minutes:
        raise invalid(
            "A drift multiplier works while the event lasts, so give it a duration.", "durationMinutes"
        )
    ends_at = ctx.now + duration_minutes * MINUTE
    event = WorldEvent(
        id=new_id(Kind.EVENT),
        number=ctx.last_event + 1,
        kind=checks.word(kind, "kind"),
        center=checks.in_world(center, ctx.world.size, "center"),
        radius=radius,
        freshness_loss=freshness_loss,
        drift_multiplier=multiplier,
        raised_at=ctx.now,
        ends_at=ends_at,
        warns_until=max(ends_at, ctx.now + ctx.rules.drift.warning_days * DAY),
    )
    if edits:
        await edit_tiles(ctx, edits, "edits")
    await record_event(ctx.tx, event, ctx.world.size)
    # Save the time, so that a worker whose system clock is behind cannot date a later action before this
    # event.
    await world.set_clock(ctx.tx, (await world.world_state(ctx.tx)).clock.marked(world.real_ms()))
    return event
