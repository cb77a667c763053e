"""The square grid of a generated place."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

Spot = tuple[int, int]  # x and y, from the top left
Grid = tuple[str, ...]  # rows from the top, a symbol for each square

MAX_SIDE = 128


class Square(StrEnum):
    """What one square of a place's grid holds. Each value is the symbol that is stored and served."""

    # Placeholders, which are later filled in to match the terrain around the site: see `outskirts`.
    OUTSIDE = "?"
    HOLLOW = "%"

    UNKNOWN = " "
    GRASS = "."
    TREE = "t"
    MARSH = "m"
    HILL = "n"
    CRAG = "^"
    WATER = "~"
    SHALLOWS = ","
    FIELD = '"'
    ROAD = ":"
    BRIDGE = "="
    PAVING = "-"
    WELL = "w"
    WALL = "W"
    TOWER = "O"
    TILED_ROOF = "A"
    SLATE_ROOF = "M"
    THATCHED_ROOF = "H"
    ROCK = "#"
    FLOOR = "_"
    DOOR = "+"
    STAIRS = ">"
    PILLAR = "o"
    RUBBLE = ";"
    FURNITURE = "x"

    @property
    def passable(self) -> bool:
        """Whether someone can stand on this square."""
        return self not in _SOLID


ROOFS = (Square.TILED_ROOF, Square.SLATE_ROOF, Square.THATCHED_ROOF)
_SOLID = {
    *(Square.UNKNOWN, Square.CRAG, Square.WATER, Square.WELL, Square.WALL, Square.TOWER),
    *(Square.ROCK, Square.PILLAR, Square.FURNITURE, *ROOFS),
}


class Plot(NamedTuple):
    """A rectangle of squares, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Spot:
        return self.x + self.width // 2, self.y + self.height // 2


class Canvas(dict[Spot, Square]):
    """A grid that a generator draws on: a dict from `(x, y)` to `Square`, with (0, 0) at the top left.

    canvas = Canvas(15, 15, Square.GRASS)
    canvas.fill(4, 4, 7, 7, Square.PAVING)
    canvas[7, 7] = Square.WELL
    """

    def __init__(self, width: int, height: int, square: Square) -> None:
        super().__init__(dict.fromkeys(box(0, 0, width, height), square))
        self.width, self.height = width, height

    @classmethod
    def of(cls, grid: Grid) -> "Canvas":
        """Makes a canvas from rows of symbols: the inverse of `grid`."""
        canvas = cls(len(grid[0]), len(grid), Square.UNKNOWN)
        canvas.update(((x, y), Square(symbol)) for y, row in enumerate(grid) for x, symbol in enumerate(row))
        return canvas

    def fill(self, x: int, y: int, width: int, height: int, square: Square) -> None:
        """Fills a rectangle whose top left corner is `(x, y)`. Any part beyond the edge is ignored."""
        self.update((spot, square) for spot in box(x, y, width, height) if spot in self)

    def grid(self) -> Grid:
        """The canvas as rows of symbols, from the top."""
        return tuple("".join(self[x, y] for x in range(self.width)) for y in range(self.height))


def box(x: int, y: int, width: int, height: int) -> Iterator[Spot]:
    """The spots of a rectangle, row by row."""
    return ((across, down) for down in range(y, y + height) for across in range(x, x + width))


def beside(spot: Spot) -> list[Spot]:
    """The four spots that share a side with this one."""
    x, y = spot
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def around(spot: Spot, reach: int = 1) -> Iterator[Spot]:
    """Every spot within `reach`, including diagonals and the spot itself."""
    return box(spot[0] - reach, spot[1] - reach, 2 * reach + 1, 2 * reach + 1)
