"""The square grid of a generated place."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

Spot = tuple[int, int]  # x and y, from the top left
Grid = tuple[str, ...]  # rows from the top, a symbol for each square

MAX_SIDE = 128


class Square(StrEnum):
    """Each by its symbol, which is the stored format."""

    # A generator leaves these two to the ground around the site: see `outskirts`.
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
        return self not in _SOLID


ROOFS = (Square.TILED_ROOF, Square.SLATE_ROOF, Square.THATCHED_ROOF)
_SOLID = {
    *(Square.UNKNOWN, Square.CRAG, Square.WATER, Square.WELL, Square.WALL, Square.TOWER),
    *(Square.ROCK, Square.PILLAR, Square.FURNITURE, *ROOFS),
}


class Plot(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Spot:
        return self.x + self.width // 2, self.y + self.height // 2


class Canvas(dict[Spot, Square]):
    """A grid while it is being drawn."""

    def __init__(self, width: int, height: int, square: Square) -> None:
        super().__init__(dict.fromkeys(box(0, 0, width, height), square))
        self.width, self.height = width, height

    @classmethod
    def of(cls, grid: Grid) -> "Canvas":
        canvas = cls(len(grid[0]), len(grid), Square.UNKNOWN)
        canvas.update(((x, y), Square(symbol)) for y, row in enumerate(grid) for x, symbol in enumerate(row))
        return canvas

    def fill(self, x: int, y: int, width: int, height: int, square: Square) -> None:
        """Leaves out what falls beyond the edge."""
        self.update((spot, square) for spot in box(x, y, width, height) if spot in self)

    def grid(self) -> Grid:
        return tuple("".join(self[x, y] for x in range(self.width)) for y in range(self.height))


def box(x: int, y: int, width: int, height: int) -> Iterator[Spot]:
    """Row by row."""
    return ((across, down) for down in range(y, y + height) for across in range(x, x + width))


def beside(spot: Spot) -> list[Spot]:
    x, y = spot
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def around(spot: Spot, reach: int = 1) -> Iterator[Spot]:
    """The square itself too."""
    return box(spot[0] - reach, spot[1] - reach, 2 * reach + 1, 2 * reach + 1)
