"""Reading charts."""

from strawberry import ID, Parent

from fogline import pacing
from fogline.auth.gates import CHART_HOLDER, CHART_MAKER, CHART_READER, SELF
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.rules.characters.characters import Character
from fogline.rules.charts.charts import Altered, Grant, is_poor_stock
from fogline.rules.charts.forgery import altered_at
from fogline.rules.charts.plans import Plan
from fogline.rules.expeditions.reports import KnownExpedition
from fogline.rules.map.drift import Quality
from fogline.rules.world.atlas import AtlasArea
from fogline.schema.characters import characters
from fogline.schema.charts import charts as types
from fogline.schema.expeditions import expeditions
from fogline.schema.shared import Connection, Query
from fogline.schema.weights import usual_length, whole_chart
from fogline.storage.db.repository import PageRequest
from fogline.views.charts import charts as views
from fogline.views.charts.charts import KnownChart
from fogline.views.charts.lineage import LineageStep
from fogline.views.charts.stacks import ChartStack, page_of_stacks
from fogline.views.charts.writing import DrawingOnChart, Note, drawings_on, notes_on
from fogline.views.costs import MERGE_POINTS, QUALITY_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.map.merges import MergeResult, consuming

READ = Scope.CHARTS_READ


@extends(
    Query, INHERITED, "A chart that the requester may read, or whose cover is on the market.", scope=READ
)
async def chart(info: Info, id: ID) -> KnownChart | None:
    return await info.context.load.chart.load(id)


@extends(characters.Character, SELF, "The charts that they hold, the latest made first.", scope=READ)
async def charts(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownChart] | None:
    page = await views.held_by(
        info.context.read_context, character.id, PageRequest.of(first, after, last, before)
    )
    return Connection(page=await info.context.load.charts_on(page))


