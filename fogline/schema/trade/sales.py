"""Past sales."""

from strawberry import ID

from fogline.gates import INHERITED, field, output
from fogline.rules.charts.charts import ChartDetail, ChartKind
from fogline.rules.map.records import ChartScale
from fogline.rules.trade import trade
from fogline.schema.map.tiles import Quality
from fogline.schema.scalars import Amount, DateTime
from fogline.views.trade import trade as views


@output("A listing that was bought. It does not say by whom.", of=trade.Sale)
class Sale:
    id: ID = field(INHERITED, "The sale's own.")
    listing_id: ID = field(INHERITED, "The listing that it ended.")
    title: str = field(INHERITED, "The title on the cover.")
    price: Amount = field(INHERITED, "What was paid.")
    listed_at: DateTime = field(INHERITED, "The day whose quality the cover shows.")
    sold_at: DateTime = field(INHERITED, "When it was bought.")


@output("A sold chart's cover, as it was listed.", of=views.Cover, points=8)
class Cover:
    title: str = field(INHERITED, "The listing's.", at="sale.title")
    kind: ChartKind = field(INHERITED, "Sets its shape and size.", at="chart.kind")
    scale: ChartScale = field(INHERITED, "Sets how much it covers, and what it shows.", at="chart.scale")
    detail: ChartDetail = field(INHERITED, "FULL only if every hex has its content.", at="chart.detail")
    generation: int = field(INHERITED, "0 for an original.", at="chart.generation")
    made_at: DateTime = field(INHERITED, "When the chart was made.", at="chart.made_at")
    hex_count: int = field(INHERITED, "Its size.", at="sale.hex_count")
    quality: Quality = field(INHERITED, "The mean over its hexes, on the day of listing.", at="sale.quality")
