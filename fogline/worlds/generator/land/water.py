"""Finds the ocean, lakes and rivers of a heightmap."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush

import numpy as np

from fogline.worlds.generator.grid import Floats, Grid, Mask, cells_of, ranks

RIVER_SHARE = 0.06
SHORTEST_RIVER = 4


@dataclass(frozen=True)
class Waters:
    ocean: Mask
    lake: Mask
    river: Mask
    flow: Floats  # the rain of every cell upstream

    @property
    def land(self) -> Mask:
        return ~(self.ocean | self.lake)


def drain(grid: Grid, height: Floats, floor: Floats, rain: Floats) -> Waters:
    """Routes rain downhill by each cell's `floor`, its lowest sample. A world with no sea has no rivers."""
    sunken = height <= 0
    ocean = ocean_of(grid, sunken)
    order, downstream = _courses(grid, floor, sunken)

    levels, flows = np.where(sunken, -np.inf, floor).tolist(), rain.tolist()
    for cell in order:
        levels[cell] = max(levels[cell], levels[downstream[cell]])
    for cell in reversed(order):
        flows[downstream[cell]] += flows[cell]
    level, flow = np.array(levels), np.array(flows)

    # Flow only grows on the way down, so a river that starts cannot stop short of open water.
    stream = ~sunken & sunken.any() & (ranks(flow, ~sunken) >= 1 - RIVER_SHARE)
    # Where a river would have to climb out of a hollow, it fills the hollow as a lake.
    hollows = grid.patches(level > floor)
    fed = grid.mask(cell for hollow in hollows if stream[hollow].any() for cell in hollow)
    lake = (sunken & ~ocean) | (fed & (stream | (level > height)))
    return Waters(ocean, lake, _without_stubs(grid, stream, order, downstream) & ~lake, flow)


def ocean_of(grid: Grid, sunken: Mask) -> Mask:
    """The water that reaches the edge of the world."""
    return grid.mask(cell for sea in grid.patches(sunken) if grid.edge[sea].any() for cell in sea)


def _courses(grid: Grid, floor: Floats, sea: Mask) -> tuple[list[int], list[int]]:
    """Visits the land from the coast, lowest cell first. Returns that order, and where each cell drains."""
    heights, reached = floor.tolist(), sea.tolist()
    downstream: list[int] = grid.around[np.argmax(sea[grid.around], axis=0), np.arange(grid.count)].tolist()
    frontier = [(heights[cell], cell, cell) for cell in cells_of(~sea & (grid.touching(sea) > 0))]
    for _, _, cell in frontier:
        reached[cell] = True
    heapify(frontier)
    order: list[int] = []
    while frontier:
        _, _, cell = heappop(frontier)
        order.append(cell)
        for other in grid.beside(cell):
            if not reached[other]:
                reached[other] = True
                downstream[other] = cell
                # Ties go to the cell that was queued first, so a river crosses flat ground by a short path.
                heappush(frontier, (heights[other], len(order), other))
    return order, downstream


def _without_stubs(grid: Grid, river: Mask, order: list[int], downstream: list[int]) -> Mask:
    """Drops each branch that is too short to look like a river, unless the world has none longer."""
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
    shortest = min(SHORTEST_RIVER, max(map(len, finished), default=0))
    return grid.mask(cell for branch in finished if len(branch) >= shortest for cell in branch)
