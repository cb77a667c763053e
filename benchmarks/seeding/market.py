"""Charts for sale. They have covers and no maps, since a market page reads only covers."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from benchmarks.seeding.history import NOW
from benchmarks.seeding.players import Player
from fogline.rules.charts.charts import Chart, ChartKind, ChartOrigin
from fogline.rules.hexes import Hex, within
from fogline.rules.map.drift import Quality
from fogline.rules.trade.trade import Listing
from fogline.storage.charts.charts import charts
from fogline.storage.db.database import Transaction
from fogline.storage.ids import Kind, new_id
from fogline.storage.trade.trade import listings

SHEET = tuple(within(Hex.at(10, 10), 3))


async def stock_market(tx: Transaction, sellers: Sequence[Player], count: int, dice: Random) -> None:
    sheets = [_sheet(seller, dice) for seller in islice(cycle(sellers), count)]
    await charts.add(tx, *sheets)
    await listings.add(tx, *(_listing(sheet, dice) for sheet in sheets))


def _sheet(maker: Player, dice: Random) -> Chart:
    return Chart(
        id=new_id(Kind.CHART),
        kind=ChartKind.MAP_SHEET,
        title=f"Sheet {dice.randrange(10_000):04}",
        hexes=SHEET,
        holder_id=maker.id,
        archive_id=None,
        maker_id=maker.id,
        origin=ChartOrigin.DRAWN,
        generation=0,
        made_at=NOW,
        made_quality=Quality(dice.randint(60, 95), dice.randint(40, 99), 75),
        area_ids=(),
        depth=0,
        sources=(),
    )


def _listing(sheet: Chart, dice: Random) -> Listing:
    return Listing(
        id=new_id(Kind.LISTING),
        chart_id=sheet.id,
        seller_id=sheet.maker_id,
        price=dice.randint(1, 5000),
        listed_at=NOW,
        title=sheet.title,
        folded_title=sheet.title.casefold(),
        hex_count=len(sheet.hexes),
        **sheet.made_quality._asdict(),
    )
