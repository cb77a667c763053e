"""Where the land is dangerous, and so how fast knowledge of it goes stale."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from fogline.rules.world.land import TOWNS, DriftTier, MovementClass
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.sites import Sites
from fogline.worlds.generator.grid import Floats, Ints, Mask, best_first, ranks
from fogline.worlds.generator.land.terrain import Country
from fogline.worlds.generator.noise import fractal

# A town makes the land less wild for this many hexes around.
PEACE = 8
MONSTER_SHARE = 0.14
HEXES_PER_ANOMALY = 3000


@dataclass(frozen=True)
class Perils:
    wildness: Floats  # from 0 on the tamest land to 1 on the wildest
    monster_land: Mask
    raided: Mask
    anomaly: Mask
    drift: Ints


def place_perils(country: Country, dice: Dice, ways: Mapping[int, MovementClass], sites: Sites) -> Perils:
    grid, land = country.grid, country.waters.land
    town = grid.mask(cell for cell, site in sites.items() if site.kind in TOWNS)
    on_way = grid.mask(ways)
    from_town = grid.steps_from(town, PEACE)
    wildness = ranks(fractal(grid, dice, 18) + from_town / PEACE, land)
    monster_land = land & ~town & (wildness > 1 - MONSTER_SHARE)
    raided = on_way & ~town & (wildness > 1 - 2 * MONSTER_SHARE)

    wilds = land & ~on_way & ~town
    count = -(-int(land.sum()) // HEXES_PER_ANOMALY)
    centres = grid.spaced(best_first(wildness + dice.rolls(grid.count), wilds), 20, count)
    anomaly = wilds & (grid.steps_from(grid.mask(centres), 3) < 1 + 2 * dice.rolls(grid.count))

    ocean = country.waters.ocean
    coastal = country.coast | (ocean & (grid.touching(land) > 0))
    drift = np.select(
        [anomaly, raided, town | on_way, monster_land | coastal],
        [DriftTier.EXTREME, DriftTier.FAST, DriftTier.SLOW, DriftTier.FAST],
        DriftTier.MEDIUM,
    )
    return Perils(wildness, monster_land, raided, anomaly, drift)
