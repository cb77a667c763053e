"""The market, the town boards and the ledger. A filter or an order reads a listing's cover only."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from sqlalchemy import false, select

from fogline.auth.access import open_contracts
from fogline.rules import checks
from fogline.rules.characters.characters import Character
from fogline.rules.charts.charts import Chart, ChartKind
from fogline.rules.hexes import Hex
from fogline.rules.map.records import ChartScale
from fogline.rules.trade.trade import Contract, LedgerEntry, Listing, Sale
from fogline.storage.characters.characters import characters
from fogline.storage.charts.charts import chart_areas, charts
from fogline.storage.db.repository import Page, PageRequest, Repository, Where
from fogline.storage.ids import area_number
from fogline.storage.trade.trade import barred_areas, contracts, ledger, listings, sales, undertakings
from fogline.views.context import ReadContext

T = TypeVar("T", Listing, Sale)
Covers = Repository[Listing] | Repository[Sale]


class MarketOrder(Enum):
    """Each value is the column to sort by, and whether the order is descending."""

    NEWEST = (None, True)
    CHEAPEST = ("price", False)
    DEAREST = ("price", True)
    FRESHEST = ("freshness", True)
    LARGEST = ("hex_count", True)


@dataclass(frozen=True, kw_only=True)
class MarketFilter:
    kinds: Collection[ChartKind] | None = None
    scales: Collection[ChartScale] | None = None
    title: str | None = None
    area_id: str | None = None
    seller_id: str | None = None
    max_price: int | None = None
    max_generation: int | None = None
    min_confidence: int | None = None
    min_freshness: int | None = None
    min_hexes: int | None = None

    def conditions(self, covers: Covers, published: Collection[int]) -> Iterator[Where]:
        cover = covers.c
        its_chart = select(charts.c.id).where(charts.c.id == cover.chart_id)
        if self.kinds is not None:
            yield its_chart.where(charts.c.kind.in_(set(self.kinds))).exists()
        if self.scales is not None:
            yield its_chart.where(charts.c.scale.in_(set(self.scales))).exists()
        if self.max_generation is not None:
            yield its_chart.where(charts.c.generation <= self.max_generation).exists()
        if self.title and self.title.strip():
            words = checks.name(self.title, "filter", "title").casefold()
            yield cover.folded_title.contains(words, autoescape=True)
        if self.area_id is not None:
            # An area that is not in the atlas is not on any cover.
            yield touching(number, covers) if (number := area_number(self.area_id)) in published else false()
        if self.seller_id is not None:
            yield cover.seller_id == self.seller_id
        if self.max_price is not None:
            yield cover.price <= self.max_price
        for column, least in (
            (cover.confidence, self.min_confidence),
            (cover.freshness, self.min_freshness),
            (cover.hex_count, self.min_hexes),
        ):
            if least is not None:
                yield column >= least


@dataclass(frozen=True)
class Cover:
    """A sold chart's cover. Of `chart`, read only what never changes."""

    sale: Sale
    chart: Chart


def touching(area_id: int, covers: Covers = listings) -> Where:
    return covers.c.chart_id.in_(select(chart_areas.c.chart_id).where(chart_areas.c.area_id == area_id))


async def market(
    ctx: ReadContext, filter_: MarketFilter, order: MarketOrder, page_request: PageRequest
) -> Page[Listing]:
    return await _by_cover(ctx, listings, filter_, order, page_request)


async def past_sales(
    ctx: ReadContext, filter_: MarketFilter, order: MarketOrder, page_request: PageRequest
) -> Page[Sale]:
    return await _by_cover(ctx, sales, filter_, order, page_request)


async def _by_cover(
    ctx: ReadContext,
    covers: Repository[T],
    filter_: MarketFilter,
    order: MarketOrder,
    page_request: PageRequest,
) -> Page[T]:
    published = [area.id for area in (await ctx.atlas()).areas] if filter_.area_id else []
    column, descending = order.value
    return await covers.page(
        ctx.sql, page_request, *filter_.conditions(covers, published), by=column, descending=descending
    )


async def barred(ctx: ReadContext) -> set[int]:
    return {area.id for area in await barred_areas.all(ctx.sql)}


async def board(ctx: ReadContext, town: Hex | None, page_request: PageRequest) -> Page[Contract]:
    here = [contracts.c.town == town] if town else []
    return await contracts.page(ctx.sql, page_request, open_contracts(ctx.now), *here, descending=True)


async def contracts_of(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[Contract]:
    taken = select(undertakings.c.contract_id).where(undertakings.c.character_id == character_id)
    theirs = (contracts.c.poster_id == character_id) | contracts.c.id.in_(taken)
    return await contracts.page(ctx.sql, page_request, theirs, descending=True)


async def takers(ctx: ReadContext, contract_id: str, page_request: PageRequest) -> Page[Character]:
    page = await undertakings.page(ctx.sql, page_request, undertakings.c.contract_id == contract_id)
    found = await characters.by_id(ctx.sql, [each.character_id for each in page.items])
    return page.showing([found.get(each.character_id) for each in page.items])


async def taken_by(
    ctx: ReadContext, character_id: str | None, contract_ids: Collection[str]
) -> dict[str, bool]:
    where = undertakings.c.character_id == character_id, undertakings.c.contract_id.in_(contract_ids)
    taken = {each.contract_id for each in await undertakings.all(ctx.sql, *where)}
    return {id: id in taken for id in contract_ids}


async def ledger_of(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[LedgerEntry]:
    return await ledger.page(ctx.sql, page_request, ledger.c.character_id == character_id, descending=True)
