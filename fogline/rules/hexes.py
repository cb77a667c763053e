"""Flat-top hexes in axial coordinates, and the rectangle of chunks that they lie in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

CHUNK_SIZE = 20
CHUNK_CELLS = CHUNK_SIZE * CHUNK_SIZE

# Counter-clockwise on a map with north up, from the south-east.
DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        return cls(column, row - column // 2)

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        """Odd columns sit half a hex lower (odd-q)."""
        return self.r + self.q // 2

    def __str__(self) -> str:
        return f"({self.q}, {self.r})"


class ChunkKey(NamedTuple):
    x: int
    y: int


class Size(NamedTuple):
    """A world's bounds: columns and rows from (0, 0)."""

    columns: int
    rows: int

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex.q < self.columns and 0 <= hex.row < self.rows

    def holds_chunk(self, key: ChunkKey) -> bool:
        return 0 <= key.x * CHUNK_SIZE < self.columns and 0 <= key.y * CHUNK_SIZE < self.rows

    def clip(self, hexes: Iterable[Hex]) -> list[Hex]:
        return [hex for hex in hexes if self.holds(hex)]

    def hexes(self) -> Iterator[Hex]:
        """Every hex, row by row."""
        return (Hex.at(column, row) for row in range(self.rows) for column in range(self.columns))

    @property
    def chunk_count(self) -> int:
        return -(-self.columns // CHUNK_SIZE) * -(-self.rows // CHUNK_SIZE)

    def chunks(self) -> list[ChunkKey]:
        across, down = -(-self.columns // CHUNK_SIZE), -(-self.rows // CHUNK_SIZE)
        return [ChunkKey(x, y) for x in range(across) for y in range(down)]

    def chunks_near(self, hex: Hex, reach: int) -> list[ChunkKey]:
        """Every chunk that may hold a hex within `reach`: those of the bounding box."""

        def span(middle: int, length: int) -> range:
            first, last = max(0, middle - reach), min(length - 1, middle + reach)
            return range(first // CHUNK_SIZE, last // CHUNK_SIZE + 1)

        return [ChunkKey(x, y) for x in span(hex.column, self.columns) for y in span(hex.row, self.rows)]

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


def distance(a: Hex, b: Hex) -> int:
    dq, dr = a.q - b.q, a.r - b.r
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def neighbours(hex: Hex) -> list[Hex]:
    return [Hex(hex.q + dq, hex.r + dr) for dq, dr in DIRECTIONS]


def within(center: Hex, radius: int) -> list[Hex]:
    return [
        Hex(center.q + dq, center.r + dr)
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
    return ChunkKey(hex.q // CHUNK_SIZE, hex.row // CHUNK_SIZE)


def chunks_of(hexes: Iterable[Hex]) -> list[ChunkKey]:
    return sorted({chunk_of(hex) for hex in hexes})


def gap_to(key: ChunkKey, hex: Hex) -> int:
    """No hex of the chunk is nearer than this, since a step crosses at most one column and one row."""
    west, north, last = key.x * CHUNK_SIZE, key.y * CHUNK_SIZE, CHUNK_SIZE - 1
    return max(0, west - hex.column, hex.column - west - last, north - hex.row, hex.row - north - last)


def cell_of(hex: Hex) -> int:
    """A hex's place in its chunk, row by row."""
    return hex.row % CHUNK_SIZE * CHUNK_SIZE + hex.q % CHUNK_SIZE


def hex_in(key: ChunkKey, cell: int) -> Hex:
    row, column = divmod(cell, CHUNK_SIZE)
    return Hex.at(key.x * CHUNK_SIZE + column, key.y * CHUNK_SIZE + row)
