"""What a maker draws on a chart by hand. It is a picture: it teaches nothing, and need not be true."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.characters.languages import Literacy
from fogline.rules.hexes import Hex
from fogline.rules.map.records import ChartScale
from fogline.rules.refusals import invalid
from fogline.rules.world.land import Value

MAX_DRAWINGS = 400
MAX_DRAWN_HEXES = 5000  # in all of a chart's drawings
MAX_VARIANT = 99


class DrawingShape(IntEnum):
    STAMP = 1
    LINE = 2
    REGION = 3
    RECTANGULAR_ROOM = 4
    ROUND_ROOM = 5

    @property
    def is_room(self) -> bool:
        return self in (DrawingShape.RECTANGULAR_ROOM, DrawingShape.ROUND_ROOM)


def shapes_for(scale: ChartScale, is_of_place: bool = False) -> list[DrawingShape]:
    """A chart of a place has one hex at any scale, and only a room can lie in part of a hex."""
    has_rooms = is_of_place or scale is ChartScale.STRUCTURAL
    return [shape for shape in DrawingShape if shape.is_room == has_rooms]


class Box(NamedTuple):
    """A rectangle inside another, in fractions of that one's width and height."""

    x: float = 0.0
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0


class Drawing(Value, frozen=True):
    shape: DrawingShape
    hexes: tuple[Hex, ...]
    symbol: str | None = None
    variant: int = 0
    box: Box | None = None  # a room is far smaller than a hex
    name: str | None = None
    language: str | None = None  # of its name


def checked_drawings(
    drawings: Sequence[Drawing],
    hexes: Collection[Hex],
    shapes: Sequence[DrawingShape],
    writer: Literacy,
    old: Iterable[Drawing] = (),
) -> tuple[Drawing, ...]:
    """One of the `old` that is sent again keeps a name that the writer cannot read, and so could not send."""
    check_amount(drawings, "drawings")
    on_chart = set(hexes)
    unread = defaultdict[Drawing, list[Drawing]](list)
    for it in old:
        if it.language and not writer.reads(it.language):
            unread[_unnamed(it)].append(it)
    checked = (_checked(it, on_chart, shapes, writer, "drawings", at) for at, it in enumerate(drawings))
    return tuple(unread[each].pop(0) if unread.get(each) else each for each in checked)


def check_amount(drawings: Sequence[Drawing], field: str) -> None:
    if len(drawings) > MAX_DRAWINGS:
        raise invalid(f"That makes {len(drawings):,} drawings, and at most {MAX_DRAWINGS} fit.", field)
    if (count := sum(len(each.hexes) for each in drawings)) > MAX_DRAWN_HEXES:
        raise invalid(
            f"The drawings list {count:,} hexes in all, and at most {MAX_DRAWN_HEXES:,} fit.", field
        )


def _unnamed(drawing: Drawing) -> Drawing:
    return replace(drawing, name=None, language=None)


def _checked(
    it: Drawing, on_chart: set[Hex], shapes: Sequence[DrawingShape], writer: Literacy, *at: checks.Step
) -> Drawing:
    if it.shape not in shapes:
        tools = ", ".join(shape.name for shape in shapes)
        raise invalid(f"This chart has no {it.shape.name}. It has: {tools}.", *at, "shape")
    for index, hex in enumerate(it.hexes):
        if hex not in on_chart:
            raise invalid(f"{hex} is not on the chart.", *at, "hexes", index)
    if len(set(it.hexes)) < (2 if it.shape is DrawingShape.LINE else 1):
        raise invalid("A line needs two hexes, and any other drawing one.", *at, "hexes")
    if it.shape is DrawingShape.STAMP and it.symbol is None:
        raise invalid("A stamp needs a symbol, such as mountain.", *at, "symbol")
    if it.box and not it.shape.is_room:
        raise invalid("Only a room has a box.", *at, "box")
    checks.between(it.variant, 0, MAX_VARIANT, *at, "variant")
    name = checks.name(it.name, *at, "name") if it.name and it.name.strip() else None
    return replace(
        it,
        symbol=None if it.symbol is None else checks.word(it.symbol, *at, "symbol"),
        box=_checked_box(it.box or Box(), *at, "box") if it.shape.is_room else None,
        name=name,
        language=name and writer.language_for(it.language or "", *at, "language"),
    )


def _checked_box(box: Box, *at: checks.Step) -> Box:
    box = Box(*(round(each, 4) for each in box))
    for start, length in (box.x, box.width), (box.y, box.height):
        if not (start >= 0 and length > 0 and start + length <= 1.0002):  # allows for the rounding
            raise invalid("A box has a width and a height, and lies between 0 and 1 both ways.", *at)
    return box
