"""Shortest-path searches over land. `costs` is the price of entering each cell, where 0 means impassable."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

from fogline.rules.hexes import distance
from fogline.worlds.generator.grid import Grid

NOBODY = -1


def claim(grid: Grid, homes: Sequence[int], costs: Sequence[float]) -> tuple[list[int], list[float]]:
    """For each cell, the index of the home that reaches it most cheaply, and at what cost.

    Each home's cells are connected.
    """
    owners, spent = [NOBODY] * grid.count, [0.0] * grid.count
    frontier: list[tuple[float, int]] = []
    for owner, cell in enumerate(homes):
        owners[cell] = owner
        heappush(frontier, (0.0, cell))
    while frontier:
        so_far, cell = heappop(frontier)
        for other in grid.beside(cell):
            # A cell costs the same from every side, so the first to reach it is the cheapest.
            if owners[other] == NOBODY and costs[other]:
                owners[other], spent[other] = owners[cell], so_far + costs[other]
                heappush(frontier, (spent[other], other))
    return owners, spent


def route(grid: Grid, start: int, goal: int, costs: Sequence[float], guess: float) -> list[int]:
    """A cheap path between two cells of one landmass: A*, estimating `guess` for each remaining hex."""
    target = grid.hex(goal)
    came_from, spent = {start: start}, {start: 0.0}
    frontier = [(0.0, start)]
    while goal not in came_from:
        _, cell = heappop(frontier)
        for other in grid.beside(cell):
            total = spent[cell] + costs[other]
            if costs[other] and total < spent.get(other, inf):
                came_from[other], spent[other] = cell, total
                heappush(frontier, (total + guess * distance(grid.hex(other), target), other))
    cells = [goal]
    while cells[-1] != start:
        cells.append(came_from[cells[-1]])
    return cells
