"""Builds a seed's eroded heightmap, and finds the height of the sea for a given sea level."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fogline.rules.hexes import Size
from fogline.rules.world.heights import STEPS, Heightmap
from fogline.worlds.draft import Progress, quietly
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid
from fogline.worlds.generator.land.erosion import erode
from fogline.worlds.generator.land.heightmap import raise_land
from fogline.worlds.generator.land.lattice import Lattice, Surface
from fogline.worlds.generator.noise import fractal


@dataclass(frozen=True)
class Relief:
    """The eroded land, which is the same at every sea level."""

    seed: int
    size: Size
    samples: NDArray[np.uint16]
    means: Floats  # each cell's mean sample
    floors: Floats  # each cell's lowest sample, where a river would run

    def level(self, percent: float) -> int:
        """The height, in sample units, at which the sea covers `percent` of the world."""
        covered = round(len(self.means) * percent / 100)
        if covered == 0:
            return int(self.samples.min()) - 1
        if covered == len(self.means):
            return int(self.samples.max())
        return int(np.ceil(np.sort(self.means)[covered - 1]))

    def kept(self, percent: float) -> Heightmap:
        """The heightmap to store with a world whose sea level is `percent`."""
        rows, columns = self.samples.shape
        return Heightmap(columns, rows, self.samples.astype("<u2").tobytes(), self.level(percent))


def shape_relief(seed: int, size: Size, progress: Progress = quietly) -> Relief:
    lattice = Lattice(size)
    progress("Raising the land")
    raised = raise_surface(seed, lattice)
    progress("Wearing it down")
    samples = np.clip(
        np.rint((erode(lattice, Dice(seed, "erosion"), raised) + 2) * STEPS), 1, 4 * STEPS - 1
    ).astype(np.uint16)
    blocks = lattice.blocks(samples)
    means = blocks.sum(axis=1, dtype=np.int64) / blocks.shape[1]
    return Relief(seed, size, samples, means, blocks.min(axis=1).astype(np.float64))


def raise_surface(seed: int, lattice: Lattice) -> Surface:
    """The land before any erosion: the continent's shape, roughened most where it is high."""
    grid = Grid(lattice.size)
    smooth = lattice.spread(raise_land(grid, Dice(seed, "heightmap")), passes=lattice.down)
    grain = fractal(grid, Dice(seed, "grain"), 4, roughness=0.6, at=(lattice.x, lattice.y), finest=0.9)
    surface: Surface = smooth + grain.astype(np.float32) * (0.022 + 0.16 * np.maximum(smooth - 0.15, 0))
    # `run_off` assumes that the edge is under water.
    for edge in (surface[0], surface[-1], surface[:, 0], surface[:, -1]):
        np.minimum(edge, -0.1, out=edge)
    return surface
