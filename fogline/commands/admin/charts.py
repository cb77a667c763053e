"""Charts on the game's word."""

from dataclasses import replace

from msgspec import structs

from fogline.commands.charts.drawing import checked_design
from fogline.commands.charts.holding import destroy, hand_over, make_chart
from fogline.commands.game import Act
from fogline.commands.observe.looking import sight_at
from fogline.rules import checks, drafting
from fogline.rules.characters import SkillBand
from fogline.rules.charts import Chart, ChartOrigin, Design
from fogline.rules.events import QUIET
from fogline.rules.records import EXPLORED
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.charts import charts
from fogline.storage.truth.land import load_land


async def issue_chart(
    act: Act, character_id: str, design: Design, confidence: int, cartography: SkillBand
) -> Chart:
    """A fresh original of the land as it is, as if drawn at that skill."""
    holder = await act.character(character_id, "characterId")
    checks.between(confidence, 0, 100, "confidence")
    design = checked_design(act, replace(holder, cartography=cartography), design)
    land = await load_land(act.tx, design.hexes)
    sight, skill, leaves = await sight_at(act, act.now, land), act.rules.cartography[cartography], {}
    for hex in design.hexes:
        seen = sight.see(land[hex], EXPLORED)
        assert seen.wear
        fresh = drafting.Leaf(seen, structs.replace(seen.wear, confidence=confidence), QUIET)
        leaves[hex] = drafting.drawn(fresh, design.detail, skill, act.now, act.rules)
    return await hand_over(
        act, await make_chart(act, None, design, leaves, ChartOrigin.ISSUED, 0), holder_id=holder.id
    )


async def move_chart(act: Act, chart_id: str, character_id: str) -> Chart:
    chart = await _in_hand(act, chart_id)
    return await hand_over(act, chart, holder_id=(await act.character(character_id, "characterId")).id)


async def destroy_any_chart(act: Act, chart_id: str) -> None:
    await destroy(act, await _in_hand(act, chart_id))


async def _in_hand(act: Act, chart_id: str) -> Chart:
    chart = await charts.get(act.tx, chart_id)
    if chart and chart.archive_id:
        raise not_allowed("That chart is an archive's entry, which nothing changes.", "chartId")
    if chart is None or chart.holder_id is None:
        raise not_found("chart", "chartId")
    return chart
