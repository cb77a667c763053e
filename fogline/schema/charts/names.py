"""Names on charts, and common names."""

from fogline.auth.gates import LEGIBLE
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.names import Naming
from fogline.schema.shared import Hex, HexInput, as_hexes
from fogline.schema.weights import usual_length
from fogline.views.charts import names, writing


@output("What a place is called, in one language.", of=writing.Name)
class Name:
    text: str | None = field(LEGIBLE, "What it says.")
    language: str = field(INHERITED, "What it is written in.")


@output("A name that a chart gives to a site or a group of hexes.", of=writing.NameOnChart)
class ChartName:
    name: Name = field(INHERITED, "As this chart has it, whatever others say.")
    hexes: list[Hex] = field(
        INHERITED, "Where it lies on this chart.", at="written.hexes", cost=usual_length(20)
    )
    site_kind: str | None = field(
        INHERITED, "Null for a group of hexes.", at=lambda it: it.written.site and it.written.site.kind
    )


@output("A site or a group of hexes that has a common name.", of=names.NamedFeature)
class NamedFeature:
    hexes: list[Hex] = field(
        INHERITED, "For a site, those on which this map shows it.", cost=usual_length(20)
    )
    site_kind: str | None = field(INHERITED, "Null for a group of hexes.")


@input("A name for a chart. Give either `site` or `hexes`.")
class NameInput:
    text: str = input_field("At most 120 characters.")
    language: str | None = input_field("One that the writer knows. By default, their first.", default=None)
    site: HexInput | None = input_field("Any hex on which the chart shows the site.", default=None)
    hexes: list[HexInput] | None = input_field(
        "Connected, and on the chart. Names vie only where they have the very same hexes.", default=None
    )


def as_namings(inputs: list[NameInput]) -> list[Naming]:
    return [
        Naming(
            each.text,
            each.language or "",
            each.site.hex if each.site else None,
            None if each.hexes is None else as_hexes(each.hexes),
        )
        for each in inputs
    ]
