"""A chart's life as an object: it is made, it has one holder at a time, and it is destroyed."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace

from fogline.auth.scopes import Scope
from fogline.commands import limits
from fogline.commands.game import CommandContext
from fogline.commands.limits import Daily, Kept
from fogline.commands.map.memories import learn, write_new
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.charts.belongings import likeness
from fogline.rules.charts.charts import Altered, Chart, ChartOrigin, Design
from fogline.rules.charts.drafting import ChartHex, detail_of, mean_quality, on_paper
from fogline.rules.charts.names import Voter, carried
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import MergeKind
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters.characters import fixes
from fogline.storage.charts.charts import ERASED, add_chart, chart_id_rows, charts, grants
from fogline.storage.charts.names import index_chart_names, voter_for
from fogline.storage.db.repository import Where
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import erase_map
from fogline.storage.trade.trade import listings
from fogline.storage.world.feed import FeedKind
from fogline.views.characters.contact import are_in_touch
from fogline.views.charts.charts import chart_hexes as chart_hexes_on
from fogline.views.charts.charts import known_charts
from fogline.views.map.maps import KnownMap
from fogline.views.map.merges import consuming


async def held(ctx: CommandContext, chart_id: str, *field: str | int, unlisted: bool = False) -> Chart:
    """Loads a chart that the actor holds, or refuses. With `unlisted`, also refuses one that is for sale."""
    field, chart = field or ("chartId",), await charts.get(ctx.tx, chart_id)
    if chart is None or chart.holder_id is None or chart.holder_id != ctx.requester.character_id:
        if await known_charts(ctx, ctx.requester, [chart_id]):
            raise not_allowed("Only a chart's holder can do this.", *field)
        raise not_found("chart", *field)
    if unlisted and await listings.count(ctx.tx, chart_id=chart.id):
        raise not_allowed("That chart is on the market. Delist it first.", *field)
    return chart


async def held_to_send(
    ctx: CommandContext, chart_id: str, *field: str | int, unlisted: bool = False
) -> Chart:
    """Like `held`, for a chart that someone else will read.

    A key may not send what it could not read itself.
    """
    ctx.requester.require(Scope.CHARTS_READ, Scope.MAP_READ)
    chart = await held(ctx, chart_id, *field, unlisted=unlisted)
    # Check each hex, not the chart's `detail`: a merged sheet is TERRAIN_ONLY if even one hex is.
    if not ctx.requester.has(Scope.CONTENT_READ) and (
        chart.plan or any(it.record.holds_content for it in (await chart_hexes_on(ctx, chart)).values())
    ):
        ctx.requester.require(Scope.CONTENT_READ, what="Passing on a chart that holds content")
    return chart


async def make_chart(
    ctx: CommandContext,
    maker_id: str | None,
    design: Design,
    chart_hexes: Mapping[Hex, ChartHex],
    origin: ChartOrigin,
    generation: int,
    sources: Sequence[Chart] = (),
    altered: Sequence[Altered] = (),
    promised: bool = False,
    kept: bool = True,
) -> Chart:
    """Creates a chart. Every chart is made here, which ensures that none shows more than its scale allows.

    A `promised` chart was checked against the maker's limits earlier, so they are not checked again.
    `kept=False` means that the chart is about to leave its maker, so it does not count among the charts that
    they keep.
    """
    parent = max(sources, key=lambda source: (source.generation, source.depth), default=None)
    depth = parent.depth + 1 if parent else 0
    if depth >= (most := ctx.rules.limits.lineage):
        raise not_allowed(f"A lineage holds at most {most:,} charts. Draw a new one, or use an earlier one.")
    if maker_id and promised:
        await limits.recount(ctx, maker_id, Kept.CHARTS, 1)
    elif maker_id:
        await limits.spend(ctx, maker_id, Daily.CHARTS, *([Kept.CHARTS] if kept else []))
    records = {
        hex: on_paper(chart_hex.record, design.scale, ctx.rules) for hex, chart_hex in chart_hexes.items()
    }
    chart_hexes = {hex: ChartHex(records[hex], it.quality, it.history) for hex, it in chart_hexes.items()}
    design = replace(design, detail=detail_of(chart_hexes.values()), names=carried(design.names, records))
    areas = {chart_hex.record.survey.area_id for chart_hex in chart_hexes.values() if chart_hex.record.survey}
    chart = Chart(
        **{each.name: getattr(design, each.name) for each in fields(Design)},
        id=new_id(Kind.CHART),
        holder_id=maker_id,
        archive_id=None,
        maker_id=maker_id,
        origin=origin,
        generation=generation,
        made_at=ctx.now,
        made_quality=mean_quality(
            ((chart_hex.quality, chart_hex.history) for chart_hex in chart_hexes.values()), ctx.now
        ),
        area_ids=tuple(sorted(area for area in areas if area is not None)),
        depth=depth,
        with_maker=kept and maker_id is not None,
        sources=tuple(source.id for source in sources),
        alterations=tuple(altered),
    )
    chart = replace(chart, likeness=likeness(chart, chart_hexes))
    await add_chart(ctx.tx, chart, parent.id if parent else None)
    await index_chart_names(ctx.tx, chart.id, Voter(maker_id) if maker_id else None, chart.names)
    ctx.record(
        FeedKind.CHART_MADE, chartId=chart.id, makerId=maker_id, origin=origin.name, sourceIds=chart.sources
    )
    await write_new(ctx, chart.id, records)
    return chart


async def hand_over(
    ctx: CommandContext,
    chart: Chart,
    *,
    holder_id: str | None = None,
    archive_id: str | None = None,
    voter: Voter | None = None,
) -> Chart:
    """Changes a chart's holder, and ends its listing, grants and fixes. Every transfer comes through here.

    The names on the chart are votes for common names. They count for `voter` if one is given, and otherwise
    for the new holder, or in an archive for the contributor.
    """
    for ties in listings, grants, fixes:
        await ties.discard(ctx.tx, chart_id=chart.id)
    ctx.tx.notify(chart.id)
    if chart.with_maker and chart.maker_id:
        await limits.recount(ctx, chart.maker_id, Kept.CHARTS, -1)
    if receiver := holder_id or archive_id:
        ctx.record(FeedKind.CHART_MOVED, chartId=chart.id, fromId=chart.holder_id, toId=receiver)
    if voter is None and (character_id := chart.holder_id if archive_id else holder_id):
        voter = Voter(character_id)
    await index_chart_names(ctx.tx, chart.id, voter, chart.names)
    return await charts.save(
        ctx.tx, replace(chart, holder_id=holder_id, archive_id=archive_id, with_maker=False)
    )


async def destroy(ctx: CommandContext, chart: Chart) -> None:
    """Erases a chart's hexes and writing. Its row stays, with no holder, for other charts' lineage."""
    await index_chart_names(ctx.tx, chart.id, None, chart.names)
    await hand_over(ctx, replace(chart, **ERASED))
    await erase_map(ctx.tx, chart.id)
    ctx.record(FeedKind.CHART_DESTROYED, chartId=chart.id, holderId=chart.holder_id)


async def destroy_all(ctx: CommandContext, where: Where) -> None:
    """Loads and destroys the charts one at a time, since there may be thousands, each with a lot of text."""
    for each in await chart_id_rows.all(ctx.tx, where):
        if chart := await charts.get(ctx.tx, each.id):
            await destroy(ctx, chart)


async def destroy_chart(ctx: CommandContext, chart_id: str) -> None:
    # Destroying a listed chart ends its listing, which needs the TRADE scope.
    await destroy(ctx, await held(ctx, chart_id, unlisted=not ctx.requester.has(Scope.TRADE)))


async def give_chart(ctx: CommandContext, chart_id: str, character_id: str) -> None:
    chart = await held_to_send(ctx, chart_id, unlisted=True)
    receiver = await ctx.character(character_id, "characterId")
    if receiver.id == chart.holder_id:
        raise invalid("You hold that chart already.", "characterId")
    # A gift needs no consent. So the chart's names count as the receiver's vote only if the two are in touch,
    # or a player could win a common name by sending charts to many strangers.
    giver = await ctx.actor()
    if chart.names and await are_in_touch(ctx, ctx.requester, giver, receiver):
        voter = Voter(receiver.id, chosen=False)
    else:
        voter = await voter_for(ctx.tx, chart.id) or Voter(giver.id, chosen=False)
    await ctx.tell((receiver.id, News(ActivityKind.CHART_RECEIVED, chart.id, giver.id, title_of=chart.id)))
    await hand_over(ctx, chart, holder_id=receiver.id, voter=voter)


async def consume_chart(ctx: CommandContext, chart_id: str) -> dict[str, int]:
    reader = await ctx.actor()
    chart = await held(ctx, chart_id, unlisted=True)
    merged = await consuming(KnownMap(ctx, reader.id), chart)
    await learn(ctx, reader.id, merged, MergeKind.CONSUMED, chart.title)
    await destroy(ctx, chart)
    return merged.as_read(ctx.requester.depth).counts
