"""The mutations on charts."""

from typing import Any

from fogline import pacing
from fogline.auth.scopes import Scope
from fogline.commands.charts import copying, drawing, holding, plans, sharing
from fogline.gates import AlsoNeeds
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema.charts import mutations as types
from fogline.schema.charts.drawings import as_drawings
from fogline.schema.charts.forgery import as_alterations
from fogline.schema.charts.mutations import as_annotations, as_design
from fogline.schema.charts.names import as_namings
from fogline.schema.charts.plans import ChartPlaceInput, ChartPlacePayload
from fogline.schema.shared import arguments
from fogline.views.costs import MERGE_POINTS

WRITE = Scope.CHARTS_WRITE


@mutation(
    WRITE, "Draws a chart. Its hexes become CHARTED on the maker's map.", also=[Scope.MAP_READ], points=700
)
async def create_chart(info: Info, input: types.CreateChartInput) -> types.CreateChartPayload:
    chart = await info.context.run_for_chart(
        drawing.create_chart,
        as_design(input),
        as_namings(input.names),
        as_alterations(input.alterations, info.context.game.rules.fields),
    )
    return types.CreateChartPayload(chart=chart)


@mutation(
    WRITE,
    "Draws a chart of a place, with what the character can see of it now.",
    also=[Scope.MAP_READ, Scope.CONTENT_READ],
    points=900,
)
async def chart_place(info: Info, input: ChartPlaceInput) -> ChartPlacePayload:
    alterations = input.alterations.as_alterations() if input.alterations else None
    chart = await info.context.run_for_chart(
        plans.chart_place, input.place_id, input.title, as_drawings(input.drawings), alterations
    )
    return ChartPlacePayload(chart=chart)


@mutation(
    WRITE,
    "Changes a chart's title, annotations, names or drawings.",
    checks=[
        AlsoNeeds(Scope.CHARTS_READ, "input.drawings"),
        AlsoNeeds(Scope.CHARTS_READ, "input.annotations"),
        AlsoNeeds(Scope.CHARTS_READ, "input.names"),
        AlsoNeeds(Scope.MAP_READ, "input.names"),
    ],
    shows=Scope.CHARTS_READ,
)
async def edit_chart(info: Info, input: types.EditChartInput) -> types.EditChartPayload:
    annotations = None if input.annotations is None else as_annotations(input.annotations)
    names = None if input.names is None else as_namings(input.names)
    drawings = None if input.drawings is None else as_drawings(input.drawings)
    chart = await info.context.run_for_chart(
        drawing.edit_chart, input.chart_id, input.title, annotations, names, drawings
    )
    return types.EditChartPayload(chart=chart)


@mutation(
    WRITE, "Copies a chart, with the losses of the copier's skill.", shows=Scope.CHARTS_READ, points=600
)
async def copy_chart(info: Info, input: types.CopyChartInput) -> types.CopyChartPayload:
    return types.CopyChartPayload(chart=await info.context.run_for_chart(copying.copy_chart, input.chart_id))


@mutation(
    WRITE,
    "Makes one sheet of several charts, and destroys them. It takes their highest generation.",
    also=[Scope.CHARTS_READ, Scope.MAP_READ],
    points=900,
)
async def merge_charts(info: Info, input: types.MergeChartsInput) -> types.MergeChartsPayload:
    context, ids = info.context, input.chart_ids
    chart = await context.prepared(
        lambda ctx, _: copying.prepare_merge(ctx, context.requester, ids),
        lambda sheet: context.run_for_chart(copying.merge_charts, ids, input.title, input.scale, sheet),
    )
    return types.MergeChartsPayload(chart=chart)


@mutation(
    WRITE,
    "Draws a new original over an old chart's hexes. Its lineage names the old one.",
    also=[Scope.CHARTS_READ, Scope.MAP_READ],
    points=800,
)
async def reverify_chart(info: Info, input: types.ReverifyChartInput) -> types.ReverifyChartPayload:
    return types.ReverifyChartPayload(
        chart=await info.context.run_for_chart(drawing.reverify_chart, input.chart_id)
    )


@mutation(
    WRITE,
    "Learns a chart, and destroys it. `Chart.consumePreview` tells the result beforehand.",
    also=[Scope.CHARTS_READ],
    shows=Scope.MAP_READ,
    points=700,
)
async def consume_chart(info: Info, input: types.ConsumeChartInput) -> types.ConsumeChartPayload:
    counts: dict[str, Any] = await info.context.run_command(holding.consume_chart, input.chart_id)
    await pacing.paid_step(MERGE_POINTS * sum(counts.values()))
    return types.ConsumeChartPayload(**counts)


@mutation(
    WRITE,
    "Hands a chart to another character, which ends its grants.",
    also=[Scope.CHARTS_READ, Scope.MAP_READ],
    points=500,
)
async def give_chart(info: Info, input: types.GiveChartInput) -> types.GiveChartPayload:
    await info.context.run_command(holding.give_chart, input.chart_id, input.character_id)
    return types.GiveChartPayload(chart_id=input.chart_id)


@mutation(
    WRITE,
    "Lets an audience read a chart.",
    also=[Scope.CHARTS_READ, Scope.MAP_READ],
    checks=[
        AlsoNeeds(scope, "input.scope", audience.name)
        for audience, scopes in sharing.SCOPES_TO_GRANT.items()
        for scope in scopes
    ],
)
async def share_chart(info: Info, input: types.ShareChartInput) -> types.ShareChartPayload:
    return types.ShareChartPayload(
        grant=await info.context.run_command(sharing.share_chart, **arguments(input))
    )


@mutation(WRITE, "Ends a grant, from the next request on.")
async def revoke_grant(info: Info, input: types.RevokeGrantInput) -> types.RevokeGrantPayload:
    await info.context.run_command(sharing.revoke_grant, input.grant_id)
    return types.RevokeGrantPayload(grant_id=input.grant_id)
