"""Rain and warmth."""

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid, ranks
from fogline.worlds.generator.land.water import Waters
from fogline.worlds.generator.noise import fractal


def rainfall(grid: Grid, dice: Dice, height: Floats) -> Floats:
    """Each cell's rain, from 0.3 to 1.3.

    The wind picks up water over the sea and drops it on high ground, which leaves a rain shadow behind.
    """
    columns = height.reshape(grid.size.rows, grid.size.columns).T
    rain = np.zeros_like(columns)
    air = np.ones(grid.size.rows)
    for column in range(grid.size.columns)[:: dice.pick((1, -1))]:
        ground = columns[column]
        air = (np.roll(air, 1) + air + np.roll(air, -1)) / 3
        rain[column] = air
        lost = 0.12 * np.clip(ground - 0.35, 0, 1)
        air = air * (1 - lost) + (1 - air) * np.where(ground > 0, 0.015, 0.1)
    return 0.3 + ranks(rain.T.ravel() + 0.25 * fractal(grid, dice, 36), height > 0)


def moisture(grid: Grid, dice: Dice, rain: Floats, waters: Waters) -> Floats:
    """From 0 on the driest land to 1 on the wettest. A world with little sea has no wet land."""
    humidity = min(1, 0.3 + 3.5 * np.count_nonzero(~waters.land) / grid.count)
    banks = grid.blur((waters.river | waters.lake).astype(np.float64), 3)
    groves = fractal(grid, dice, 11, roughness=0.6)
    return humidity * ranks(rain + 0.6 * banks + 0.55 * groves, waters.land)


def warmth(grid: Grid, dice: Dice, height: Floats) -> Floats:
    """From 0 on the coldest land, which is northern or high, to 1 on the hottest."""
    latitude = grid.y / grid.height
    return ranks(latitude - 0.2 * np.maximum(height, 0) + 0.12 * fractal(grid, dice, 24, 0.6), height > 0)
