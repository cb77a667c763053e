"""Where water stands on a heightmap, and where it runs."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid, Ints, Mask, cells_of, ranks

LAKE_SHARE = 0.015
LAKE_DEPTH = 0.01
RIVER_SHARE = 0.06
SHORTEST_RIVER = 4
# Unevenness too small to see, which bends rivers on an even slope.
MEANDER = 0.025


@dataclass(frozen=True)
class Waters:
    ocean: Mask
    lake: Mask
    river: Mask
    flow: Floats  # the rain of every cell upstream
    hollow: Floats  # how far a cell lies below the lip of its basin

    @property
    def land(self) -> Mask:
        return ~(self.ocean | self.lake)


def drain(grid: Grid, dice: Dice, height: Floats, rain: Floats) -> Waters:
    sunken = height <= 0
    ocean = ocean_of(grid, sunken)
    ground = height + MEANDER * dice.rolls(grid.count)
    order, downstream = _courses(grid, ground, ocean)

    levels, flows = height.tolist(), rain.tolist()
    for cell in order:
        levels[cell] = max(levels[cell], levels[downstream[cell]])
    for cell in reversed(order):
        flows[downstream[cell]] += flows[cell]
    hollow, flow = np.array(levels) - height, np.array(flows)

    # Only the deepest dips in a hollow hold water, as if its river had cut through the lip.
    dip = np.where(sunken, 0, np.minimum(hollow, grid.blur(np.maximum(height, 0), 12) - height))
    deep = (dip > LAKE_DEPTH) & (ranks(dip, ~sunken) >= 1 - LAKE_SHARE)
    lake = ~ocean & (sunken | (deep & (grid.touching(deep) >= 2)))
    land = ~(ocean | lake)
    # Flow only grows on the way down, so a river that starts cannot stop short of open water.
    river = land & (ranks(flow, land) >= 1 - RIVER_SHARE)
    return Waters(ocean, lake, _without_stubs(grid, river, order, downstream), flow, hollow)


def ocean_of(grid: Grid, sunken: Mask) -> Mask:
    """The water that reaches the edge of the world."""
    by_edge = grid.touching(grid.edge) > 0
    seas = (patch for patch in grid.patches(sunken) if by_edge[patch].any())
    return grid.edge | grid.mask(cell for sea in seas for cell in sea)


def _courses(grid: Grid, ground: Floats, ocean: Mask) -> tuple[list[int], list[int]]:
    """Climbs from the coast, lowest cell first. Gives the order of the climb, and where each cell drains."""
    heights, reached = ground.tolist(), ocean.tolist()
    outlets: Ints = grid.around[np.argmax(ocean[grid.around], axis=0), np.arange(grid.count)]
    downstream: list[int] = outlets.tolist()
    frontier = [(heights[cell], cell) for cell in cells_of(~ocean & (grid.touching(ocean) > 0))]
    for _, cell in frontier:
        reached[cell] = True
    heapify(frontier)
    order = []
    while frontier:
        _, cell = heappop(frontier)
        order.append(cell)
        for other in grid.beside(cell):
            if not reached[other]:
                reached[other] = True
                downstream[other] = cell
                heappush(frontier, (heights[other], other))
    return order, downstream


def _without_stubs(grid: Grid, river: Mask, order: list[int], downstream: list[int]) -> Mask:
    """Drops each branch that is too short to read as a river, unless the world has none longer."""
    wet = river.tolist()
    branches: dict[int, list[int]] = {}  # by the cell that each is about to enter
    finished = []
    for cell in reversed(order):
        if wet[cell]:
            branch = branches.pop(cell, [])
            branch.append(cell)
            rival = branches.get(downstream[cell], [])
            if not wet[downstream[cell]] or len(rival) >= len(branch):
                finished.append(branch)
            else:
                finished.append(rival)
                branches[downstream[cell]] = branch
    shortest = min(SHORTEST_RIVER, max(map(len, finished)))
    return grid.mask(cell for branch in finished if len(branch) >= shortest for cell in branch)
