"""Charts as one requester may see them."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from fogline import pacing
from fogline.auth import access
from fogline.auth.tokens import Requester
from fogline.rules.charts.charts import Chart, ChartKind, Grant
from fogline.rules.charts.drafting import ChartHex, mean_quality
from fogline.rules.hexes import Hex, hex_in
from fogline.rules.map import undeclared
from fogline.rules.map.drift import Quality
from fogline.rules.trade.trade import Contract, Listing
from fogline.storage.charts.charts import bare_charts, chart_id_rows, charts, descended_from, grants
from fogline.storage.db.repository import Page, PageRequest, Where
from fogline.storage.map.maps import load_whole_maps
from fogline.storage.trade.trade import listings, undertakings
from fogline.views.context import ReadContext
from fogline.views.costs import QUALITY_POINTS

UNPACKED_AT_ONCE = 20


@dataclass(frozen=True)
class KnownChart:
    """A chart as one requester sees it. If it is not `readable`, they see only its cover."""

    row: Chart
    readable: bool
    listing: Listing | None
    ended: bool = False  # the listing has just ended, and is kept only for its cover
    bare: bool = False  # `row` was read without its writing

    @property
    def cover(self) -> Listing | None:
        """The listing to read the cover from, since the chart itself may since have been sold and changed."""
        return None if self.readable else self.listing

    @property
    def maker_id(self) -> str | None:
        return self.row.maker_id

    @property
    def title(self) -> str:
        return (self.cover or self.row).title

    @property
    def hex_count(self) -> int:
        return self.cover.hex_count if self.cover else len(self.row.hexes)


async def known_charts(ctx: ReadContext, requester: Requester, ids: Collection[str]) -> dict[str, KnownChart]:
    """The charts by id, leaving out any that the requester may not see."""
    if not ids:
        return {}
    listed = {each.chart_id: each for each in await listings.all(ctx.sql, listings.c.chart_id.in_(ids))}
    rows = await bare_charts.all(ctx.sql, charts.c.id.in_(ids), access.readable_charts(requester, ctx.now))
    known = {row.id: KnownChart(row, True, listed.get(row.id), bare=True) for row in rows}
    covers = await bare_charts.by_id(ctx.sql, listed.keys() - known.keys())
    return known | {id: KnownChart(row, False, listed[id], bare=True) for id, row in covers.items()}


async def chart_hexes(ctx: ReadContext, chart: Chart) -> dict[Hex, ChartHex]:
    """What the chart records of each of its hexes, in the chart's own order."""
    memories = (await load_whole_maps(ctx.sql, [chart.id]))[chart.id]
    chunk_events = await ctx.chunk_events(memories)
    found: dict[Hex, ChartHex] = {}
    for key, stored in memories.items():
        await pacing.step()
        memory = undeclared.hidden(stored, ctx.rules.fields)
        cells, histories = list(memory.columns.quality.cells_where(bool)), chunk_events[key].histories
        found |= {
            hex_in(key, cell): ChartHex(record, record.quality, histories[cell])
            for cell, record in zip(cells, memory.records_at(cells), strict=True)
            if record.quality
        }
    return {hex: found[hex] for hex in chart.hexes if hex in found}


async def qualities(ctx: ReadContext, chart_ids: Collection[str]) -> dict[str, Quality]:
    """Each chart's mean quality. Loads a few charts at a time, since one can hold thousands of hexes."""
    ids, found = list(chart_ids), {}
    for start in range(0, len(ids), UNPACKED_AT_ONCE):
        maps = await load_whole_maps(ctx.sql, ids[start : start + UNPACKED_AT_ONCE])
        chunk_events = await ctx.chunk_events({key for memories in maps.values() for key in memories})
        for id, memories in maps.items():
            qualities_of_hexes = []
            for key, memory in memories.items():
                await pacing.step()
                by_cell = zip(memory.columns.quality.values(), chunk_events[key].histories, strict=True)
                qualities_of_hexes += [(quality, history) for quality, history in by_cell if quality]
            await pacing.paid_step(QUALITY_POINTS * len(qualities_of_hexes))
            found[id] = mean_quality(qualities_of_hexes, ctx.now)
    return found


async def held_by(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[str]:
    return await _page(ctx, page_request, charts.c.holder_id == character_id)


async def shared_with(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[str]:
    others = charts.c.holder_id != character_id
    return await _page(ctx, page_request, others & access.shared_with(character_id, ctx.now))


async def routes_of(
    ctx: ReadContext, character_id: str, held: bool | None, page_request: PageRequest
) -> Page[str]:
    in_hand = charts.c.holder_id == character_id
    granted = charts.c.holder_id.is_distinct_from(character_id) & access.shared_with(character_id, ctx.now)
    theirs = in_hand | granted if held is None else in_hand if held else granted
    return await _page(ctx, page_request, theirs & (charts.c.kind == ChartKind.ROUTE_CHART))


async def descendants(
    ctx: ReadContext, requester: Requester, chart_id: str, page_request: PageRequest
) -> Page[str]:
    line = charts.c.id.in_(descended_from(chart_id))
    return await _page(ctx, page_request, line & access.visible_charts(requester, ctx.now))


async def attached_to(
    ctx: ReadContext, requester: Requester, contract: Contract, page_request: PageRequest
) -> Page[str]:
    attached = select(grants.c.chart_id).where(
        grants.c.audience_id == contract.id, access.unexpired_grants(ctx.now)
    )
    if not requester.speaks_for(contract.poster_id):
        # Someone who may read a chart for another reason has still not learned that it is attached here.
        taken = select(undertakings.c.contract_id).where(
            undertakings.c.character_id == requester.character_id
        )
        attached = attached.where(grants.c.audience_id.in_(taken))
    return await _page(ctx, page_request, charts.c.id.in_(attached))


async def grants_of(ctx: ReadContext, chart_id: str, page_request: PageRequest) -> Page[Grant]:
    return await grants.page(
        ctx.sql, page_request, grants.c.chart_id == chart_id, access.unexpired_grants(ctx.now)
    )


async def _page(ctx: ReadContext, page_request: PageRequest, where: Where) -> Page[str]:
    """A page of chart ids, so that each chart is loaded once however many pages show it."""
    page = await chart_id_rows.page(ctx.sql, page_request, where, descending=True)
    return page.showing([each.id for each in page.items])
