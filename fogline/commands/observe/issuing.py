"""Charts that the game master issues. This is the only way that the truth reaches a chart directly."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from fogline.commands.charts.drawing import checked_design, forged, named
from fogline.commands.charts.holding import hand_over, make_chart
from fogline.commands.game import CommandContext
from fogline.commands.observe.looking import land_near, sight_at
from fogline.rules import checks
from fogline.rules.characters.characters import SkillBand
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts import drafting
from fogline.rules.charts.charts import Chart, ChartOrigin, Design
from fogline.rules.charts.forgery import Alteration
from fogline.rules.charts.names import Naming
from fogline.rules.map.records import EXPLORED
from fogline.rules.world.events import QUIET


async def issue_chart(
    ctx: CommandContext,
    character_id: str,
    design: Design,
    confidence: int,
    cartography: SkillBand,
    namings: Sequence[Naming] = (),
    alterations: Sequence[Alteration] = (),
) -> Chart:
    """Gives a character a new original chart of the true land, as if drawn with the skill `cartography`."""
    holder = await ctx.character(character_id, "characterId")
    checks.between(confidence, 0, 100, "confidence")
    writer = Literacy(holder.languages, boundless=True)
    design = checked_design(ctx, replace(holder, cartography=cartography), design, writer)
    land = await land_near(ctx, design.hexes, ctx.rules.roaming.reach)
    sight = await sight_at(ctx, ctx.now, {hex: land[hex] for hex in design.hexes})
    wild, skill, chart_hexes = sight.wild(land), ctx.rules.cartography[cartography], {}
    for hex in design.hexes:
        seen = sight.see(wild.at(hex, ctx.now), EXPLORED)
        assert seen.quality
        chart_hexes[hex] = drafting.ChartHex(seen, seen.quality, QUIET)
    claimed = {
        hex: it.with_quality(structs.replace(it.quality, confidence=confidence))
        for hex, it in (await forged(ctx, None, chart_hexes, alterations)).items()
    }
    chart_hexes = drafting.drawn(claimed, design.detail, skill, ctx.now, ctx.rules)
    design = named(ctx, design, namings, drafting.shown(chart_hexes, design, ctx.rules), writer)
    altered = [each.summary for each in alterations]
    chart = await make_chart(ctx, None, design, chart_hexes, ChartOrigin.ISSUED, 0, altered=altered)
    return await hand_over(ctx, chart, holder_id=holder.id)