@extends(
    characters.Character,
    SELF,
    "The same charts, with identical copies in one stack.",
    scope=READ,
    cost=Weight(points=300),
)
async def chart_stacks(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[ChartStack] | None:
    load, page_request = info.context.load, PageRequest.of(first, after, last, before).checked()
    page = page_of_stacks(await load.stacks.load(character.id), page_request)
    tops = await load.chart.load_many([stack[0].id for stack in page.items])
    return Connection(
        page=page.showing(
            [ChartStack.of(top, stack) if top else None for top, stack in zip(tops, page.items, strict=True)]
        )
    )


@extends(characters.Character, SELF, "Others' charts that a grant lets them read.", scope=READ)
async def shared_charts(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownChart] | None:
    page = await views.shared_with(
        info.context.read_context, character.id, PageRequest.of(first, after, last, before)
    )
    return Connection(page=await info.context.load.charts_on(page))


@extends(
    characters.Character,
    SELF,
    "The ROUTE_CHARTs that they hold or are granted, the latest made first, to draw on their map. "
    "`held` keeps only those that they hold, or if false, only the others. Anyone can grant them a chart.",
    scope=READ,
)
async def charted_routes(
    character: Parent[Character],
    info: Info,
    held: bool | None = None,
    first: int | None = 20,
    after: str | None = None,
) -> Connection[KnownChart] | None:
    page = await views.routes_of(info.context.read_context, character.id, held, PageRequest.of(first, after))
    return Connection(page=await info.context.load.charts_on(page))


@extends(
    expeditions.Expedition,
    INHERITED,
    "Made by auto-share, while the requester may see it.",
    scope=READ,
    name="chart",
)
async def shared_chart(known_expedition: Parent[KnownExpedition], info: Info) -> KnownChart | None:
    id = known_expedition.expedition.chart_id
    return await info.context.load.chart.load(id) if id else None


@extends(types.Chart, INHERITED, "Who made this very chart. Null for one that the game itself issued.")
async def creator(chart: Parent[KnownChart], info: Info) -> Character | None:
    return await info.context.load.character.load(chart.row.maker_id)


@extends(types.Chart, CHART_READER, "Who holds it. Null in an archive.")
async def holder(chart: Parent[KnownChart], info: Info) -> Character | None:
    return await info.context.load.character.load(chart.row.holder_id)


@extends(
    types.Chart,
    INHERITED,
    "The mean over its hexes, rounded down. A shopper sees that of the day of listing.",
    cost=whole_chart(QUALITY_POINTS, batched=True),
)
async def quality(chart: Parent[KnownChart], info: Info) -> Quality:
    if chart.cover:
        return chart.cover.quality
    return await info.context.load.chart_quality.load(chart.row.id)


@extends(
    types.Chart,
    INHERITED,
    "Whether it is too many generations on, or too far gone in freshness.",
    cost=whole_chart(QUALITY_POINTS, batched=True, free_with="quality"),
)
async def poor_trade_stock(chart: Parent[KnownChart], info: Info) -> bool:
    return is_poor_stock(chart.row.generation, await quality(chart, info), info.context.read_context.rules)


@extends(types.Chart, INHERITED, "The areas of the atlas that it covers part of, by name.")
async def areas(chart: Parent[KnownChart], info: Info) -> list[AtlasArea]:
    found = await info.context.load.area.load_many(chart.row.area_ids)
    return sorted(filter(None, found), key=lambda area: area.name)


@extends(types.Chart, CHART_READER, "In the order written.", scope=READ, cost=usual_length(50))
async def annotations(chart: Parent[KnownChart], info: Info) -> list[Note] | None:
    load, row = info.context.load, chart.row
    if chart.bare:
        return await load.notes.load(row.id)
    return notes_on(row.id, row.annotations, await load.literacy()) if row.annotations else []


@extends(types.Chart, CHART_READER, "In the order drawn.", scope=READ, cost=usual_length(50))
async def drawings(chart: Parent[KnownChart], info: Info) -> list[DrawingOnChart] | None:
    load, row = info.context.load, chart.row
    if chart.bare:
        return await load.drawings.load(row.id)
    return drawings_on(row.drawings, await load.literacy()) if row.drawings else []


@extends(
    types.Chart,
    CHART_READER,
    "Null too unless it is a chart of a place. Also needs CONTENT_READ.",
    scope=READ,
    scope_for=lambda _: Scope.CONTENT_READ,
    cost=Weight(points=50, batched=True),
)
async def plan(chart: Parent[KnownChart], info: Info) -> Plan | None:
    row = chart.row
    return await info.context.load.plan.load(row.id) if chart.bare and row.place_id else row.plan


@extends(types.Chart, CHART_READER, "What it records.", scope=READ)
def map(chart: Parent[KnownChart], info: Info) -> KnownMap | None:
    return info.context.map_of(chart.row.id)


@extends(
    types.Chart,
    INHERITED,
    "From the original to this chart. Through a merge, it follows the highest generation.",
)
async def lineage(chart: Parent[KnownChart], info: Info) -> list[LineageStep]:
    return await info.context.load.lineage.load(chart.row.id)


@extends(types.Chart, INHERITED, "The charts that it was made from: none for one drawn, several for a merge.")
async def sources(chart: Parent[KnownChart], info: Info) -> list[LineageStep]:
    return [step for step in await info.context.load.lineage_step.load_many(chart.row.sources) if step]


@extends(types.Chart, INHERITED, "Its descendants that the requester may see, the latest first.", scope=READ)
async def copies(
    chart: Parent[KnownChart],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownChart]:
    page = await views.descendants(
        *info.context.view, chart.row.id, PageRequest.of(first, after, last, before)
    )
    return Connection(page=await info.context.load.charts_on(page))


@extends(types.Chart, CHART_HOLDER, "The grants that stand.", scope=READ)
async def grants(
    chart: Parent[KnownChart], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[Grant] | None:
    return Connection(
        page=await views.grants_of(info.context.read_context, chart.row.id, PageRequest.of(first, after))
    )


@extends(types.Grant, INHERITED, "The audience, if it is one character.")
async def character(grant: Parent[Grant], info: Info) -> Character | None:
    return await info.context.load.character.load(grant.audience_id)


@extends(
    types.Chart,
    CHART_HOLDER,
    "What `consumeChart` would teach its holder now.",
    scope=Scope.MAP_READ,
    cost=whole_chart(MERGE_POINTS),
)
async def consume_preview(chart: Parent[KnownChart], info: Info) -> MergeResult | None:
    if not (chart.readable and (holder_id := chart.row.holder_id)):
        return None
    await pacing.paid_step(MERGE_POINTS * chart.hex_count)
    return (await consuming(info.context.map_of(holder_id), chart.row)).as_read(info.context.requester.depth)


@extends(
    types.Chart,
    CHART_MAKER,
    "What they left out or made up. A copy has none. Content needs CONTENT_READ.",
    scope=READ,
)
async def alterations(chart: Parent[KnownChart], info: Info) -> list[Altered] | None:
    return altered_at(
        await info.context.load.alterations.load(chart.row.id),
        info.context.requester.depth,
        info.context.game.rules.fields,
    )


@extends(
    types.LineageStep,
    CHART_MAKER,
    "What they left out or made up. Content needs CONTENT_READ.",
    scope=READ,
    name="alterations",
)
async def step_alterations(step: Parent[LineageStep], info: Info) -> list[Altered] | None:
    return altered_at(
        await info.context.load.alterations.load(step.id),
        info.context.requester.depth,
        info.context.game.rules.fields,
    )


@extends(types.LineageStep, INHERITED, "Who made it. Null for a chart that the game itself issued.")
async def maker(step: Parent[LineageStep], info: Info) -> Character | None:
    return await info.context.load.character.load(step.maker_id)


@extends(
    types.LineageStep,
    INHERITED,
    "Null unless the requester may see it in its own right.",
    scope=READ,
    name="chart",
)
async def step_chart(step: Parent[LineageStep], info: Info) -> KnownChart | None:
    return await info.context.load.chart.load(step.id)
