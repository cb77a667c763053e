"""Where the rain on each sample runs, on its way to the sea."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from math import inf, sqrt

import numpy as np

from fogline.worlds.generator.grid import Ints
from fogline.worlds.generator.land.lattice import Lattice, Surface

WAYS = ((0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1))  # down, across
# Samples are worked this many at a time, which stay in the CPU's cache however large the world is.
BAND = 1 << 15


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
    ends, steps = _follow(below)
    # Each pit has a basin, numbered from 1. All that reaches the sea is basin 0.
    pits = np.flatnonzero((steps == 0) & (height.ravel() > 0))
    numbers = np.zeros_like(below)
    numbers[pits] = np.arange(1, len(pits) + 1)
    basin = numbers[ends]
    brims, outlets, order = _overflows(height, basin.reshape(height.shape), len(pits))
    below[pits] = outlets[1:]
    to_sea, spills_into = [0, *(steps[outlets[1:]] + 1).tolist()], basin[outlets].tolist()
    for each in order[1:]:
        to_sea[each] += to_sea[spills_into[each]]
    steps += np.array(to_sea, dtype=np.int32)[basin]

    samples = np.argsort(steps.astype(np.min_scalar_type(steps.max())), kind="stable")
    place = np.empty_like(samples)
    place[samples] = np.arange(len(samples))
    sea, *tiers = (slice(*ends) for ends in pairwise([0, *np.cumsum(np.bincount(steps)).tolist()]))
    return Runoff(samples, place[below[samples]], brims[basin[samples]], sea, tiers)


def _steepest(lattice: Lattice, height: Surface, whim: Surface) -> Ints:
    """The sea and the pits drain to themselves. Land never touches the edge, so no way leads over it."""
    rows, columns = height.shape
    below = np.arange(height.size).reshape(height.shape)
    for top in range(1, rows - 1, band := BAND // columns + 1):
        bottom = min(top + band, rows - 1)
        inner = height[top:bottom, 1:-1]
        best, step = np.zeros_like(inner), np.zeros(inner.shape, dtype=np.int32)
        for down, across in WAYS:
            dx, dy = across * lattice.dx, down * lattice.dy
            other = np.s_[top + down : bottom + down, 1 + across : columns - 1 + across]
            slope = (inner - height[other]) * whim[other] / sqrt(dx * dx + dy * dy)
            step += (slope > best) * (down * columns + across - step)
            np.maximum(best, slope, out=best)
        below[top:bottom, 1:-1] += step * (inner > 0)
    return below.ravel()


def _follow(below: Ints) -> tuple[Ints, Ints]:
    """Where each sample's water comes to rest, and after how many steps. Each pass doubles its stride."""
    ends = below.copy()
    steps = (below != np.arange(len(below))).astype(np.int32)
    for start in range(0, len(below), BAND):
        moving = start + np.flatnonzero(steps[start : start + BAND])
        while len(moving):
            reached = ends[moving]
            farther = steps[reached]
            steps[moving] += farther
            ends[moving] = ends[reached]
            moving = moving[farther > 0]
    return ends, np.asarray(steps)


def _overflows(height: Surface, basin: Ints, pits: int) -> tuple[Surface, Ints, list[int]]:
    """Floods up from the sea.

    Gives each basin's brim, the sample beyond the pass that it spills over, and the order of flooding.
    """
    sides, others, levels, beyond = _lowest_passes(height, basin)
    first: list[int] = np.searchsorted(sides, np.arange(pits + 2)).tolist()
    other_of, level_of, beyond_of = others.tolist(), levels.tolist(), beyond.tolist()
    brims, outlets, flooded = [-inf] + [inf] * pits, [0] * (pits + 1), [False] * (pits + 1)
    frontier, order = [(-inf, 0)], []
    while frontier:
        brim, here = heappop(frontier)
        if flooded[here]:
            continue
        flooded[here] = True
        order.append(here)
        for way in range(first[here], first[here + 1]):
            if not flooded[other := other_of[way]]:
                level = level_of[way] if level_of[way] > brim else brim
                if level < brims[other]:
                    brims[other], outlets[other] = level, beyond_of[way]
                    heappush(frontier, (level, other))
                elif level == brims[other] and beyond_of[way] < outlets[other]:
                    outlets[other] = beyond_of[way]
    return np.array(brims, dtype=np.float32), np.array(outlets), order


def _lowest_passes(height: Surface, basin: Ints) -> tuple[Ints, Ints, Surface, Ints]:
    """The lowest pass from each basin to each neighbour: their numbers, its level, and its near side."""
    heights, basins = height.ravel(), basin.ravel()
    steps = [down * height.shape[1] + across for down, across in WAYS[:4]]

    def lowest(here: Ints, there: Ints) -> tuple[Ints, Ints]:
        a, b, levels = basins[here], basins[there], np.maximum(heights[here], heights[there])
        pairs, pair = np.unique(np.minimum(a, b) * len(basins) + np.maximum(a, b), return_inverse=True)
        least = np.full(len(pairs), np.inf, dtype=np.float32)
        np.minimum.at(least, pair, levels)
        passes = levels == least[pair]
        return here[passes], there[passes]

    def in_band(start: int) -> tuple[Ints, Ints]:
        bands = (basins[start : start + BAND + step] for step in steps)
        borders = [
            start + np.flatnonzero(band[:-step] != band[step:])
            for band, step in zip(bands, steps, strict=True)
        ]
        return lowest(np.concatenate(borders), np.concatenate(list(map(np.add, borders, steps))))

    here, there = lowest(*np.concatenate([in_band(start) for start in range(0, len(basins), BAND)], axis=1))
    near, far = np.concatenate([here, there]), np.concatenate([there, here])
    keys = basins[near] * len(basins) + basins[far]
    ways, way = np.unique(keys, return_inverse=True)
    nearest, level = np.full(len(ways), len(basins)), np.empty(len(ways), dtype=np.float32)
    np.minimum.at(nearest, way, near)
    level[way] = np.maximum(heights[near], heights[far])
    return ways // len(basins), ways % len(basins), level, nearest
