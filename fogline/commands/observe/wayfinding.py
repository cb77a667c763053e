"""Where a party really goes when navigation is on, and the fix that tells it roughly where it is."""

from fogline.commands.charts.holding import held
from fogline.commands.game import CommandContext
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition
from fogline.rules.expeditions.navigation import Fix, TruePath, fix_on, is_familiar, steer
from fogline.rules.hexes import Hex, distance
from fogline.rules.refusals import ErrorCode, Refusal, not_allowed
from fogline.rules.world.dice import Dice
from fogline.storage.characters.characters import fixes
from fogline.storage.truth.land import load_secrets
from fogline.storage.truth.strayings import strayings, true_hexes
from fogline.views.map.maps import KnownMap


async def true_path_of(
    ctx: CommandContext, leader: Character, expedition: Expedition
) -> tuple[Hex, TruePath]:
    """Returns the hex that the party really starts on, and the path that it really takes from there."""
    if not ctx.world.navigation:
        return expedition.start, TruePath(expedition.path)
    size, lost = ctx.world.size, leader.lost_on is not None
    start = (await true_hexes(ctx.tx, [leader.id]))[leader.id] if lost else expedition.start
    loaded = await KnownMap(ctx, leader.id).load(size.chunks_near(start, len(expedition.path)))
    towns = {town.hex for town in (await ctx.atlas()).towns}

    def familiar(hex: Hex) -> bool:
        return hex in towns or is_familiar(loaded.tile(hex).record)

    dice = Dice((await load_secrets(ctx.tx)).salt, expedition.id)
    planned, chance = (expedition.start, *expedition.path), ctx.rules.navigation.veer_chance(leader)
    return start, steer(start, planned, familiar, lost, chance, dice, size)


async def take_fix(ctx: CommandContext, chart_id: str) -> Fix:
    """Estimates a lost character's position, with the help of a chart that they hold."""
    navigator, chart, rules = await ctx.actor(), await held(ctx, chart_id), ctx.rules.navigation
    if navigator.expedition_id:
        raise Refusal(ErrorCode.ALREADY_UNDERWAY, "You are on an expedition. Wait for it to end first.")
    if not (straying := await strayings.get(ctx.tx, navigator.id)):
        raise not_allowed("You know where you are, and need no fix.")
    aid = rules.best_aid(navigator, ctx.world.clear_sky, ctx.now)
    error = rules.error(navigator, chart.made_quality.precision, aid)
    hex = fix_on(straying, error, (await load_secrets(ctx.tx)).salt, ctx.world.size)
    # The chart is compared with the estimate, not the true hex. Otherwise a player could find their exact
    # position by seeing which of a few one-hex charts are refused.
    if all(distance(hex, charted) > error for charted in chart.hexes):
        raise not_allowed("Nothing that you can see from here is on that chart.", "chartId")
    fix = Fix(id=navigator.id, chart_id=chart.id, hex=hex, error=error, aid=aid, taken_at=ctx.now)
    await fixes.remove(ctx.tx, fixes.c.id == navigator.id)
    await fixes.add(ctx.tx, fix)
    return fix


async def put_chart_away(ctx: CommandContext, chart_id: str) -> None:
    """Discards the fix that the character took with this chart."""
    if not await fixes.remove(ctx.tx, fixes.c.id == (await ctx.actor()).id, fixes.c.chart_id == chart_id):
        raise not_allowed("You have no fix that was taken with that chart.", "chartId")
