"""Past sales. Nothing here may lead to the buyer, nor to what has become of the chart."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.rules.characters.characters import Character
from fogline.rules.refusals import not_found
from fogline.rules.trade.trade import Sale
from fogline.rules.world.atlas import AtlasArea
from fogline.schema.shared import Connection, Query, arguments
from fogline.schema.trade import sales as types
from fogline.schema.trade.market import MarketFilter
from fogline.storage.db.repository import PageRequest
from fogline.views.charts.lineage import LineageStep
from fogline.views.trade import trade


@extends(
    Query,
    INHERITED,
    "Past sales, filtered and ordered as the market is. NEWEST goes by the time of sale.",
    scope=Scope.MARKET_READ,
)
async def sales(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    filter: MarketFilter | None = None,
    order: trade.MarketOrder = trade.MarketOrder.NEWEST,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Sale]:
    filter_ = trade.MarketFilter(**arguments(filter)) if filter else trade.MarketFilter()
    return Connection(
        page=await trade.past_sales(
            info.context.read_context, filter_, order, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.Sale, INHERITED, "Who sold it. Null if they have been deleted.")
async def seller(sale: Parent[Sale], info: Info) -> Character | None:
    return await info.context.load.character.load(sale.seller_id)


@extends(types.Sale, INHERITED, "What shoppers saw of the chart.")
async def cover(sale: Parent[Sale], info: Info) -> trade.Cover:
    if row := await info.context.load.any_chart.load(sale.chart_id):
        return trade.Cover(sale, row)
    raise not_found("chart")


@extends(types.Cover, INHERITED, "Who made the chart. Null for one that the game itself issued.")
async def creator(cover: Parent[trade.Cover], info: Info) -> Character | None:
    return await info.context.load.character.load(cover.chart.maker_id)


@extends(types.Cover, INHERITED, "The areas of the atlas that the chart covers part of, by name.")
async def areas(cover: Parent[trade.Cover], info: Info) -> list[AtlasArea]:
    found = await info.context.load.area.load_many(cover.chart.area_ids)
    return sorted(filter(None, found), key=lambda area: area.name)


@extends(
    types.Cover, INHERITED, "From the original to the chart that was sold. No step leads to its `chart`."
)
async def lineage(cover: Parent[trade.Cover], info: Info) -> list[LineageStep]:
    return [step._replace(id="") for step in await info.context.load.lineage.load(cover.chart.id)]
