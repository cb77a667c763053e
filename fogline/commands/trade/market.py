"""Listing, delisting and buying."""

from dataclasses import replace

from fogline.commands import limits
from fogline.commands.charts.holding import hand_over, held_to_send
from fogline.commands.game import CommandContext
from fogline.commands.limits import Daily
from fogline.commands.trade.coins import check_positive, check_room, move_coins
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.charts.charts import Chart, cover_title
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.trade.trade import LedgerReason, Listing, Sale
from fogline.storage.charts.charts import charts
from fogline.storage.ids import Kind, new_id
from fogline.storage.trade.trade import listings, sales
from fogline.storage.world.feed import FeedKind
from fogline.views.charts.charts import qualities
from fogline.views.trade.trade import barred


async def list_chart(ctx: CommandContext, chart_id: str, price: int, title: str | None = None) -> Listing:
    seller, chart = await ctx.actor(), await held_to_send(ctx, chart_id, unlisted=True)
    title = cover_title(chart.title) if title is None else checks.name(title, "title")
    check_positive(price, "price")
    await check_room(ctx, seller, price, "price")
    await check_for_sale(ctx, chart, "chartId")
    listing = Listing(
        id=new_id(Kind.LISTING),
        chart_id=chart.id,
        seller_id=seller.id,
        price=price,
        listed_at=ctx.now,
        title=title,
        folded_title=title.casefold(),
        hex_count=len(chart.hexes),
        **(await qualities(ctx, [chart.id]))[chart.id]._asdict(),
    )
    await listings.add(ctx.tx, listing)
    return listing


async def delist_chart(ctx: CommandContext, listing_id: str) -> tuple[Listing, Chart]:
    seller = await ctx.actor()
    listing, chart = await _on_sale(ctx, listing_id)
    if listing.seller_id != seller.id:
        raise not_allowed("Only its seller can delist a chart.", "listingId")
    await listings.remove(ctx.tx, id=listing_id)
    return listing, chart


async def buy_chart(ctx: CommandContext, listing_id: str) -> tuple[Listing, Chart]:
    buyer = await ctx.actor()
    listing, chart = await _on_sale(ctx, listing_id)
    if listing.seller_id == buyer.id:
        raise not_allowed("That listing is your own. Delist it to keep the chart.", "listingId")
    await check_for_sale(ctx, chart, "listingId")
    await limits.spend(ctx, buyer.id, Daily.PURCHASES)
    await move_coins(ctx, buyer.id, -listing.price, LedgerReason.PURCHASE, listing.title, listing.seller_id)
    await move_coins(ctx, listing.seller_id, listing.price, LedgerReason.SALE, listing.title, buyer.id)
    parties = {"sellerId": listing.seller_id, "buyerId": buyer.id}
    ctx.record(FeedKind.CHART_SOLD, chartId=chart.id, listingId=listing.id, price=listing.price, **parties)
    sale = Sale.of(listing, new_id(Kind.SALE), ctx.now)
    await sales.add(ctx.tx, sale)
    sold = News(ActivityKind.CHART_SOLD, chart.id, buyer.id, title_of=sale.id, coins=sale.price)
    await ctx.tell((listing.seller_id, sold), (buyer.id, replace(sold, kind=ActivityKind.CHART_BOUGHT)))
    return listing, await hand_over(ctx, chart, holder_id=buyer.id)


async def check_for_sale(ctx: CommandContext, chart: Chart, field: str) -> None:
    """Refuses a chart of a barred area.

    A bar applies only while its area is in the atlas, and so is public.
    """
    if chart.area_ids and (touched := await barred(ctx) & set(chart.area_ids)):
        for area in (await ctx.atlas()).areas:
            if area.id in touched:
                raise not_allowed(f"Charts of {area.name} are barred from sale.", field)


async def _on_sale(ctx: CommandContext, listing_id: str) -> tuple[Listing, Chart]:
    listing = await listings.get(ctx.tx, listing_id)
    chart = await charts.get(ctx.tx, listing.chart_id) if listing else None
    if listing is None or chart is None:
        raise not_found("listing", "listingId")
    return listing, chart
