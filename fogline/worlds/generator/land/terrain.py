"""What grows on each hex, given its height, its water and its climate."""

from dataclasses import dataclass

import numpy as np

from fogline.rules.world.land import ElevationBand, TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid, Ints, Mask, ranks
from fogline.worlds.generator.land.climate import moisture, warmth
from fogline.worlds.generator.land.water import Waters
from fogline.worlds.generator.noise import fractal

FAMILY_NAMES = {family.value: family.name.lower() for family in TerrainFamily}


@dataclass(frozen=True)
class Country:
    """The natural world, which the later stages settle, name and stock."""

    grid: Grid
    height: Floats
    waters: Waters
    family: Ints
    kind: list[str | None]
    band: Ints
    water_coverage: Floats
    landmasses: list[list[int]]  # the mainland first

    def of(self, *families: TerrainFamily) -> Mask:
        """The cells whose terrain is in any of these families."""
        return np.isin(self.family, families)

    def by_family(self, values: dict[TerrainFamily, float]) -> Floats:
        """Looks up each cell's terrain family in `values`, with 0 for a family that is absent."""
        table = np.zeros(max(TerrainFamily) + 1)
        table[list(values)] = list(values.values())
        return table[self.family]

    def ground(self, cell: int) -> str:
        """A cell's terrain kind, or the name of its family if it has none."""
        return self.kind[cell] or FAMILY_NAMES[self.family.item(cell)]

    @property
    def coast(self) -> Mask:
        return self.waters.land & (self.grid.touching(self.waters.ocean) > 0)


def cover(grid: Grid, dice: Dice, height: Floats, rain: Floats, waters: Waters) -> Country:
    """Chooses each cell's terrain, elevation band and water coverage."""
    land = waters.land
    wet, warm, high = moisture(grid, dice, rain, waters), warmth(grid, dice, height), ranks(height, land)
    # Ground that stands above its surroundings is rugged even when it is low.
    relief = height - grid.blur(np.maximum(height, 0), 10)
    rugged = ranks(height + 2.5 * relief + 0.09 * fractal(grid, dice, 9, roughness=0.7), land)
    slope = np.abs(height[grid.around] - height).max(axis=0)
    boggy = ranks(grid.blur(wet - high - 12 * np.minimum(slope, 0.04), 1), land)

    family = _first_of(
        TerrainFamily.PLAINS,
        (waters.ocean, TerrainFamily.OCEAN),
        (waters.lake, TerrainFamily.LAKE),
        (waters.river, TerrainFamily.RIVER),
        (rugged > 0.9, TerrainFamily.MOUNTAIN),
        (rugged > 0.74, TerrainFamily.HILLS),
        ((boggy > 0.935) & (wet > 0.5), TerrainFamily.MARSH),
        (wet > 0.55, TerrainFamily.FOREST),
    )
    band = _first_of(
        ElevationBand.LOWLAND,
        ((family == TerrainFamily.MOUNTAIN) & (high > 0.96) & (rugged > 0.98), ElevationBand.PEAK),
        ((family == TerrainFamily.MOUNTAIN) | (high > 0.87), ElevationBand.HIGHLAND),
        ((family == TerrainFamily.HILLS) | (high > 0.6), ElevationBand.UPLAND),
    )
    kind = _kinds(family, band, wet, warm)
    coverage = _coverage(grid, waters, family, wet)
    return Country(grid, height, waters, family, kind, band, coverage, grid.patches(land))


def _first_of(otherwise: int, *cases: tuple[Mask, int]) -> Ints:
    return np.select([mask for mask, _ in cases], [int(value) for _, value in cases], int(otherwise))


def _kinds(family: Ints, band: Ints, wet: Floats, warm: Floats) -> list[str | None]:
    plains, forest = family == TerrainFamily.PLAINS, family == TerrainFamily.FOREST
    arid = (wet < 0.25) & (warm > 0.55)
    refinements = {
        "desert": plains & arid,
        "badlands": (family == TerrainFamily.HILLS) & arid,
        "tundra": plains & (warm < 0.13),
        "taiga": forest & (warm < 0.25),
        "jungle": forest & (warm > 0.85),
        "glacier": (band == ElevationBand.PEAK) & (warm < 0.3),
    }
    kinds = np.full(len(family), None, dtype=object)
    for kind, where in refinements.items():
        kinds[where] = kind
    return list(kinds)


def _coverage(grid: Grid, waters: Waters, family: Ints, wet: Floats) -> Floats:
    # Rounded to twentieths, so that more hexes are identical and can share one object.
    twentieths = np.select(
        [~waters.land, waters.river, family == TerrainFamily.MARSH],
        [20, 6 + 8 * ranks(waters.flow, waters.river), 5 + 6 * wet],
        2 * wet + grid.touching(~waters.land),
    )
    return np.asarray(np.floor(twentieths) / 20, dtype=np.float64)
