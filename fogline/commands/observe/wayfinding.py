"""Where a party really goes when navigation is on, and the fix that tells it roughly where it is."""

from fogline.commands.charts.holding import held
from fogline.commands.game import Act
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.expeditions import Expedition
from fogline.rules.expeditions.navigation import Course, Dice, Fix, fix_on, is_familiar, steer
from fogline.rules.hexes import Hex, distance
from fogline.rules.refusals import ErrorCode, Refusal, not_allowed
from fogline.storage.characters.characters import fixes
from fogline.storage.truth.land import load_secrets
from fogline.storage.truth.strayings import strayings, true_hexes
from fogline.views.map.maps import KnownMap


async def course_of(act: Act, leader: Character, expedition: Expedition) -> tuple[Hex, Course]:
    """The hex that the party really starts on, and its way from there."""
    if not act.world.navigation:
        return expedition.start, Course(expedition.path)
    size, lost = act.world.size, leader.lost_on is not None
    start = (await true_hexes(act.tx, [leader.id]))[leader.id] if lost else expedition.start
    patch = await KnownMap(act, leader.id).load(size.chunks_near(start, len(expedition.path)))
    towns = {town.hex for town in (await act.atlas()).towns}

    def familiar(hex: Hex) -> bool:
        return hex in towns or is_familiar(patch.tile(hex).record)

    dice = Dice((await load_secrets(act.tx)).salt, expedition.id)
    planned, chance = (expedition.start, *expedition.path), act.rules.navigation.veer_chance(leader)
    return start, steer(start, planned, familiar, lost, chance, dice, size)


async def take_fix(act: Act, chart_id: str) -> Fix:
    navigator, chart, rules = await act.actor(), await held(act, chart_id), act.rules.navigation
    if navigator.expedition_id:
        raise Refusal(ErrorCode.ALREADY_UNDERWAY, "You are on an expedition. Wait for it to end first.")
    if not (straying := await strayings.get(act.tx, navigator.id)):
        raise not_allowed("You know where you are, and need no fix.")
    aid = rules.best_aid(navigator, act.world.clear_sky, act.now)
    error = rules.error(navigator, chart.made_quality.precision, aid)
    hex = fix_on(straying, error, (await load_secrets(act.tx)).salt, act.world.size)
    # Judged by the fix and not by the true hex, or a handful of one-hex charts would find that exactly.
    if all(distance(hex, charted) > error for charted in chart.hexes):
        raise not_allowed("Nothing that you can see from here is on that chart.", "chartId")
    fix = Fix(id=navigator.id, chart_id=chart.id, hex=hex, error=error, aid=aid, taken_at=act.now)
    await fixes.remove(act.tx, fixes.c.id == navigator.id)
    await fixes.add(act.tx, fix)
    return fix


async def put_chart_away(act: Act, chart_id: str) -> None:
    if not await fixes.remove(act.tx, fixes.c.id == (await act.actor()).id, fixes.c.chart_id == chart_id):
        raise not_allowed("You have no fix that was taken with that chart.", "chartId")
