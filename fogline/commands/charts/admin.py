"""The game master's commands for charts. `issue_chart` reads the truth, so it is defined in `observe`."""

from fogline.commands.charts.holding import destroy, hand_over
from fogline.commands.game import CommandContext
from fogline.commands.observe.issuing import issue_chart as issue_chart
from fogline.rules.charts.charts import Chart
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.charts.charts import charts


async def move_chart(ctx: CommandContext, chart_id: str, character_id: str) -> Chart:
    chart = await _held_by_anyone(ctx, chart_id)
    return await hand_over(ctx, chart, holder_id=(await ctx.character(character_id, "characterId")).id)


async def destroy_any_chart(ctx: CommandContext, chart_id: str) -> None:
    await destroy(ctx, await _held_by_anyone(ctx, chart_id))


async def _held_by_anyone(ctx: CommandContext, chart_id: str) -> Chart:
    chart = await charts.get(ctx.tx, chart_id)
    if chart and chart.archive_id:
        raise not_allowed("That chart is an archive's entry. Use `withdrawEntry`.", "chartId")
    if chart is None or chart.holder_id is None:
        raise not_found("chart", "chartId")
    return chart
