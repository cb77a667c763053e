"""What a maker draws on a chart by hand."""

from fogline.auth.gates import LEGIBLE
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts import drawings
from fogline.rules.charts.drawings import DrawingShape
from fogline.schema.shared import Hex, HexInput, as_hexes
from fogline.schema.weights import usual_length
from fogline.views.charts.writing import DrawingOnChart


@output("Part of the chart's plan, or without one, of the rectangle around a room's hexes.", of=drawings.Box)
class Box:
    x: float = field(INHERITED, "Of its left edge, from 0 to 1.")
    y: float = field(INHERITED, "Of its top edge, from 0 to 1.")
    width: float = field(INHERITED, "At most 1.")
    height: float = field(INHERITED, "At most 1.")


@output("A picture on a chart. It teaches nothing, and need not be true.", of=DrawingOnChart)
class Drawing:
    shape: DrawingShape = field(INHERITED, "How its hexes are read.", at="drawing.shape")
    hexes: list[Hex] = field(INHERITED, "As its maker gave them.", at="drawing.hexes", cost=usual_length(10))
    symbol: str | None = field(INHERITED, "The client's own word: mountain, river...", at="drawing.symbol")
    variant: int = field(
        INHERITED,
        "Which of a stamp's pictures its first hex has. Each next hex has the next.",
        at="drawing.variant",
    )
    box: Box | None = field(INHERITED, "Where a room lies. Null for any other shape.", at="drawing.box")
    name: str | None = field(LEGIBLE, "Null too if it has none.", at="drawing.name")
    language: str | None = field(
        INHERITED, "What its name is written in, if it has one.", at="drawing.language"
    )


@input("Part of the chart's plan, or without one, of the rectangle around a room's hexes.")
class BoxInput:
    x: float = input_field("Of its left edge, from 0 to 1.")
    y: float = input_field("Of its top edge, from 0 to 1.")
    width: float = input_field("At most 1 - x.")
    height: float = input_field("At most 1 - y.")


@input("A picture for a chart. One that is STRUCTURAL or of a place has rooms, and any other has the rest.")
class DrawingInput:
    shape: DrawingShape = input_field("How its hexes are read.")
    hexes: list[HexInput] = input_field("On the chart. All of a chart's drawings list at most 5,000.")
    symbol: str | None = input_field(
        "The client's own word: mountain, river... A stamp needs one.", default=None
    )
    variant: int = input_field("Which of a stamp's pictures to start with, from 0 to 99.", default=0)
    box: BoxInput | None = input_field("For a room. By default, the whole.", default=None)
    name: str | None = input_field("At most 120 characters. It is no vote for a common name.", default=None)
    language: str | None = input_field("One that the writer knows. By default, their first.", default=None)


def as_drawings(inputs: list[DrawingInput]) -> tuple[drawings.Drawing, ...]:
    return tuple(
        drawings.Drawing(
            each.shape,
            tuple(as_hexes(each.hexes)),
            each.symbol,
            each.variant,
            drawings.Box(**vars(each.box)) if each.box else None,
            each.name,
            each.language,
        )
        for each in inputs
    )
