"""Where people settle."""

from typing import NamedTuple

import numpy as np

from fogline.rules.world.land import TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import best_first, ranks
from fogline.worlds.generator.land.terrain import Country

HEXES_PER_TOWN = 280
SMALLEST_SETTLED_ISLAND = 60
FEWEST_ON_MAINLAND = 3
CITY_GAP = 2.9  # the least distance between cities, as a multiple of that between towns

APPEAL = {
    TerrainFamily.PLAINS: 1.0,
    TerrainFamily.FOREST: 0.6,
    TerrainFamily.HILLS: 0.6,
    TerrainFamily.MARSH: 0.1,
}
HARSH_KINDS = ("desert", "badlands", "tundra")


class Town(NamedTuple):
    cell: int
    is_city: bool
    footprint: tuple[int, ...]


def settle(country: Country, dice: Dice) -> list[Town]:
    """Places towns, favouring rivers, harbours and open ground. The best, kept far apart, become cities."""
    grid, waters = country.grid, country.waters
    ground = country.by_family(APPEAL)
    riverside = grid.touching(waters.river) > 0
    great_river = grid.touching(waters.river & (ranks(waters.flow, waters.river) > 0.6)) > 0
    shore = grid.touching(~waters.land)
    appeal = ground + 0.4 * riverside + 0.3 * great_river + 0.3 * ((shore > 0) & (shore < 3))
    appeal += 0.8 * dice.rolls(grid.count) - 0.6 * np.array([kind in HARSH_KINDS for kind in country.kind])

    towns = []
    for landmass in country.landmasses:
        is_mainland = landmass is country.landmasses[0]
        if not is_mainland and len(landmass) < SMALLEST_SETTLED_ISLAND:
            break
        count = max(FEWEST_ON_MAINLAND if is_mainland else 1, round(len(landmass) / HEXES_PER_TOWN))
        gap = 0.68 * np.sqrt(len(landmass) / count)
        cells = grid.spaced(best_first(appeal, grid.mask(landmass) & (ground > 0)), gap, count)
        cities = grid.spaced(cells, CITY_GAP * gap)
        if len(cities) < 2:
            # A main road needs two ends. An island too small for two cities has none.
            cities = cells[:2] if is_mainland else []
        for cell in cells:
            plots = [other for other in grid.beside(cell) if ground[other]] if cell in cities else []
            quarters = sorted(plots, key=lambda plot: -appeal[plot])[:2]
            towns.append(Town(cell, cell in cities, (cell, *quarters)))
    return towns
