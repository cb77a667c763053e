"""Divides the land into areas, and groups the areas into regions."""

from collections import Counter, deque
from collections.abc import Sequence

import numpy as np

from fogline.rules.world.land import TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.paths import NOBODY, claim
from fogline.worlds.generator.grid import Grid, best_first
from fogline.worlds.generator.land.terrain import Country

HOME_GAP = 10.5
SMALL_AREA, LARGE_AREA = 105, 290
SMALLEST_NAMED_ISLAND = 25
REGION_GAP = 34
# Extra costs for crossing rivers and ridges, so that borders tend to follow them.
BARRIERS = {TerrainFamily.RIVER: 6.0, TerrainFamily.MOUNTAIN: 2.0, TerrainFamily.HILLS: 0.4}


def divide(country: Country, dice: Dice) -> list[list[int]]:
    """The cells of each area: connected, and all land. Islets belong to none."""
    grid, rolls = country.grid, dice.rolls(country.grid.count)
    costs = np.where(country.waters.land, 1 + country.by_family(BARRIERS) + rolls / 2, 0)
    homes = []
    for landmass in country.landmasses:
        if len(landmass) >= SMALLEST_NAMED_ISLAND:
            homes += grid.spaced(best_first(-costs, grid.mask(landmass)), HOME_GAP)
    owners, _ = claim(grid, homes, costs.tolist())
    areas: list[list[int]] = [[] for _ in homes]
    for cell, owner in enumerate(owners):
        if owner != NOBODY:
            areas[owner].append(cell)

    for index in sorted(range(len(areas)), key=lambda index: len(areas[index])):
        if len(areas[index]) < SMALL_AREA:
            _dissolve(grid, areas, owners, index)
    return [cells for cells in areas if cells]


def _dissolve(grid: Grid, areas: list[list[int]], owners: list[int], index: int) -> None:
    """Merges a small area into the neighbouring area that it fits best, if it has any neighbour."""
    cells = areas[index]
    borders = Counter(owners[other] for cell in cells for other in grid.beside(cell))
    del borders[index], borders[NOBODY]
    if borders:
        heir = min(
            borders,
            key=lambda other: (
                max(0, len(areas[other]) + len(cells) - LARGE_AREA),
                len(areas[other]) / borders[other],
            ),
        )
        for cell in cells:
            owners[cell] = heir
        areas[heir] += cells
        areas[index] = []


def gather(grid: Grid, areas: Sequence[Sequence[int]]) -> list[list[int]]:
    """Groups areas into regions, and returns the indexes of each region's areas.

    Each region grows outward from one area, its seat. An island with no seat joins the nearest seat's region.
    """
    owners = [NOBODY] * grid.count
    for index, cells in enumerate(areas):
        for cell in cells:
            owners[cell] = index
    middles = [sorted(cells)[len(cells) // 2] for cells in areas]
    seats = grid.spaced(sorted(middles, key=lambda cell: -len(areas[owners[cell]])), REGION_GAP)

    region_of = {owners[seat]: region for region, seat in enumerate(seats)}
    frontier = deque(region_of)
    while frontier:
        index = frontier.popleft()
        for other in (owners[other] for cell in areas[index] for other in grid.beside(cell)):
            if other != NOBODY and other not in region_of:
                region_of[other] = region_of[index]
                frontier.append(other)

    regions: list[list[int]] = [[] for _ in seats]
    for index, middle in enumerate(middles):
        across, down = grid.x[seats] - grid.x[middle], grid.y[seats] - grid.y[middle]
        regions[region_of.get(index, int(np.argmin(across * across + down * down)))].append(index)
    return regions
