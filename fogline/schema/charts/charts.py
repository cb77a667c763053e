"""Charts, their lineage and grants, and merging."""

from strawberry import ID

from fogline.auth.gates import CHART_READER, LEGIBLE
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, output
from fogline.rules.charts import charts
from fogline.rules.map import merging
from fogline.rules.map.records import ChartScale, KnowledgeState
from fogline.schema.map.tiles import Quality
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, Node
from fogline.schema.weights import USUAL_CHART_HEXES, usual_length
from fogline.views.charts import charts as views
from fogline.views.charts import lineage, stacks
from fogline.views.charts.writing import Note
from fogline.views.map.merges import MergeResult

READ = Scope.CHARTS_READ


@output("Writing on a chart.", of=Note)
class Annotation:
    id: ID = field(INHERITED, "Differs from chart to chart.")
    hex: Hex = field(INHERITED, "Where it is written.", at="annotation.hex")
    layer: charts.AnnotationLayer = field(INHERITED, "Copies lose the finest first.", at="annotation.layer")
    text: str | None = field(LEGIBLE, "What it says.", at="annotation.text")
    language: str = field(INHERITED, "What it is written in.", at="annotation.language")


@output("A hex on which a maker departed from what they saw.", of=charts.Altered)
class Alteration:
    hex: Hex = field(INHERITED, "The hex.")
    fields: list[str] = field(INHERITED, "The fields of `Tile` that they wrote for themselves, or `plan`.")


@output(
    "A shopper sees the cover. Its hexes, writing, drawings and plan need the right to read the chart.",
    of=views.KnownChart,
    points=8,
)
class Chart(Node):
    id: ID = field(INHERITED, "Stays the same from holder to holder.", at="row.id")
    kind: charts.ChartKind = field(INHERITED, "Sets its shape and size.", at="row.kind")
    title: str = field(INHERITED, "As its maker wrote it. On a cover, the listing's.")
    scale: ChartScale = field(INHERITED, "Sets how much it covers, and what it shows.", at="row.scale")
    detail: charts.ChartDetail = field(INHERITED, "FULL only if every hex has its content.", at="row.detail")
    generation: int = field(INHERITED, "0 for an original, and one more with each copy.", at="row.generation")
    made_at: DateTime = field(INHERITED, "When this very chart was made.", at="row.made_at")
    has_plan: bool = field(
        INHERITED, "Whether it is a chart of a place.", at=lambda it: it.row.place_id is not None
    )
    hex_count: int = field(INHERITED, "Its size.")
    hexes: list[Hex] | None = field(
        CHART_READER,
        "In path order on a route.",
        scope=READ,
        at="row.hexes",
        cost=usual_length(USUAL_CHART_HEXES),
    )


@output("A chart in another's lineage. It outlives the chart itself.", of=lineage.LineageStep, points=2)
class LineageStep:
    generation: int = field(INHERITED, "That chart's.")
    origin: charts.ChartOrigin = field(INHERITED, "How it was made.")
    made_at: DateTime = field(INHERITED, "When it was made.")
    quality: Quality = field(INHERITED, "Its mean quality on that day.", at="made_quality")


@output(
    "Charts that look alike to the requester: copies of one source, by one hand, on one day.",
    of=stacks.ChartStack,
)
class ChartStack:
    chart: Chart = field(INHERITED, "The latest made.")
    count: int = field(INHERITED, "How many there are.", at="size")
    chart_ids: list[ID] = field(INHERITED, "The latest made first, and at most 100.")


@output("Lets an audience read a chart, and do nothing else with it.", of=charts.Grant)
class Grant:
    id: ID = field(INHERITED, "Pass it to `revokeGrant`.")
    scope: charts.GrantScope = field(INHERITED, "What kind of audience.")
    audience_id: ID = field(INHERITED, "A character, a party, a guild or a contract.")
    granted_at: DateTime = field(INHERITED, "When it began.")
    expires_at: DateTime | None = field(INHERITED, "Null if it has no end set.")


@output("What a merge did with one hex.", of=merging.Decision)
class MergeDecision:
    hex: Hex = field(INHERITED, "The hex.")
    offered: KnowledgeState = field(INHERITED, "The state at which the chart offered it.")
    taken: bool = field(INHERITED, "Whether the chart's record won.")
    reason: merging.MergeReason = field(INHERITED, "What decided it.")
    disputed: bool = field(INHERITED, "Whether the two records disagreed.", scope=Scope.CONTENT_READ)


@output("One merge, in a map's log.", of=merging.MergeEntry, points=16)
class Merge:
    id: ID = field(INHERITED, "The entry's own.")
    kind: merging.MergeKind = field(INHERITED, "What brought it about.")
    titles: list[str] = field(INHERITED, "Of the charts merged. Those consumed need CHARTS_READ.")
    merged_at: DateTime = field(INHERITED, "When.")
    decisions: list[MergeDecision] = field(
        INHERITED, "One for each hex offered.", cost=usual_length(USUAL_CHART_HEXES)
    )


@output("What consuming a chart would teach now.", of=MergeResult)
class ConsumePreview:
    charted: int = field(INHERITED, "Hexes taught as CHARTED.", at=lambda it: it.counts["charted"])
    surveyed: int = field(INHERITED, "Hexes taught as SURVEYED.", at=lambda it: it.counts["surveyed"])
    rumored: int = field(INHERITED, "Hexes taught as RUMORED.", at=lambda it: it.counts["rumored"])
    stale: int = field(INHERITED, "Hexes taught as STALE.", at=lambda it: it.counts["stale"])
    unchanged: int = field(
        INHERITED, "Hexes that it could not improve.", at=lambda it: it.counts["unchanged"]
    )
    decisions: list[MergeDecision] = field(
        INHERITED, "Hex by hex.", scope=READ, cost=usual_length(USUAL_CHART_HEXES)
    )
