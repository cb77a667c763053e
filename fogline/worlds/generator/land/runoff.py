"""Flow routing: the path that rain takes from each sample to the sea."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from math import inf, sqrt

import numpy as np

from fogline.worlds.generator.grid import Ints
from fogline.worlds.generator.land.lattice import Lattice, Surface

OFFSETS = ((0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1))  # down, across
# Samples are processed in batches of this size, which fit in the CPU's cache however large the world is.
BAND = 1 << 15


@dataclass(frozen=True)
class Runoff:
    """The samples, sorted from the sea upstream. Each array has an entry for each sample, in that order."""

    samples: Ints  # its index in the flattened surface
    below: Ints  # the place in this order of the sample that it drains to
    brim: Surface  # the level at which its basin overflows, or -inf if that drains to the sea
    sea: slice
    # The land samples, grouped by steps to the sea. Each tier drains into the one before, so a whole tier can
    # be processed in one array operation.
    tiers: list[slice]


def run_off(lattice: Lattice, height: Surface, jitter: Surface) -> Runoff:
    """Routes water down the steepest slope. In a pit it ponds, and leaves over the lowest pass.

    `jitter` is a random weight on the slope into each sample. Without it, streams would all run straight
    along the lattice.
    """
    below = _steepest(lattice, height, jitter)
    ends, steps = _follow(below)
    # Each pit has a basin, numbered from 1. Everything that drains to the sea is basin 0.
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


def _steepest(lattice: Lattice, height: Surface, jitter: Surface) -> Ints:
    """The sample that each sample drains to. The sea and the pits drain to themselves.

    Land never touches the edge of the array, so no flow crosses the edge.
    """
    rows, columns = height.shape
    below = np.arange(height.size).reshape(height.shape)
    for top in range(1, rows - 1, band := BAND // columns + 1):
        bottom = min(top + band, rows - 1)
        inner = height[top:bottom, 1:-1]
        best, step = np.zeros_like(inner), np.zeros(inner.shape, dtype=np.int32)
        for down, across in OFFSETS:
            dx, dy = across * lattice.dx, down * lattice.dy
            other = np.s_[top + down : bottom + down, 1 + across : columns - 1 + across]
            slope = (inner - height[other]) * jitter[other] / sqrt(dx * dx + dy * dy)
            step += (slope > best) * (down * columns + across - step)
            np.maximum(best, slope, out=best)
        below[top:bottom, 1:-1] += step * (inner > 0)
    return below.ravel()


def _follow(below: Ints) -> tuple[Ints, Ints]:
    """Where each sample's water comes to rest, and after how many steps. Computed by pointer jumping."""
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
    """Floods the basins from the sea upward (a priority flood).

    Returns each basin's overflow level, the sample that it spills into, and the order of flooding.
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
    """The lowest pass between each pair of adjacent basins, once in each direction.

    Returns the near basin, the far basin, the pass's level, and the sample on the near side.
    """
    heights, basins = height.ravel(), basin.ravel()
    steps = [down * height.shape[1] + across for down, across in OFFSETS[:4]]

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
