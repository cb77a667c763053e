"""The heightmap's sample grid: a block of samples for each hex. Its opposite edges wrap around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fogline.rules.hexes import Size
from fogline.worlds.generator.grid import COLUMN_WIDTH, Floats

Surface = NDArray[np.floating[Any]]  # a 32-bit value for each sample, in rows

# A larger world takes 2 by 2 samples to a hex instead of 3 by 4, to fit in memory.
MOST_FINE_HEXES = 250_000


class Lattice:
    """Converts between a value for each hex and the finer grid of samples."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.across, self.down = (3, 4) if size.columns * size.rows <= MOST_FINE_HEXES else (2, 2)
        self.shape = (size.rows * self.down, size.columns * self.across)
        self.dx, self.dy = COLUMN_WIDTH / self.across, 1 / self.down
        # The samples' positions, as a row and a column that broadcast, in the units of `Grid.x` and `Grid.y`.
        self.x: Floats = (np.arange(self.shape[1])[None, :] + 0.5) * self.dx - COLUMN_WIDTH / 2
        self.y: Floats = (np.arange(self.shape[0])[:, None] + 0.5) * self.dy - 0.5

    def spread(self, values: Floats, passes: int) -> Surface:
        """Interpolates a value for each cell into a smooth surface of samples."""
        by_hex = values.reshape(self.size.rows, self.size.columns).astype(np.float32)
        columns = np.repeat(by_hex, self.down, axis=0)
        columns[:, 1::2] = np.roll(columns[:, 1::2], self.down // 2, axis=0)
        return soften(np.repeat(columns, self.across, axis=1), passes)

    def blocks(self, samples: NDArray[np.uint16]) -> NDArray[np.uint16]:
        """Groups the samples by hex: row `cell` of the result holds that cell's samples."""
        rows, columns = self.size.rows, self.size.columns
        strips = samples.reshape(rows * self.down, columns, self.across).copy()
        strips[:, 1::2] = np.roll(strips[:, 1::2], -(self.down // 2), axis=0)
        return (
            strips.reshape(rows, self.down, columns, self.across).swapaxes(1, 2).reshape(rows * columns, -1)
        )


def soften(surface: Surface, passes: int) -> Surface:
    """Blurs a surface, and keeps its sum."""
    for _ in range(passes):
        for axis in (0, 1):
            surface = (np.roll(surface, 1, axis) + surface + np.roll(surface, -1, axis)) / 3
    return surface
