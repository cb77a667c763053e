"""A chart's life as an object: it is made, it has one holder at a time, and it is destroyed."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace

from fogline.auth.scopes import Scope
from fogline.commands import limits as allowances
from fogline.commands.game import Act
from fogline.commands.limits import Daily, Kept
from fogline.commands.map.memories import learn, rewrite
from fogline.rules.charts.belongings import likeness
from fogline.rules.charts.charts import Chart, ChartOrigin, Design
from fogline.rules.charts.drafting import Leaf, detail_of, mean_quality, on_paper
from fogline.rules.charts.forgery import Alteration
from fogline.rules.charts.names import Voter, carried
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import MergeKind
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters.characters import fixes
from fogline.storage.charts.charts import add_chart, chart_keys, charts, grants
from fogline.storage.charts.names import file_names, voter_for
from fogline.storage.db.repository import Where
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import erase_map
from fogline.storage.trade.trade import listings
from fogline.storage.world.feed import FeedKind
from fogline.views.characters.contact import are_in_touch
from fogline.views.charts.charts import known_charts
from fogline.views.charts.charts import leaves as leaves_on
from fogline.views.map.maps import KnownMap
from fogline.views.map.merges import consuming


async def held(act: Act, chart_id: str, *field: str | int, unlisted: bool = False) -> Chart:
    """A chart in the actor's own hands."""
    field, chart = field or ("chartId",), await charts.get(act.tx, chart_id)
    if chart is None or chart.holder_id is None or chart.holder_id != act.requester.character_id:
        if await known_charts(act, act.requester, [chart_id]):
            raise not_allowed("Only a chart's holder can do this.", *field)
        raise not_found("chart", *field)
    if unlisted and await listings.count(act.tx, listings.c.chart_id == chart.id):
        raise not_allowed("That chart is on the market. Delist it first.", *field)
    return chart


async def held_to_send(act: Act, chart_id: str, *field: str | int, unlisted: bool = False) -> Chart:
    """A held chart that someone else is to read. A key cannot send what it could not read itself."""
    act.requester.require(Scope.CHARTS_READ, Scope.MAP_READ)
    chart = await held(act, chart_id, *field, unlisted=unlisted)
    # Not by its `detail`: a merged sheet says TERRAIN_ONLY if a single hex is.
    if not act.requester.has(Scope.CONTENT_READ) and any(
        leaf.record.holds_content for leaf in (await leaves_on(act, chart)).values()
    ):
        act.requester.require(Scope.CONTENT_READ, what="Passing on a chart that holds content")
    return chart


async def make_chart(
    act: Act,
    maker_id: str | None,
    design: Design,
    leaves: Mapping[Hex, Leaf],
    origin: ChartOrigin,
    generation: int,
    sources: Sequence[Chart] = (),
    alterations: Sequence[Alteration] = (),
    promised: bool = False,
    kept: bool = True,
) -> Chart:
    """Every chart is made here, and so shows no more than its scale allows.

    No limit refuses one that was `promised`. One that is not `kept` is about to leave its maker's hands.
    """
    parent = max(sources, key=lambda source: (source.generation, source.depth), default=None)
    depth = parent.depth + 1 if parent else 0
    if depth >= (most := act.rules.limits.lineage):
        raise not_allowed(f"A lineage holds at most {most:,} charts. Draw a new one, or use an earlier one.")
    if maker_id and promised:
        await allowances.recount(act, maker_id, Kept.CHARTS, 1)
    elif maker_id:
        await allowances.spend(act, maker_id, Daily.CHARTS)
        if kept:
            await allowances.keep(act, maker_id, Kept.CHARTS)
    records = {hex: on_paper(leaf.record, design.scale, act.rules) for hex, leaf in leaves.items()}
    leaves = {hex: leaf._replace(record=records[hex]) for hex, leaf in leaves.items()}
    design = replace(design, detail=detail_of(leaves.values()), names=carried(design.names, records))
    areas = {leaf.record.survey.area_id for leaf in leaves.values() if leaf.record.survey}
    chart = Chart(
        **{each.name: getattr(design, each.name) for each in fields(Design)},
        id=new_id(Kind.CHART),
        holder_id=maker_id,
        archive_id=None,
        maker_id=maker_id,
        origin=origin,
        generation=generation,
        made_at=act.now,
        made_quality=mean_quality(((leaf.wear, leaf.history) for leaf in leaves.values()), act.now),
        area_ids=tuple(sorted(area for area in areas if area is not None)),
        depth=depth,
        with_maker=kept and maker_id is not None,
        sources=tuple(source.id for source in sources),
        alterations=tuple(each.summary for each in alterations),
    )
    chart = replace(chart, likeness=likeness(chart, leaves))
    await add_chart(act.tx, chart, parent.id if parent else None)
    await file_names(act.tx, chart.id, Voter(maker_id) if maker_id else None, chart.names)
    act.record(
        FeedKind.CHART_MADE, chartId=chart.id, makerId=maker_id, origin=origin.name, sourceIds=chart.sources
    )
    blank = await KnownMap(act, chart.id).around(leaves)
    await rewrite(act, chart.id, blank, records)
    return chart


