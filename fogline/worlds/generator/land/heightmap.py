"""The shape of the land: one main continent, with bays, islands and ranges."""

from math import sqrt

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid, ranks
from fogline.worlds.generator.land.ranges import raise_ranges
from fogline.worlds.generator.land.water import ocean_of
from fogline.worlds.generator.noise import fractal, warped

LAND_SHARE = 0.52
MAINLAND_SHARE = 0.8
# Strengths with which land is pulled toward the middle. The weakest that gives a mainland is used, because it
# gives the most irregular coast.
PULLS = (0.7, 1.0, 1.4, 2.0, 3.0, 5.0, 10.0, 100.0)
EDGE_DEPTH = -0.3  # the world's edge is at least this deep
CLIMB = 24  # the ground rises for this many hexes inland


def raise_land(grid: Grid, dice: Dice) -> Floats:
    """Each cell's height before erosion.

    0 is the provisional sea level that erosion works toward, the highest peaks are near 1, and the world's
    edge is under water.
    """
    narrowest = min(grid.width, grid.height)
    span = min(sqrt(grid.width * grid.height), 3 * narrowest)
    at = warped(grid, dice, span / 3, reach=span / 14)
    plates = fractal(grid, dice, span / 2.8, roughness=0.62, at=at)
    remoteness, brink = _remoteness(grid), _brink(grid, narrowest / 7)
    uplift = raise_ranges(grid, dice, inland=_above_sea(plates - remoteness - brink) > 0.1)
    downs = fractal(grid, dice, min(16, span / 2), roughness=0.55)
    isles = fractal(grid, dice, span / 8, roughness=0.55, at=at) - 0.1 - brink

    for pull in PULLS:
        # Ranges that run out to sea leave capes and chains of islands.
        continent = _above_sea(plates + 0.3 * uplift + 0.15 * downs - pull * remoteness - brink)
        # Isles sink near the continent, which keeps a strait between them and it.
        offshore = isles - 0.15 * (4 - grid.steps_from(continent > 0, 4)) - 0.15 * pull * remoteness
        base = _above_sea(np.maximum(continent, offshore))
        land = (base > 0) & ~grid.edge
        if len(grid.patches(land)[0]) >= MAINLAND_SHARE * land.sum():
            break

    # Ground climbs away from the ocean, which shrinks inland seas and gives rivers a long way to run.
    climb = grid.blur(grid.steps_from(ocean_of(grid, ~land), CLIMB) / CLIMB, 2)
    base = np.where(land | (climb > 0.2), base + 0.4 * climb, base)
    # The interior levels off, so that ranges stand out from it and it is not one great dome.
    inland = np.maximum(base, 0) / (np.abs(base) + 0.42)
    shore = np.minimum(1, 0.3 + 1.9 * inland)
    height = inland * (0.3 + 0.13 * np.clip(downs, -2, 2) + 0.12 * climb) + 0.8 * uplift * shore
    # The sea floor has hills too, since a low sea level exposes it.
    depth = np.maximum(-base, 0) / (np.abs(base) + 1)
    floor = -depth * (0.7 - 0.1 * np.clip(downs, -2, 2))
    return np.where(grid.edge, np.minimum(floor, EDGE_DEPTH), np.where(base > 0, height, floor))


def _above_sea(values: Floats) -> Floats:
    everywhere = np.ones(len(values), dtype=np.bool_)
    return values - float(values[ranks(values, everywhere) <= 1 - LAND_SHARE].max())


def _remoteness(grid: Grid) -> Floats:
    """How far out each cell is: 0 in the middle of the world, and 1 at the middle of each edge.

    In a long, thin world, the region that counts as the middle is long too.
    """
    total = np.zeros(grid.count)
    for place, length in ((grid.x, grid.width), (grid.y, grid.height)):
        slope = min(length / 2, grid.width, grid.height)
        out = np.maximum(0, 1 - np.minimum(place, length - place) / slope)
        total += out * out
    return total


def _brink(grid: Grid, margin: float) -> Floats:
    """A steep drop near the world's edge, so that the edge never cuts a coast off in a straight line."""
    total = np.zeros(grid.count)
    for place, length in ((grid.x, grid.width), (grid.y, grid.height)):
        out = np.maximum(0, 1 - np.minimum(place, length - place) / margin)
        total += 1.2 * out * out
    return total
