"""Fits the world around the cells of a staggered grid, which may be pointy-top.

A cell's (x, y) becomes axial coordinates (u, v), which are rotated and then shifted to (q, r). Neither step
can separate neighbours or mirror the map.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fogline.rules.hexes import CHUNK_CELLS, Size
from fogline.worlds.draft import MAX_HEXES, MAX_SIDE

Numbers = NDArray[np.int64]

# Rotation matrices from (u, v) to (q, r), by degrees clockwise. Pointy-top axes are 30 degrees from flat-top
# axes, so reading pointy-top coordinates as flat-top is already a rotation by 30.
_TURNS = {
    0: ((1, 0), (0, 1)),
    30: ((1, 0), (0, 1)),
    -30: ((1, 1), (-1, 0)),
    90: ((0, -1), (1, 1)),
}

# Rotating by 30 degrees about doubles the bounding rectangle of an ordinary map. A map three times as long as
# it is wide grows by this factor. A longer map would be mostly padding, so it is rotated by 90 instead.
MAX_GROWTH = 2.5


@dataclass(frozen=True)
class Placement:
    flat_top: bool
    even: bool
    turn: int
    shift_q: int
    shift_r: int
    size: Size

    def hexes(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        q, r = _turned(self.flat_top, self.even, self.turn, x, y)
        return q + self.shift_q, r + self.shift_r

    def describe(self, cell: str) -> str:
        if self.flat_top:
            column = _sum(("x", 1), ("", self.shift_q))
            row = _sum(("y", 1), ("", self.shift_r + (self.shift_q - self.even) // 2))
            return f"{cell} (x, y) is column {column}, row {row}: q = column, r = row - floor(q / 2)."
        (qu, qv), (ru, rv) = _TURNS[self.turn]
        q = _sum(("u", qu), ("y", qv), ("", self.shift_q))
        r = _sum(("u", ru), ("y", rv), ("", self.shift_r))
        return (
            f"Turned {abs(self.turn)} degrees {'clockwise' if self.turn > 0 else 'counter-clockwise'} "
            f"to make the hexes flat-top. {cell} (x, y) is the hex q = {q}, r = {r}, "
            f"where u = x - {'ceil' if self.even else 'floor'}(y / 2)."
        )


def place(flat_top: bool, even: bool, x: Numbers, y: Numbers) -> Placement:
    """Fits a world around these cells."""
    if flat_top:
        return _fit(flat_top, even, 0, x, y)
    tilted = min(_fit(flat_top, even, 30, x, y), _fit(flat_top, even, -30, x, y), key=_area)
    sideways = _fit(flat_top, even, 90, x, y)
    allowed = min(max(MAX_GROWTH * _area(sideways), CHUNK_CELLS), MAX_HEXES)
    return tilted if _area(tilted) <= allowed and max(tilted.size) <= MAX_SIDE else sideways


def _fit(flat_top: bool, even: bool, turn: int, x: Numbers, y: Numbers) -> Placement:
    q, r = _turned(flat_top, even, turn, x, y)
    shift_q = -int(q.min())
    if flat_top:
        # Tiled's lowered columns must land on odd ones for its rows to stay rows. It may cost a column.
        shift_q += (shift_q + even) % 2
    rows = r + (q + shift_q) // 2
    size = Size(int(q.max()) + shift_q + 1, int(rows.max() - rows.min()) + 1)
    return Placement(flat_top, even, turn, shift_q, -int(rows.min()), size)


def _turned(flat_top: bool, even: bool, turn: int, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
    u, v = (x, y - (x + even) // 2) if flat_top else (x - (y + even) // 2, y)
    (qu, qv), (ru, rv) = _TURNS[turn]
    return qu * u + qv * v, ru * u + rv * v


def _area(placement: Placement) -> int:
    return placement.size.columns * placement.size.rows


def _sum(*terms: tuple[str, int]) -> str:
    """Formats a sum such as "u - y + 3".

    A named term has a weight of 1, 0 or -1; the unnamed is a constant.
    """
    text = " ".join(f"{'-' if weight < 0 else '+'} {name or abs(weight)}" for name, weight in terms if weight)
    return text[2:] if text.startswith("+") else f"-{text[2:]}"
