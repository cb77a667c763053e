"""Listing, delisting and buying."""

from fogline.commands import limits
from fogline.commands.charts.holding import hand_over, held_to_send
from fogline.commands.game import Act
from fogline.commands.limits import Daily
from fogline.commands.trade.coins import check_positive, check_room, move_coins
from fogline.rules import checks
from fogline.rules.charts.charts import Chart, cover_title
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.trade.trade import LedgerReason, Listing
from fogline.storage.charts.charts import charts
from fogline.storage.ids import Kind, new_id
from fogline.storage.trade.trade import listings
from fogline.storage.world.feed import FeedKind
from fogline.views.charts.charts import qualities
from fogline.views.trade.trade import barred


async def list_chart(act: Act, chart_id: str, price: int, title: str | None = None) -> Listing:
    seller, chart = await act.actor(), await held_to_send(act, chart_id, unlisted=True)
    title = cover_title(chart.title) if title is None else checks.name(title, "title")
    check_positive(price, "price")
    await check_room(act, seller, price, "price")
    await check_for_sale(act, chart, "chartId")
    listing = Listing(
        id=new_id(Kind.LISTING),
        chart_id=chart.id,
        seller_id=seller.id,
        price=price,
        listed_at=act.now,
        title=title,
        folded_title=title.casefold(),
        hex_count=len(chart.hexes),
        **(await qualities(act, [chart.id]))[chart.id]._asdict(),
    )
    await listings.add(act.tx, listing)
    return listing


async def delist_chart(act: Act, listing_id: str) -> tuple[Listing, Chart]:
    seller = await act.actor()
    listing, chart = await _on_sale(act, listing_id)
    if listing.seller_id != seller.id:
        raise not_allowed("Only its seller can delist a chart.", "listingId")
    await listings.remove(act.tx, listings.c.id == listing_id)
    return listing, chart


async def buy_chart(act: Act, listing_id: str) -> tuple[Listing, Chart]:
    buyer = await act.actor()
    listing, chart = await _on_sale(act, listing_id)
    if listing.seller_id == buyer.id:
        raise not_allowed("That listing is your own. Delist it to keep the chart.", "listingId")
    await check_for_sale(act, chart, "listingId")
    await limits.spend(act, buyer.id, Daily.PURCHASES)
    await move_coins(act, buyer.id, -listing.price, LedgerReason.PURCHASE, listing.title, listing.seller_id)
    await move_coins(act, listing.seller_id, listing.price, LedgerReason.SALE, listing.title, buyer.id)
    parties = {"sellerId": listing.seller_id, "buyerId": buyer.id}
    act.record(FeedKind.CHART_SOLD, chartId=chart.id, listingId=listing.id, price=listing.price, **parties)
    return listing, await hand_over(act, chart, holder_id=buyer.id)


async def check_for_sale(act: Act, chart: Chart, field: str) -> None:
    """A bar counts only while its area is in the atlas, where everyone can see it."""
    if touched := await barred(act) & set(chart.area_ids):
        for area in (await act.atlas()).areas:
            if area.id in touched:
                raise not_allowed(f"Charts of {area.name} are barred from sale.", field)


async def _on_sale(act: Act, listing_id: str) -> tuple[Listing, Chart]:
    listing = await listings.get(act.tx, listing_id)
    chart = await charts.get(act.tx, listing.chart_id) if listing else None
    if listing is None or chart is None:
        raise not_found("listing", "listingId")
    return listing, chart
