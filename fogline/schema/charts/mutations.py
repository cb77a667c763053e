"""The inputs and payloads of the mutations on charts."""

from typing import Any

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.charts import (
    Annotation,
    AnnotationLayer,
    ChartDetail,
    ChartKind,
    Design,
    Grant,
    GrantScope,
)
from fogline.rules.map.records import ChartScale
from fogline.schema.charts.drawings import DrawingInput, as_drawings
from fogline.schema.charts.forgery import AlterationInput
from fogline.schema.charts.names import NameInput
from fogline.schema.scalars import DateTime
from fogline.schema.shared import HexInput, Payload, as_hexes
from fogline.views.charts.charts import KnownChart


@input("Writing for a chart. It takes SKILLED cartography.")
class AnnotationInput:
    hex: HexInput = input_field("One of the chart's.")
    layer: AnnotationLayer = input_field("Copies lose the finest first.")
    text: str = input_field("At most 2,000 characters.")
    language: str | None = input_field("One that the writer knows. By default, their first.", default=None)


def as_annotations(inputs: list[AnnotationInput]) -> tuple[Annotation, ...]:
    return tuple(Annotation(each.hex.hex, each.layer, each.text, each.language or "") for each in inputs)


def as_design(input: Any) -> Design:
    """The design of a new chart, from any of the inputs that describe one."""
    chosen = {
        name: value for name, value in vars(input).items() if name in ("kind", "title", "detail", "scale")
    }
    return Design(
        **chosen,
        hexes=tuple(as_hexes(input.hexes)),
        annotations=as_annotations(input.annotations),
        drawings=as_drawings(input.drawings),
    )


@input("A chart of hexes that the character has explored in person, and not let go stale.")
class CreateChartInput:
    kind: ChartKind = input_field("With cartography, it sets how many hexes fit.")
    title: str = input_field("At most 120 characters.")
    hexes: list[HexInput] = input_field("Connected; for a route, in path order.")
    annotations: list[AnnotationInput] = input_field("At most 200.", default=[])
    detail: ChartDetail = input_field("How much of each hex to record.", default=ChartDetail.FULL)
    scale: ChartScale = input_field("How much it may cover, and what it shows.", default=ChartScale.REGIONAL)
    names: list[NameInput] = input_field("At most 50.", default=[])
    drawings: list[DrawingInput] = input_field("At most 400.", default=[])
    alterations: list[AlterationInput] = input_field("What to leave out or make up, hex by hex.", default=[])


@input("A field left out stays as it is, and so does writing that the character cannot read.")
class EditChartInput:
    chart_id: ID = input_field("One that the character made and holds, and not a copy.")
    title: str | None = input_field("Its new title.", default=None)
    annotations: list[AnnotationInput] | None = input_field(
        "All the annotations that it is to have.", default=None
    )
    names: list[NameInput] | None = input_field("All the names that it is to have.", default=None)
    drawings: list[DrawingInput] | None = input_field("All the drawings that it is to have.", default=None)


@input("Which chart to copy.")
class CopyChartInput:
    chart_id: ID = input_field("One that the character holds.")


@input("Charts to make one MAP_SHEET of.")
class MergeChartsInput:
    chart_ids: list[ID] = input_field("From 2 to 20 that the character holds. They are destroyed.")
    title: str = input_field("The new chart's.")
    scale: ChartScale | None = input_field(
        "Theirs by default, if they share one. Never closer than the widest of them.", default=None
    )


@input("Which chart to reverify.")
class ReverifyChartInput:
    chart_id: ID = input_field("One whose every hex the holder has explored since it was made.")


@input("Which chart to consume.")
class ConsumeChartInput:
    chart_id: ID = input_field("One that the character holds.")


@input("A gift.")
class GiveChartInput:
    chart_id: ID = input_field("One that the character holds.")
    character_id: ID = input_field("Its new holder.")


@input("A grant. Granting to the same audience again sets a new expiry.")
class ShareChartInput:
    chart_id: ID = input_field("One that the character holds.")
    scope: GrantScope = input_field("What kind of audience.")
    audience_id: ID = input_field("Any character, or the holder's own party, guild or open contract.")
    expires_at: DateTime | None = input_field("When it ends by itself.", default=None)


@input("Which grant to end.")
class RevokeGrantInput:
    grant_id: ID = input_field("One on a chart that the character holds.")


@output("The answer to `createChart`.")
class CreateChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "An original, or else a redrawing.", default=None)


@output("The answer to `editChart`.")
class EditChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The chart as it is now.", default=None)


@output("The answer to `copyChart`.")
class CopyChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The copy.", default=None)


@output("The answer to `mergeCharts`.")
class MergeChartsPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The merged sheet.", default=None)


@output("The answer to `reverifyChart`.")
class ReverifyChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The new chart. The old one is kept.", default=None)


@output("The answer to `consumeChart`.")
class ConsumeChartPayload(Payload):
    charted: int | None = field(INHERITED, "Hexes taught as CHARTED.", default=None)
    surveyed: int | None = field(INHERITED, "Hexes taught as SURVEYED.", default=None)
    rumored: int | None = field(INHERITED, "Hexes taught as RUMORED.", default=None)
    stale: int | None = field(INHERITED, "Hexes taught as STALE.", default=None)
    unchanged: int | None = field(INHERITED, "Hexes that the chart could not improve.", default=None)


@output("The answer to `giveChart`.")
class GiveChartPayload(Payload):
    chart_id: ID | None = field(INHERITED, "The chart given.", default=None)


@output("The answer to `shareChart`.")
class ShareChartPayload(Payload):
    grant: Grant | None = field(INHERITED, "The grant.", default=None)


@output("The answer to `revokeGrant`.")
class RevokeGrantPayload(Payload):
    grant_id: ID | None = field(INHERITED, "The id that it had.", default=None)