async def hand_over(
    act: Act,
    chart: Chart,
    *,
    holder_id: str | None = None,
    archive_id: str | None = None,
    voter: Voter | None = None,
) -> Chart:
    """Every change of holder comes through here, and ends the chart's listing and its grants.

    Unless a `voter` is given, its names count for its new holder, or in an archive for its contributor.
    """
    await listings.remove(act.tx, listings.c.chart_id == chart.id)
    await grants.remove(act.tx, grants.c.chart_id == chart.id)
    await fixes.remove(act.tx, fixes.c.chart_id == chart.id)
    act.tx.notify(chart.id)
    if chart.with_maker and chart.maker_id:
        await allowances.recount(act, chart.maker_id, Kept.CHARTS, -1)
    if receiver := holder_id or archive_id:
        act.record(FeedKind.CHART_MOVED, chartId=chart.id, fromId=chart.holder_id, toId=receiver)
    if voter is None and (character_id := chart.holder_id if archive_id else holder_id):
        voter = Voter(character_id)
    await file_names(act.tx, chart.id, voter, chart.names)
    return await charts.save(
        act.tx, replace(chart, holder_id=holder_id, archive_id=archive_id, with_maker=False)
    )


async def destroy(act: Act, chart: Chart) -> None:
    await file_names(act.tx, chart.id, None, chart.names)
    await hand_over(act, replace(chart, hexes=(), annotations=(), names=()))
    await erase_map(act.tx, chart.id)
    act.record(FeedKind.CHART_DESTROYED, chartId=chart.id, holderId=chart.holder_id)


async def destroy_all(act: Act, where: Where) -> None:
    """One at a time, since there may be thousands, each full of writing."""
    for each in await chart_keys.all(act.tx, where):
        if chart := await charts.get(act.tx, each.id):
            await destroy(act, chart)


async def destroy_chart(act: Act, chart_id: str) -> None:
    # Ending a listing is for a key that may trade.
    await destroy(act, await held(act, chart_id, unlisted=not act.requester.has(Scope.TRADE)))


async def give_chart(act: Act, chart_id: str, character_id: str) -> None:
    chart = await held_to_send(act, chart_id, unlisted=True)
    receiver = await act.character(character_id, "characterId")
    if receiver.id == chart.holder_id:
        raise invalid("You hold that chart already.", "characterId")
    # A gift needs no consent, so one sent to strangers far and wide must not win their votes.
    giver = await act.actor()
    if chart.names and await are_in_touch(act, act.requester, giver, receiver):
        voter = Voter(receiver.id, chosen=False)
    else:
        voter = await voter_for(act.tx, chart.id) or Voter(giver.id, chosen=False)
    await hand_over(act, chart, holder_id=receiver.id, voter=voter)


async def consume_chart(act: Act, chart_id: str) -> dict[str, int]:
    reader = await act.actor()
    chart = await held(act, chart_id, unlisted=True)
    lesson = await consuming(KnownMap(act, reader.id), chart)
    await learn(act, reader.id, lesson, MergeKind.CONSUMED, chart.title)
    await destroy(act, chart)
    return lesson.as_read(act.requester.depth).counts
