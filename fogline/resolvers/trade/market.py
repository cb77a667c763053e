"""The market and the ledger."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.trade import admin
from fogline.commands.trade import market as commands
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.charts.charts import Chart
from fogline.rules.refusals import not_found
from fogline.rules.trade.trade import LedgerEntry, Listing
from fogline.rules.world.atlas import AtlasArea
from fogline.schema.characters import characters
from fogline.schema.charts import charts
from fogline.schema.shared import Connection, Query, arguments
from fogline.schema.trade import market as types
from fogline.schema.world import world
from fogline.storage.db.repository import PageRequest
from fogline.views.charts.charts import KnownChart
from fogline.views.trade import trade

READ, TRADE = Scope.MARKET_READ, Scope.TRADE


@extends(Query, INHERITED, "The charts for sale. Its filters and orders read only their covers.", scope=READ)
async def market(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    filter: types.MarketFilter | None = None,
    order: trade.MarketOrder = trade.MarketOrder.NEWEST,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Listing] | None:
    filter_ = trade.MarketFilter(**arguments(filter)) if filter else trade.MarketFilter()
    return Connection(
        page=await trade.market(
            info.context.read_context, filter_, order, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.Listing, INHERITED, "Its cover, or all of it for someone who may read it.")
async def chart(listing: Parent[Listing], info: Info) -> KnownChart:
    if known := await info.context.load.chart.load(listing.chart_id):
        return known
    # The chart was sold after the page was read, so answer with the cover that was public then.
    if row := await info.context.load.any_chart.load(listing.chart_id):
        return KnownChart(row, False, listing, bare=True)
    raise not_found("chart")


@extends(types.Listing, INHERITED, "Who sells it.")
async def seller(listing: Parent[Listing], info: Info) -> Character | None:
    return await info.context.load.character.load(listing.seller_id)


@extends(charts.Chart, INHERITED, "Null unless it is for sale.", scope=READ)
def listing(chart: Parent[KnownChart]) -> Listing | None:
    return None if chart.ended else chart.listing


@extends(world.Area, INHERITED, "Whether the game master has barred its charts from sale.")
async def barred_from_sale(area: Parent[AtlasArea], info: Info) -> bool:
    return area.id in await info.context.load.barred_areas()


@extends(characters.Character, SELF, "Every movement of their coins, newest first.", scope=TRADE)
async def ledger(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[LedgerEntry] | None:
    return Connection(
        page=await trade.ledger_of(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.LedgerEntry, INHERITED, "The other side of a sale or a reward.")
async def counterparty(entry: Parent[LedgerEntry], info: Info) -> Character | None:
    return await info.context.load.character.load(entry.counterparty_id)


@mutation(
    TRADE,
    "Puts a chart's cover on the market.",
    also=[Scope.CHARTS_READ, Scope.CHARTS_WRITE, Scope.MAP_READ],
    points=500,
)
async def list_chart(info: Info, input: types.ListChartInput) -> types.ListChartPayload:
    return types.ListChartPayload(
        listing=await info.context.run_command(commands.list_chart, input.chart_id, input.price, input.title)
    )


@mutation(TRADE, "Takes a chart off the market.")
async def delist_chart(info: Info, input: types.DelistChartInput) -> types.DelistChartPayload:
    listing, chart = await info.context.run_command(commands.delist_chart, input.listing_id)
    return types.DelistChartPayload(chart=_off_the_market(info, listing, chart))


@mutation(TRADE, "Moves the chart and the coins in one step.", points=600)
async def buy_chart(info: Info, input: types.BuyChartInput) -> types.BuyChartPayload:
    listing, chart = await info.context.run_command(commands.buy_chart, input.listing_id)
    return types.BuyChartPayload(chart=_off_the_market(info, listing, chart))


@mutation(Scope.ADMIN, "Bars an area's charts from the market and from contracts, or lifts the bar.")
async def bar_area(info: Info, input: types.BarAreaInput) -> types.BarAreaPayload:
    return types.BarAreaPayload(
        area=await info.context.run_command(admin.bar_area, input.area_id, input.barred)
    )


def _off_the_market(info: Info, listing: Listing, chart: Chart) -> KnownChart:
    """The character holds it, but a key that may not read charts still sees only the cover."""
    return KnownChart(chart, info.context.requester.has(Scope.CHARTS_READ), listing, ended=True)
