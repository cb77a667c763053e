"""Hydraulic and thermal erosion. Both only move material, so the total mass stays the same."""

from typing import NamedTuple

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.land.lattice import Lattice, Surface, soften
from fogline.worlds.generator.land.runoff import Runoff, run_off

AGES = 10
# A stream cuts in proportion to its slope and to the square root of the area that it drains.
CUTTING = 0.075
# The share of its sediment that a stream drops per hex, for a stream that drains only one hex.
SETTLING = 0.35
POND_SILTING = 0.12  # the share of a pond's depth that silts up in one age
SHALLOWEST_LAKE = 0.02
TALUS = 0.22  # the steepest stable slope, in height per hex
SLUMPING = 0.2
CREEP = 0.035  # the rate at which soil moves down any slope, however gentle
_UNITS = 1 << 30


class Washed(NamedTuple):
    """The result of one age of hydraulic erosion."""

    height: Surface
    cut: Surface  # what the streams took from each sample
    laid: Surface  # what they left on each
    offshore: float  # what they carried out to sea


def erode(lattice: Lattice, dice: Dice, height: Surface) -> Surface:
    """Wears the land down toward the sea at height 0, whose floor takes what is washed away."""
    jitter = (0.25 + dice.rolls(height.size)).astype(np.float32).reshape(height.shape)
    offshore = 0.0
    for _ in range(AGES):
        washed = wash(lattice, height, jitter)
        height, offshore = slump(lattice, washed.height), offshore + washed.offshore
    silted = _silt_up(run_off(lattice, height, jitter), height)
    # The last silt stays in the ponds. The rest settles at sea, thickest where that is deepest.
    depth = np.maximum(-silted, 0)
    return silted + depth * ((offshore - mass(silted - height)) / mass(depth))


def wash(lattice: Lattice, height: Surface, jitter: Surface) -> Washed:
    """One age of hydraulic erosion: streams carve their beds, and drop their load on flats and in ponds."""
    runoff = run_off(lattice, height, jitter)
    ground, plot = height.ravel()[runoff.samples], lattice.dx * lattice.dy
    area = np.full_like(ground, plot)
    for tier in reversed(runoff.tiers):
        np.add.at(area, runoff.below[tier], area[tier].copy())

    # Each bed sinks toward the already lowered bed downstream of it. This implicit step stays numerically
    # stable however much is cut.
    power = CUTTING / lattice.dy * np.sqrt(area)
    share, bed = power / (1 + power), np.maximum(ground, 0)
    for tier in runoff.tiers:
        bed[tier] -= share[tier] * np.maximum(bed[tier] - bed[runoff.below[tier]], 0)
    cut = np.maximum(ground, 0) - bed

    load, laid = cut.copy(), np.zeros_like(cut)
    settling, room = SETTLING * plot / area, POND_SILTING * np.maximum(runoff.brim - bed, 0)
    for tier in reversed(runoff.tiers):
        laid[tier] = np.minimum(load[tier], load[tier] * settling[tier] + room[tier])
        np.add.at(load, runoff.below[tier], load[tier] - laid[tier])

    # Floods spread sediment beyond the bed.
    taken, left = _in_rows(runoff, cut, height), soften(_in_rows(runoff, laid, height), 1)
    return Washed(height - taken + left, taken, left, mass(load[runoff.sea]))


def slump(lattice: Lattice, height: Surface) -> Surface:
    """One age of thermal erosion: ground steeper than `TALUS` slides down onto its neighbour."""
    for axis, run in ((0, lattice.dy), (1, lattice.dx)):
        drop = height - np.roll(height, 1, axis)
        slide = CREEP * drop + SLUMPING * (drop - np.clip(drop, -TALUS * run, TALUS * run))
        height = height - slide + np.roll(slide, -1, axis)
    return height


def mass(surface: Surface) -> float:
    """The sum of a surface. It is added up as integers, since float sums differ between machines."""
    return int((surface * _UNITS).astype(np.int64).sum()) / _UNITS


def _silt_up(runoff: Runoff, height: Surface) -> Surface:
    """Fills each shallow pond to its brim, which leaves a flat. The deep ones stay, as lakes."""
    ground = height.ravel()[runoff.samples]
    depth = runoff.brim - ground
    # Basins that share a brim hold one pond.
    brims = np.unique(runoff.brim[depth > SHALLOWEST_LAKE])
    silted = (depth > 0) & ~np.isin(runoff.brim, brims)
    return _in_rows(runoff, np.where(silted, runoff.brim, ground), height)


def _in_rows(runoff: Runoff, values: Surface, like: Surface) -> Surface:
    surface = np.empty_like(values)
    surface[runoff.samples] = values
    return surface.reshape(like.shape)
