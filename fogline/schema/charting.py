"""The inputs and payloads of the mutations on charts."""

from typing import Any

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.rules.charts import (
    Annotation,
    AnnotationLayer,
    ChartDetail,
    ChartKind,
    Design,
    Grant,
    GrantScope,
)
from fogline.rules.records import ChartScale
from fogline.schema.declaring import field, given, input, output
from fogline.schema.forgery import AlterationInput
from fogline.schema.names import NameInput
from fogline.schema.scalars import DateTime
from fogline.schema.shared import HexInput, Payload, as_hexes
from fogline.views.charts import KnownChart


@input("Writing for a chart. It takes SKILLED cartography.")
class AnnotationInput:
    hex: HexInput = given("One of the chart's.")
    layer: AnnotationLayer = given("Copies lose the finest first.")
    text: str = given("At most 2,000 characters.")
    language: str | None = given("One that the writer knows. By default, their first.", default=None)


def as_annotations(inputs: list[AnnotationInput]) -> tuple[Annotation, ...]:
    return tuple(Annotation(each.hex.hex, each.layer, each.text, each.language or "") for each in inputs)


def as_design(input: Any) -> Design:
    """From any of the inputs that describe a new chart."""
    chosen = {
        name: value for name, value in vars(input).items() if name in ("kind", "title", "detail", "scale")
    }
    return Design(**chosen, hexes=tuple(as_hexes(input.hexes)), annotations=as_annotations(input.annotations))


@input("A chart of hexes that the character has explored in person, and not let go stale.")
class CreateChartInput:
    kind: ChartKind = given("With cartography, it sets how many hexes fit.")
    title: str = given("At most 120 characters.")
    hexes: list[HexInput] = given("Connected; for a route, in path order.")
    annotations: list[AnnotationInput] = given("At most 200.", default=[])
    detail: ChartDetail = given("How much of each hex to record.", default=ChartDetail.FULL)
    scale: ChartScale = given("How much it may cover, and what it shows.", default=ChartScale.REGIONAL)
    names: list[NameInput] = given("At most 50.", default=[])
    alterations: list[AlterationInput] = given("What to leave out or make up, hex by hex.", default=[])


@input("A field left out stays as it is, and so does writing that the character cannot read.")
class EditChartInput:
    chart_id: ID = given("One that the character made and holds, and not a copy.")
    title: str | None = given("Its new title.", default=None)
    annotations: list[AnnotationInput] | None = given("All the annotations that it is to have.", default=None)
    names: list[NameInput] | None = given("All the names that it is to have.", default=None)


@input("Which chart to copy.")
class CopyChartInput:
    chart_id: ID = given("One that the character holds.")


@input("Charts to make one MAP_SHEET of.")
class MergeChartsInput:
    chart_ids: list[ID] = given("From 2 to 20 that the character holds. They are destroyed.")
    title: str = given("The new chart's.")
    scale: ChartScale | None = given(
        "Theirs by default, if they share one. Never closer than the widest of them.", default=None
    )


@input("Which chart to reverify.")
class ReverifyChartInput:
    chart_id: ID = given("One whose every hex the holder has explored since it was made.")


@input("Which chart to consume.")
class ConsumeChartInput:
    chart_id: ID = given("One that the character holds.")


@input("A gift.")
class GiveChartInput:
    chart_id: ID = given("One that the character holds.")
    character_id: ID = given("Its new holder.")


@input("A grant. Granting to the same audience again sets a new expiry.")
class ShareChartInput:
    chart_id: ID = given("One that the character holds.")
    scope: GrantScope = given("What kind of audience.")
    audience_id: ID = given("Any character, or the holder's own party, guild or open contract.")
    expires_at: DateTime | None = given("When it ends by itself.", default=None)


@input("Which grant to end.")
class RevokeGrantInput:
    grant_id: ID = given("One on a chart that the character holds.")


@output("The answer to `createChart`.")
class CreateChartPayload(Payload):
    chart: KnownChart | None = field(REACHED, "An original, or else a redrawing.", default=None)


@output("The answer to `editChart`.")
class EditChartPayload(Payload):
    chart: KnownChart | None = field(REACHED, "The chart as it is now.", default=None)


@output("The answer to `copyChart`.")
class CopyChartPayload(Payload):
    chart: KnownChart | None = field(REACHED, "The copy.", default=None)


@output("The answer to `mergeCharts`.")
class MergeChartsPayload(Payload):
    chart: KnownChart | None = field(REACHED, "The merged sheet.", default=None)


@output("The answer to `reverifyChart`.")
class ReverifyChartPayload(Payload):
    chart: KnownChart | None = field(REACHED, "The new chart. The old one is kept.", default=None)


@output("The answer to `consumeChart`.")
class ConsumeChartPayload(Payload):
    charted: int | None = field(REACHED, "Hexes taught as CHARTED.", default=None)
    surveyed: int | None = field(REACHED, "Hexes taught as SURVEYED.", default=None)
    rumored: int | None = field(REACHED, "Hexes taught as RUMORED.", default=None)
    stale: int | None = field(REACHED, "Hexes taught as STALE.", default=None)
    unchanged: int | None = field(REACHED, "Hexes that the chart could not improve.", default=None)


@output("The answer to `giveChart`.")
class GiveChartPayload(Payload):
    chart_id: ID | None = field(REACHED, "The chart given.", default=None)


@output("The answer to `shareChart`.")
class ShareChartPayload(Payload):
    grant: Grant | None = field(REACHED, "The grant.", default=None)


@output("The answer to `revokeGrant`.")
class RevokeGrantPayload(Payload):
    grant_id: ID | None = field(REACHED, "The id that it had.", default=None)
