"""Names each area and region after its terrain."""

from collections import Counter
from collections.abc import Sequence

from fogline.rules.world.land import Area
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.names import Namer
from fogline.worlds.generator.features.provinces import divide, gather
from fogline.worlds.generator.land.terrain import Country

# For each terrain kind or family: the weight of one such hex in choosing an area's name, and the name
# patterns.
FORMS = {
    "plains": (1.0, ("{} Fields", "{} Heath", "{} Meadows", "{} Plain", "Vale of {}")),
    "forest": (1.0, ("{} Wood", "{} Forest", "{} Weald", "{} Chase", "Forest of {}")),
    "marsh": (2.0, ("{} Fen", "{} Marshes", "{} Mire", "{} Levels")),
    "hills": (1.2, ("{} Hills", "{} Downs", "{} Moor", "{} Wolds")),
    "mountain": (2.2, ("{} Peaks", "{} Crags", "{} Heights", "Spine of {}")),
    "river": (2.0, ("{} Valley", "{} Fords")),
    "desert": (1.5, ("{} Waste", "{} Dunes", "Sands of {}")),
    "badlands": (1.5, ("{} Breaks", "{} Scar")),
    "tundra": (1.5, ("{} Barrens", "{} Steppe")),
    "taiga": (1.2, ("{} Pines", "{} Firwood")),
    "jungle": (1.2, ("{} Tangle", "Jungle of {}")),
    "glacier": (3.0, ("{} Icefield",)),
}
ISLAND_FORMS = ("{} Isle", "Isle of {}")
COAST_FORMS = ("{} Coast", "{} Shore", "Cape {}")
REGION_FORMS = ("{}", "{}", "Old {}", "The {} Marches", "The {} Reach", "Realm of {}")

CHANGE_RATES = (150, 75, 200, 50, 125)
AREAS_PER_UNUSUAL_RATE = 7


def name_areas(country: Country, dice: Dice, rate_dice: Dice, namer: Namer) -> dict[Area, list[int]]:
    """Each area and its cells, region by region."""
    parts = divide(country, dice)
    # Borders are public and change rates are secret, so they are drawn from separate dice.
    shuffled = sorted(range(len(parts)), key=lambda _: rate_dice.roll())
    rates = {
        index: CHANGE_RATES[turn % len(CHANGE_RATES)]
        for turn, index in enumerate(shuffled[::AREAS_PER_UNUSUAL_RATE])
    }
    coast = country.coast
    islands = {min(cells): len(cells) for cells in country.landmasses}
    areas = {}
    for members in gather(country.grid, parts):
        region = namer.place(REGION_FORMS)
        for index in members:
            cells = parts[index]
            if islands.get(min(cells)) == len(cells):
                forms: Sequence[str] = ISLAND_FORMS
            elif coast[cells].sum() > 0.3 * len(cells):
                forms = COAST_FORMS
            else:
                forms = _forms(country, cells)
            id, name = namer.area(forms)
            areas[Area(id, name, region, rates.get(index, 100))] = cells
    return areas


def _forms(country: Country, cells: Sequence[int]) -> Sequence[str]:
    counts = Counter(map(country.ground, cells))
    return FORMS[max(counts, key=lambda ground: counts[ground] * FORMS[ground][0])][1]
