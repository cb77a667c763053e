"""Chooses the landmarks that the public atlas shows."""

from collections import Counter
from math import isqrt

from fogline.rules.world.atlas import AtlasPlace
from fogline.rules.world.land import TerrainFamily
from fogline.worlds.generator.features.names import Namer
from fogline.worlds.generator.features.sites import Sites
from fogline.worlds.generator.grid import best_first
from fogline.worlds.generator.land.terrain import Country
from fogline.worlds.strokes import middle_of

PEAK_FORMS = ("Mount {}", "Mount {}", "{} Pike", "Horn of {}")
LAKE_FORMS = ("Lake {}", "{} Water")
SMALLEST_LAKE = 8
GAP = 25


def choose_landmarks(country: Country, namer: Namer, in_sight: Sites) -> tuple[AtlasPlace, ...]:
    """The highest peaks, the largest lakes and the largest ruins: three of each on a default world."""
    grid = country.grid
    count = max(1, isqrt(grid.count) // 45)
    places = [
        AtlasPlace(namer.place(PEAK_FORMS), "peak", grid.hex(cell))
        for cell in grid.spaced(best_first(country.height, country.of(TerrainFamily.MOUNTAIN)), GAP, count)
    ]
    places += [
        AtlasPlace(namer.place(LAKE_FORMS), "lake", middle_of([grid.hex(cell) for cell in lake]))
        for lake in grid.patches(country.waters.lake)[:count]
        if len(lake) >= SMALLEST_LAKE
    ]
    sizes = Counter(in_sight.values())
    ruins = [cell for cell, site in in_sight.items() if site.kind == "ruin"]
    ruins.sort(key=lambda cell: -sizes[in_sight[cell]])
    places += [
        AtlasPlace(in_sight[cell].name, "ruin", grid.hex(cell)) for cell in grid.spaced(ruins, GAP, count)
    ]
    return tuple(places)
