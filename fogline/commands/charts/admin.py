"""Charts on the game's word. Issuing one looks at the land, so it is done in `observe`."""

from fogline.commands.charts.holding import destroy, hand_over
from fogline.commands.game import Act
from fogline.commands.observe.issuing import issue_chart as issue_chart
from fogline.rules.charts.charts import Chart
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.charts.charts import charts


async def move_chart(act: Act, chart_id: str, character_id: str) -> Chart:
    chart = await _in_hand(act, chart_id)
    return await hand_over(act, chart, holder_id=(await act.character(character_id, "characterId")).id)


async def destroy_any_chart(act: Act, chart_id: str) -> None:
    await destroy(act, await _in_hand(act, chart_id))


async def _in_hand(act: Act, chart_id: str) -> Chart:
    chart = await charts.get(act.tx, chart_id)
    if chart and chart.archive_id:
        raise not_allowed("That chart is an archive's entry. Use `withdrawEntry`.", "chartId")
    if chart is None or chart.holder_id is None:
        raise not_found("chart", "chartId")
    return chart
