"""Mountain ranges: long wandering spines, with spurs."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid, Mask, best_first
from fogline.worlds.generator.noise import fractal

STRIDE = 1.5
SPUR_CHANCE = 0.13


class Crest(NamedTuple):
    """A point on a range's spine: its position, its heading as a unit vector, and its height."""

    x: float
    y: float
    east: float
    south: float
    height: float


def raise_ranges(grid: Grid, dice: Dice, inland: Mask) -> Floats:
    """Uplift from 0 to about 1, along spines that pass through `inland`."""
    # Ranges grow with the world, but more slowly, so a large world also has more of them.
    scale = sqrt(sqrt(grid.count))
    breadth = min(6.5, 0.44 * scale)
    flanks = 1 + 0.35 * np.clip(fractal(grid, dice, 5, roughness=0.7), -1.5, 1.5)
    uplift = np.zeros(grid.count)
    for cell in grid.spaced(best_first(dice.rolls(grid.count), inland), gap=0.27 * scale * min(scale, 14)):
        east, south = _unit(dice.between(-1, 1), dice.between(-1, 1))
        height = dice.between(0.9, 1.05)
        for way in (1, -1):
            start = Crest(float(grid.x[cell]), float(grid.y[cell]), way * east, way * south, height)
            for crest in _range(dice, start, length=scale * dice.between(2.0, 3.6)):
                reach = breadth * (0.4 + 0.6 * crest.height)
                cells, distances = grid.near(crest.x, crest.y, 1.7 * reach)
                slope = np.maximum(0, 1 - distances / (reach * flanks[cells]))
                uplift[cells] = np.maximum(uplift[cells], crest.height * slope * (0.4 + 0.6 * slope))
    # Noise along the ridges makes summits and passes.
    return uplift * (1 + 0.28 * np.clip(fractal(grid, dice, 5, roughness=0.7), -1.5, 1.5))


def _range(dice: Dice, start: Crest, length: float) -> Iterator[Crest]:
    for crest in _spine(dice, start, length):
        yield crest
        if dice.roll() < SPUR_CHANCE:
            east, south = _turned(crest.east, crest.south, dice.pick((-1.5, 1.5)))
            spur = Crest(crest.x, crest.y, east, south, 0.65 * crest.height)
            yield from _spine(dice, spur, length * dice.between(0.2, 0.35))


def _spine(dice: Dice, start: Crest, length: float) -> Iterator[Crest]:
    x, y, east, south, height = start
    strides = max(2, int(length / STRIDE))
    curve = dice.between(-0.05, 0.05)
    for stride in range(strides):
        along = stride / strides
        yield Crest(x, y, east, south, height * (1 - 0.65 * along * along * along))
        east, south = _turned(east, south, curve + dice.between(-0.25, 0.25))
        jog = dice.between(-0.8, 0.8)
        x, y = x + STRIDE * east - jog * south, y + STRIDE * south + jog * east


def _turned(east: float, south: float, turn: float) -> tuple[float, float]:
    return _unit(east - turn * south, south + turn * east)


def _unit(east: float, south: float) -> tuple[float, float]:
    length = sqrt(east * east + south * south)
    return (east / length, south / length) if length else (1.0, 0.0)
