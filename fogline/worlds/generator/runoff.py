"""Where the rain on each sample runs, on its way to the sea."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from math import inf, sqrt

import numpy as np

from fogline.worlds.generator.grid import Ints
from fogline.worlds.generator.lattice import Lattice, Surface

WAYS = ((0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1))  # down, across


@dataclass(frozen=True)
class Runoff:
    """The samples in order from the sea up. Each array has an entry for each, in that order."""

    samples: Ints  # its index in the flattened surface
    below: Ints  # the place in this order of the sample that it drains to
    brim: Surface  # the level at which its basin overflows, or -inf if that drains to the sea
    sea: slice
    tiers: list[slice]  # of land. Each drains into the one before, so a whole tier is worked at once.


def run_off(lattice: Lattice, height: Surface, whim: Surface) -> Runoff:
    """Water takes a steep way down. In a pit it ponds, and leaves by the lowest pass.

    `whim` weighs each way into a sample, or streams would all run straight along the lattice.
    """
    below = _steepest(lattice, height, whim)
    basin, pits = _basins(height, below)
    brims, outlets = _overflows(height, basin.reshape(height.shape), len(pits))
    below[pits] = outlets[1:]
    steps = _steps_to_sea(below)
    samples = np.argsort(steps.astype(np.min_scalar_type(steps.max())), kind="stable")
    place = np.empty_like(samples)
    place[samples] = np.arange(len(samples))
    sea, *tiers = (slice(*ends) for ends in pairwise([0, *np.cumsum(np.bincount(steps)).tolist()]))
    return Runoff(samples, place[below[samples]], brims[basin[samples]], sea, tiers)


def _steepest(lattice: Lattice, height: Surface, whim: Surface) -> Ints:
    """The sea and the pits drain to themselves. Land never touches the edge, so no way leads over it."""
    rows, columns = height.shape
    inner = height[1:-1, 1:-1]
    best, step = np.zeros_like(inner), np.zeros(inner.shape, dtype=np.int32)
    for down, across in WAYS:
        dx, dy = across * lattice.dx, down * lattice.dy
        other = np.s_[1 + down : rows - 1 + down, 1 + across : columns - 1 + across]
        slope = (inner - height[other]) * whim[other] / sqrt(dx * dx + dy * dy)
        step += (slope > best) * (down * columns + across - step)
        np.maximum(best, slope, out=best)
    below = np.arange(height.size).reshape(height.shape)
    below[1:-1, 1:-1] += step * (inner > 0)
    return below.ravel()


def _basins(height: Surface, below: Ints) -> tuple[Ints, Ints]:
    """Numbers each sample for the pit that it drains to, from 1. All that reaches the sea is basin 0."""
    pits = np.flatnonzero((below == np.arange(len(below))) & (height.ravel() > 0))
    ends = below
    while not np.array_equal(farther := ends[ends], ends):
        ends = farther
    numbers = np.zeros_like(below)
    numbers[pits] = np.arange(1, len(pits) + 1)
    return numbers[ends], pits


def _overflows(height: Surface, basin: Ints, pits: int) -> tuple[Surface, Ints]:
    """Floods up from the sea. Gives each basin's brim, and the sample beyond the pass that it spills over."""
    passes: list[list[tuple[float, int, int]]] = [[] for _ in range(pits + 1)]
    for level, a, b, in_a, in_b in _lowest_passes(height, basin):
        passes[a].append((level, b, in_a))
        passes[b].append((level, a, in_b))
    brims, outlets = [0.0] * (pits + 1), [-1] * (pits + 1)
    frontier = [(-inf, 0, 0)]
    while frontier:
        brim, here, outlet = heappop(frontier)
        if outlets[here] < 0:
            brims[here], outlets[here] = brim, outlet
            for level, other, beyond in passes[here]:
                if outlets[other] < 0:
                    heappush(frontier, (max(level, brim), other, beyond))
    return np.array(brims, dtype=np.float32), np.array(outlets)


def _lowest_passes(height: Surface, basin: Ints) -> list[tuple[float, int, int, int, int]]:
    """For each two basins that touch: the level of the pass, their numbers, and a sample on each side."""
    heights, basins = height.ravel(), basin.ravel()
    steps = [down * height.shape[1] + across for down, across in WAYS[:4]]
    borders = [np.flatnonzero(basins[:-step] != basins[step:]) for step in steps]
    here = np.concatenate(borders)
    there = np.concatenate([border + step for border, step in zip(borders, steps, strict=True)])
    a, b, levels = basins[here], basins[there], np.maximum(heights[here], heights[there])
    pairs, pair = np.unique(np.minimum(a, b) * len(basins) + np.maximum(a, b), return_inverse=True)
    lowest = np.full(len(pairs), np.inf, dtype=np.float32)
    np.minimum.at(lowest, pair, levels)
    passes = np.flatnonzero(levels == lowest[pair])
    return list(zip(*(each[passes].tolist() for each in (levels, a, b, here, there)), strict=True))


def _steps_to_sea(below: Ints) -> Ints:
    steps = (below != np.arange(len(below))).astype(np.int32)
    while (farther := steps[below]).any():
        steps += farther
        below = below[below]
    return np.asarray(steps)
