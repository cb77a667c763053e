"""The world's hexes as flat arrays. A cell is a hex's index in them, row by row."""

from collections.abc import Iterable
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from fogline.rules.hexes import Hex, Size, neighbours

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

COLUMN_WIDTH = sqrt(3) / 2


class Grid:
    """The geometry of a world of one size: each cell's position and neighbours."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.count = size.columns * size.rows
        cells = np.arange(self.count, dtype=np.int64)
        row, column = np.divmod(cells, size.columns)
        # The position of each hex's centre, in units where neighbours are 1 apart.
        self.x: Floats = column * COLUMN_WIDTH
        self.y: Floats = row + column % 2 / 2
        self.width, self.height = size.columns * COLUMN_WIDTH, float(size.rows)
        self.edge: Mask = (column % (size.columns - 1) == 0) | (row % (size.rows - 1) == 0)
        self._steps = [
            [hex.row * size.columns + hex.column - parity for hex in neighbours(Hex.at(parity, 0))]
            for parity in (0, 1)
        ]
        # A row for each of the six directions, giving each cell's neighbour. Where the neighbour would be
        # outside the world, the entry is the cell itself.
        self.around: Ints = cells + np.array(self._steps)[column % 2].T
        self._beside_edge: dict[int, list[int]] = {}
        for cell in cells_of(self.edge):
            others = [self.cell(hex) if size.holds(hex) else cell for hex in neighbours(self.hex(cell))]
            self.around[:, cell] = others
            self._beside_edge[cell] = [other for other in others if other != cell]

    def cell(self, hex: Hex) -> int:
        return hex.row * self.size.columns + hex.column

    def hex(self, cell: int) -> Hex:
        row, column = divmod(cell, self.size.columns)
        return Hex.at(column, row)

    def beside(self, cell: int) -> list[int]:
        if cell in self._beside_edge:
            return self._beside_edge[cell]
        return [cell + step for step in self._steps[cell % self.size.columns % 2]]

    def touching(self, mask: Mask) -> Ints:
        """How many of each cell's neighbours are in the mask."""
        return np.asarray(mask[self.around].sum(axis=0), dtype=np.int64)

    def steps_from(self, mask: Mask, limit: int) -> Ints:
        """Each cell's distance from the nearest cell in the mask, capped at `limit`."""
        steps = np.zeros(self.count, dtype=np.int64)
        for _ in range(limit):
            steps += ~mask
            mask = mask | mask[self.around].any(axis=0)
        return steps

    def blur(self, values: Floats, passes: int) -> Floats:
        for _ in range(passes):
            values = sum((values[side] for side in self.around), start=values) / 7
        return values

    def mask(self, cells: Iterable[int]) -> Mask:
        mask = np.zeros(self.count, dtype=np.bool_)
        mask[list(cells)] = True
        return mask

    def patches(self, mask: Mask) -> list[list[int]]:
        """The mask's connected groups, largest first."""
        left = mask.tolist()
        patches = []
        for start in cells_of(mask):
            if left[start]:
                left[start] = False
                patch = [start]
                for cell in patch:
                    for other in self.beside(cell):
                        if left[other]:
                            left[other] = False
                            patch.append(other)
                patches.append(patch)
        return sorted(patches, key=len, reverse=True)

    def spaced(self, cells: Iterable[int], gap: float, limit: int | None = None) -> list[int]:
        """Takes cells in order, and skips any that is nearer than `gap` to a cell already taken."""
        taken: list[int] = []
        crowded = np.zeros(self.count, dtype=np.bool_)
        for cell in cells:
            if len(taken) == limit:
                break
            if not crowded[cell]:
                taken.append(cell)
                near, distances = self.near(self.x[cell], self.y[cell], gap)
                crowded[near[distances < gap]] = True
        return taken

    def near(self, x: float, y: float, reach: float) -> tuple[Ints, Floats]:
        """The cells in a box that covers all within `reach` of a point, and their distances from it."""
        left, right = int((x - reach) / COLUMN_WIDTH), int((x + reach) / COLUMN_WIDTH) + 1
        columns = np.arange(max(0, left), min(self.size.columns, right))
        rows = np.arange(max(0, int(y - reach) - 1), min(self.size.rows, int(y + reach) + 1))
        cells = (rows[:, None] * self.size.columns + columns).ravel()
        across, down = self.x[cells] - x, self.y[cells] - y
        return cells, np.sqrt(across * across + down * down)


def cells_of(mask: Mask) -> list[int]:
    cells: list[int] = np.flatnonzero(mask).tolist()
    return cells


def best_first(scores: Floats, among: Mask) -> list[int]:
    """The cells in `among`, from the highest score to the lowest."""
    cells = np.flatnonzero(among)
    ordered: list[int] = cells[np.argsort(-scores[cells], kind="stable")].tolist()
    return ordered


def ranks(values: Floats, among: Mask) -> Floats:
    """Each cell's percentile rank, from 0 to 1, among the cells in `among`.

    A threshold on ranks selects the same share of the world for every seed.
    """
    ordered = np.sort(values[among])
    return np.asarray(np.searchsorted(ordered, values) / max(1, len(ordered)), dtype=np.float64)
