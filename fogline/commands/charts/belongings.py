"""The game master's commands for stealing a chart, and for handing charts down to a new character."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from fogline.commands.characters.admin import create_character
from fogline.commands.charts.holding import hand_over
from fogline.commands.game import CommandContext
from fogline.rules.characters.characters import Character
from fogline.rules.charts.belongings import check_family
from fogline.rules.charts.charts import Chart
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.charts.charts import charts
from fogline.storage.ids import random_below
from fogline.storage.trade.trade import listings
from fogline.storage.world.feed import FeedKind


async def steal_chart(
    ctx: CommandContext, thief_id: str, victim_id: str, chart_id: str | None = None
) -> Chart:
    """Without a `chart_id`, the thief takes one of the victim's at random."""
    thief, victim = await ctx.character(thief_id, "thiefId"), await ctx.character(victim_id, "victimId")
    if thief.id == victim.id:
        raise invalid("No one steals from themselves.", "victimId")
    theirs = charts.c.holder_id == victim.id
    if chart_id is None:
        held = await ctx.tx.rows(select(charts.c.id).where(theirs).order_by(charts.c.stamp))
        if not held:
            raise not_allowed(f"{victim.name} holds no chart.", "victimId")
        chart_id = held[random_below(len(held))][0]
    chart = await charts.first(ctx.tx, charts.c.id == chart_id, theirs)
    if chart is None:
        raise not_found("chart of the victim's", "chartId")
    ctx.record(FeedKind.CHART_STOLEN, chartId=chart.id, thiefId=thief.id, victimId=victim.id)
    return await hand_over(ctx, chart, holder_id=thief.id)


async def create_with_family(
    ctx: CommandContext, /, parent_ids: Sequence[str], care_package: Sequence[str], **traits: Any
) -> tuple[Character, str]:
    """Creates a character, and gives them the parents' charts in `care_package`.

    `traits` are passed to `create_character`.
    """
    check_family(parent_ids, care_package, ctx.rules)
    for index, id in enumerate(parent_ids):
        await ctx.character(id, "parentIds", str(index))
    character, token = await create_character(ctx, **traits)
    for index, id in enumerate(care_package):
        chart = await charts.first(ctx.tx, charts.c.id == id, charts.c.holder_id.in_(parent_ids))
        if chart is None:
            raise not_found("chart of a parent's", "carePackage", index)
        if await listings.count(ctx.tx, listings.c.chart_id == id):
            raise not_allowed("That chart is on the market. Delist it first.", "carePackage", index)
        await hand_over(ctx, chart, holder_id=character.id)
    if parent_ids:
        family = {"parentIds": list(dict.fromkeys(parent_ids)), "chartIds": list(care_package)}
        ctx.record(FeedKind.CARE_PACKAGE_GIVEN, characterId=character.id, **family)
    return character, token
