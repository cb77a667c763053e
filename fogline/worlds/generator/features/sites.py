"""Places sites: the towns, and then ruins, dungeons, dens and the like."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fogline.rules.world.land import CITY, TOWN, MovementClass, TerrainFamily, TrueSite
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.names import HARBOUR_TAILS, RIVER_TAILS, TOWN_TAILS, Namer
from fogline.worlds.generator.features.towns import Town
from fogline.worlds.generator.grid import Grid, Mask, best_first
from fogline.worlds.generator.land.terrain import Country

PLAINS, FOREST, MARSH = TerrainFamily.PLAINS, TerrainFamily.FOREST, TerrainFamily.MARSH
HILLS, MOUNTAIN = TerrainFamily.HILLS, TerrainFamily.MOUNTAIN
DRY = (PLAINS, FOREST, MARSH, HILLS, MOUNTAIN)

# Sites of one kind keep at least this far apart.
GAP = 6


class SiteKind(NamedTuple):
    kind: str
    in_sight: int  # unconcealed sites per 10,000 hexes of land
    concealed: int
    largest: int  # in hexes
    ground: tuple[TerrainFamily, ...]
    forms: tuple[str, ...]
    wayside: bool = False


KINDS = (
    SiteKind("ruin", 26, 10, 5, DRY, ("Ruins of {}", "{} Keep", "{} Abbey", "Tower of {}", "Fallen {}")),
    SiteKind("dungeon", 6, 12, 3, (HILLS, MOUNTAIN, MARSH), ("Vaults of {}", "{} Deep", "Tomb of {}")),
    SiteKind("den", 14, 22, 2, (FOREST, MARSH, HILLS, MOUNTAIN), ("{} Den", "{} Lair", "{} Warren")),
    SiteKind("ore_seam", 14, 14, 3, (HILLS, MOUNTAIN), ("{} Lode", "{} Seam", "{} Diggings")),
    SiteKind("spring", 20, 8, 1, (PLAINS, FOREST, HILLS), ("{} Spring", "{} Well", "Tears of {}")),
    SiteKind("camp", 16, 8, 2, (PLAINS, FOREST, HILLS), ("{} Camp", "{} Stockade", "{} Lodge")),
    SiteKind("altar", 14, 6, 1, DRY, ("Altar of {}", "Shrine of {}", "{} Stone")),
    SiteKind("cart", 12, 0, 1, DRY, ("Cart from {}", "{} Wagon"), wayside=True),
)

Sites = dict[int, TrueSite]  # by cell


def town_sites(country: Country, dice: Dice, namer: Namer, towns: Sequence[Town]) -> Sites:
    coast, riverside = country.coast, country.grid.touching(country.waters.river) > 0
    sites = {}
    for town in towns:
        local = HARBOUR_TAILS if coast[town.cell] else RIVER_TAILS if riverside[town.cell] else TOWN_TAILS
        kind = CITY if town.is_city else TOWN
        site = TrueSite(dice.key(), kind, namer.plain(dice.pick((local, local, TOWN_TAILS))))
        sites.update(dict.fromkeys(town.footprint, site))
    return sites


def scatter_sites(
    country: Country,
    dice: Dice,
    namer: Namer,
    ways: Mapping[int, MovementClass],
    taken: Sites,
    *,
    concealed: bool,
) -> Sites:
    """Places sites other than towns, none touching another.

    Counts round up, so that even a small world has every kind that its terrain allows.
    """
    grid = country.grid
    on_way = grid.mask(ways)
    wayside = grid.touching(on_way) > 0
    built = grid.mask(taken)
    free = ~on_way & ~built & (grid.touching(built) == 0)
    # Characters cannot cross water, so sites go first on landmasses that have a town to set out from.
    settled = grid.mask(cell for cells in country.landmasses if built[cells].any() for cell in cells)
    land = int(country.waters.land.sum())
    sites: Sites = {}
    for kind in KINDS:
        rate = kind.concealed if concealed else kind.in_sight
        count = -(-land * rate // 10_000)
        fits = country.of(*kind.ground) & (wayside if kind.wayside else True)
        for cell in grid.spaced(best_first(dice.rolls(grid.count) + settled, fits & free), GAP, count):
            if free[cell]:
                footprint = _footprint(grid, dice, cell, kind.largest, fits & free)
                site = TrueSite(dice.key(), kind.kind, namer.place(kind.forms), concealed)
                sites.update(dict.fromkeys(footprint, site))
                free[footprint] = free[grid.around[:, footprint]] = False
    return sites


def _footprint(grid: Grid, dice: Dice, start: int, largest: int, room: Mask) -> list[int]:
    footprint = [start]
    for _ in range(int(dice.roll() * largest)):
        plots = [other for cell in footprint for other in grid.beside(cell) if room[other]]
        if plots := [plot for plot in plots if plot not in footprint]:
            footprint.append(dice.pick(plots))
    return footprint
