"""The market and the ledger."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.charts import ChartKind
from fogline.rules.map.records import ChartScale
from fogline.rules.trade import trade
from fogline.rules.world.atlas import AtlasArea
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Node, Payload
from fogline.views.charts.charts import KnownChart


@output("A chart for sale.", of=trade.Listing)
class Listing(Node):
    id: ID = field(INHERITED, "Pass it to `buyChart`.")
    title: str = field(INHERITED, "The title on the cover.")
    price: Amount = field(INHERITED, "At least 1.")
    listed_at: DateTime = field(INHERITED, "The day whose quality the cover shows.")


@output("One movement of a character's coins.", of=trade.LedgerEntry)
class LedgerEntry:
    id: ID = field(INHERITED, "The entry's own.")
    reason: trade.LedgerReason = field(INHERITED, "What it was for.")
    amount: Amount = field(INHERITED, "How many coins moved.", at=lambda it: abs(it.change))
    incoming: bool = field(INHERITED, "Whether they came in.", at=lambda it: it.change > 0)
    balance: Amount = field(INHERITED, "The purse afterwards.")
    memo: str | None = field(INHERITED, "The listing's or the contract's title.")
    entered_at: DateTime = field(INHERITED, "When.")


@input("A listing's cover must match every field given.")
class MarketFilter:
    kinds: list[ChartKind] | None = input_field("Any of these.", default=None)
    scales: list[ChartScale] | None = input_field("Any of these.", default=None)
    title: str | None = input_field("The title holds this text, in any letter case.", default=None)
    area_id: ID | None = input_field("It covers part of this area.", default=None)
    seller_id: ID | None = input_field("This character sells it.", default=None)
    max_price: Amount | None = input_field("It costs at most this.", default=None)
    max_generation: int | None = input_field("It is at most this many copies from an original.", default=None)
    min_confidence: int | None = input_field("Its confidence is at least this.", default=None)
    min_freshness: int | None = input_field("It was at least this fresh on the day of listing.", default=None)
    min_hexes: int | None = input_field("It has at least this many hexes.", default=None)


@input("A listing. Until it ends, the chart cannot be edited, merged, given, consumed or archived.")
class ListChartInput:
    chart_id: ID = input_field("One that the character holds.")
    price: Amount = input_field("At least 1.")
    title: str | None = input_field(
        "For the cover, in place of the chart's own. At most 120 characters.", default=None
    )


@input("Which listing to end.")
class DelistChartInput:
    listing_id: ID = input_field("One of the character's own.")


@input("Which listing to buy.")
class BuyChartInput:
    listing_id: ID = input_field("The listing.")


@input("Whether an area's charts may be sold.")
class BarAreaInput:
    area_id: ID = input_field("An area of the atlas.")
    barred: bool = input_field("True ends its charts' listings, too.", default=True)


@output("The answer to `listChart`.")
class ListChartPayload(Payload):
    listing: trade.Listing | None = field(INHERITED, "The listing.", default=None)


@output("The answer to `delistChart`.")
class DelistChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The chart, private again.", default=None)


@output("The answer to `buyChart`.")
class BuyChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The chart, now the buyer's.", default=None)


@output("The answer to `barArea`.")
class BarAreaPayload(Payload):
    area: AtlasArea | None = field(INHERITED, "The area.", default=None)
