"""Flat-top hexes in axial coordinates, and the rectangle of chunks that they lie in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

CHUNK_SIZE = 20
CHUNK_CELLS = CHUNK_SIZE * CHUNK_SIZE

# Counter-clockwise on a map with north up, from the south-east.
DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))

T = TypeVar("T")
_new = tuple.__new__  # makes a named tuple in half the time that calling its class takes


class Hex(NamedTuple):
    """A hex's position, in axial coordinates. `Hex.at` makes one from a column and a row.

    Hex.at(column=4, row=5) == Hex(q=4, r=3)
    """

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """The hex in this column and row."""
        return cls(column, row - column // 2)

    @property
    def column(self) -> int:
        """The column, counted from the west. It equals `q`."""
        return self.q

    @property
    def row(self) -> int:
        """The row, counted from the north. Odd columns sit half a hex lower (the "odd-q" layout)."""
        return self.r + self.q // 2

    def __str__(self) -> str:
        return f"({self.q}, {self.r})"


class ChunkKey(NamedTuple):
    """A chunk's column and row in the grid of chunks."""

    x: int
    y: int


class Size(NamedTuple):
    """A world's bounds: its number of columns and rows, counted from (0, 0).

    Size(160, 120).holds(Hex.at(159, 119))  # True
    """

    columns: int
    rows: int

    def holds(self, hex: Hex) -> bool:
        """Whether the hex is inside the world."""
        q, r = hex
        return 0 <= q < self.columns and 0 <= r + q // 2 < self.rows

    def holds_chunk(self, key: ChunkKey) -> bool:
        """Whether any of the chunk is inside the world."""
        return 0 <= key.x * CHUNK_SIZE < self.columns and 0 <= key.y * CHUNK_SIZE < self.rows

    def clip(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Keeps only the hexes that are inside the world, in their order."""
        return [hex for hex in hexes if self.holds(hex)]

    def hexes(self) -> Iterator[Hex]:
        """Every hex, row by row."""
        return (Hex.at(column, row) for row in range(self.rows) for column in range(self.columns))

    @property
    def chunk_count(self) -> int:
        """How many chunks cover the world, counting partial ones at its edges."""
        return -(-self.columns // CHUNK_SIZE) * -(-self.rows // CHUNK_SIZE)

    def chunks(self) -> list[ChunkKey]:
        """Every chunk, column by column."""
        across, down = -(-self.columns // CHUNK_SIZE), -(-self.rows // CHUNK_SIZE)
        return [ChunkKey(x, y) for x in range(across) for y in range(down)]

    def chunks_near(self, hex: Hex, reach: int) -> list[ChunkKey]:
        """The chunks that may hold a hex within `reach` of `hex`: all that meet the bounding box."""

        def span(middle: int, length: int) -> range:
            first, last = max(0, middle - reach), min(length - 1, middle + reach)
            return range(first // CHUNK_SIZE, last // CHUNK_SIZE + 1)

        return [ChunkKey(x, y) for x in span(hex.column, self.columns) for y in span(hex.row, self.rows)]

    def chunks_around(self, hexes: Iterable[Hex], reach: int) -> set[ChunkKey]:
        """Those that `chunks_near` gives for any of these hexes."""
        alike = {  # one hex for each different answer
            tuple(
                (middle + side) // CHUNK_SIZE for middle in (hex.q, hex.row) for side in (-reach, reach)
            ): hex
            for hex in hexes
        }
        return {key for hex in alike.values() for key in self.chunks_near(hex, reach)}

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


def distance(a: Hex, b: Hex) -> int:
    """The number of steps between two hexes."""
    dq, dr = a.q - b.q, a.r - b.r
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def neighbours(hex: Hex) -> list[Hex]:
    """The six adjacent hexes, in the order of `DIRECTIONS`."""
    return [_new(Hex, (hex.q + dq, hex.r + dr)) for dq, dr in DIRECTIONS]


def within(center: Hex, radius: int) -> list[Hex]:
    """Every hex at most `radius` steps from `center`, including `center`."""
    return [
        _new(Hex, (center.q + dq, center.r + dr))
        for dq in range(-radius, radius + 1)
        for dr in range(max(-radius, -dq - radius), min(radius, -dq + radius) + 1)
    ]


def rim(hexes: Iterable[Hex]) -> set[Hex]:
    """The hexes that touch a group without being in it."""
    group = set(hexes)
    return {beside for hex in group for beside in neighbours(hex)} - group


def is_connected(hexes: Iterable[Hex]) -> bool:
    left = set(hexes)
    frontier = [left.pop()] if left else []
    while frontier:
        reached = left.intersection(neighbours(frontier.pop()))
        left -= reached
        frontier.extend(reached)
    return not left


def chunk_of(hex: Hex) -> ChunkKey:
    q, r = hex
    return _new(ChunkKey, (q // CHUNK_SIZE, (r + q // 2) // CHUNK_SIZE))


def chunks_of(hexes: Iterable[Hex]) -> list[ChunkKey]:
    keys = {(q // CHUNK_SIZE, (r + q // 2) // CHUNK_SIZE) for q, r in hexes}
    return [ChunkKey(*key) for key in sorted(keys)]


def by_chunk(values: Mapping[Hex, T]) -> dict[ChunkKey, dict[int, T]]:
    """Groups values by chunk, and then by cell within the chunk. Any other chunk has none."""
    chunks: dict[tuple[int, int], dict[int, T]] = defaultdict(dict)
    for (q, r), value in values.items():
        row = r + q // 2
        chunks[q // CHUNK_SIZE, row // CHUNK_SIZE][row % CHUNK_SIZE * CHUNK_SIZE + q % CHUNK_SIZE] = value
    return defaultdict(dict, {ChunkKey(*key): cells for key, cells in chunks.items()})


def gap_to(key: ChunkKey, hex: Hex) -> int:
    """A lower bound on the distance to the chunk, since a step crosses at most one column and one row."""
    west, north, last = key.x * CHUNK_SIZE, key.y * CHUNK_SIZE, CHUNK_SIZE - 1
    return max(0, west - hex.column, hex.column - west - last, north - hex.row, hex.row - north - last)


def cells_within(center: Hex, reach: int, key: ChunkKey) -> list[int]:
    """The cells of one chunk that are at most `reach` steps from `center`, a column at a time."""
    west, north, (q, r) = key.x * CHUNK_SIZE, key.y * CHUNK_SIZE, center
    cells: list[int] = []
    for column in range(max(west, q - reach), min(west + CHUNK_SIZE, q + reach + 1)):
        middle = r + column // 2 - north
        top = max(0, middle - reach + max(0, q - column))
        bottom = min(CHUNK_SIZE - 1, middle + reach - max(0, column - q))
        cells += range(top * CHUNK_SIZE + column - west, (bottom + 1) * CHUNK_SIZE, CHUNK_SIZE)
    return cells


def cell_of(hex: Hex) -> int:
    """A hex's index within its chunk, counting row by row."""
    q, r = hex
    return (r + q // 2) % CHUNK_SIZE * CHUNK_SIZE + q % CHUNK_SIZE


def hex_in(key: ChunkKey, cell: int) -> Hex:
    """The hex at an index of a chunk: the inverse of `chunk_of` and `cell_of`."""
    q = key[0] * CHUNK_SIZE + cell % CHUNK_SIZE
    return _new(Hex, (q, key[1] * CHUNK_SIZE + cell // CHUNK_SIZE - q // 2))
