"""The stages of making a world, in order."""

from collections.abc import Mapping
from functools import cache, partial

from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.ruleset import Rules
from fogline.rules.world.heights import SEA_LEVEL, STEPS
from fogline.rules.world.land import Area, DriftTier, ElevationBand, MovementClass, TerrainFamily, TrueHex
from fogline.worlds.atlas import draw_atlas
from fogline.worlds.draft import Progress, WorldDraft, quietly
from fogline.worlds.gathering import prune_areas
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.areas import name_areas
from fogline.worlds.generator.features.content import Content, stock
from fogline.worlds.generator.features.landmarks import choose_landmarks
from fogline.worlds.generator.features.names import Namer
from fogline.worlds.generator.features.perils import place_perils
from fogline.worlds.generator.features.roads import lay_roads
from fogline.worlds.generator.features.sites import Sites, scatter_sites, town_sites
from fogline.worlds.generator.features.towns import settle
from fogline.worlds.generator.grid import Grid, Ints
from fogline.worlds.generator.land.climate import rainfall
from fogline.worlds.generator.land.relief import Relief, shape_relief
from fogline.worlds.generator.land.terrain import Country, cover
from fogline.worlds.generator.land.water import drain
from fogline.worlds.generator.recipe import check_recipe


def generate(
    seed: int,
    size: Size,
    progress: Progress = quietly,
    *,
    sea_level: float = SEA_LEVEL,
    rules: Rules | None = None,
) -> WorldDraft:
    """Generates a world in memory. The same seed, size and sea level always give the same world.

        draft = generate(7, Size(160, 120), sea_level=35)
        print(draft.name, draft.hexes[Hex.at(80, 60)].terrain)

    `sea_level` is the percentage of the world that is under the sea. `progress` is called with the name of
    each stage as it begins. Raises `WorldError` if an argument is out of range. `rules` matter only if
    they declare a kind of terrain that the generator makes, such as desert.
    """
    check_recipe(seed, size, sea_level)
    relief = shape_relief(seed, size, progress)
    progress("Running the rivers")
    country = flood(relief, sea_level)

    dice = partial(Dice, seed)
    namer = Namer(dice("names"))
    name = namer.ancient()
    progress("Founding towns and laying roads")
    towns = settle(country, dice("towns"))
    ways = lay_roads(country, dice("roads"), towns)
    sites = town_sites(country, dice("town sites"), namer, towns)

    progress("Naming the areas")
    areas = name_areas(country, dice("areas"), dice("change rates"), namer)

    progress("Placing sites")
    sites |= scatter_sites(country, dice("sites"), namer, ways, sites, concealed=False)
    landmarks = choose_landmarks(country, namer, sites)
    # Concealed sites are placed and named last, so that nothing visible depends on where they are.
    namer.roll_with(dice("concealed names"))
    sites |= scatter_sites(country, dice("concealed sites"), namer, ways, sites, concealed=True)

    progress("Stocking the wilds")
    perils = place_perils(country, dice("perils"), ways, sites)
    contents = stock(country, dice("tags"), dice("content"), sites, perils)
    hexes = _hexes(country, ways, areas, sites, perils.drift, contents)
    if rules and not rules.terrains.keys().isdisjoint(country.kind):
        hexes = _as_declared(hexes, rules)
        left = {land.area_id for land in hexes.values()}
        areas = {area: cells for area, cells in areas.items() if area.id in left}

    progress("Drawing the atlas")
    atlas = draw_atlas(hexes, tuple(areas), landmarks)
    return WorldDraft(name, size, hexes, tuple(areas), atlas, seed, relief.kept(sea_level))


def flood(relief: Relief, sea_level: float) -> Country:
    """Applies a sea level to the relief, and derives the rain, rivers and terrain."""
    grid, dice, level = Grid(relief.size), partial(Dice, relief.seed), relief.level(sea_level)
    height, floor = (relief.means - level) / STEPS, (relief.floors - level) / STEPS
    rain = rainfall(grid, dice("rain"), height)
    return cover(grid, dice("terrain"), height, rain, drain(grid, height, floor, rain))


def _as_declared(hexes: Mapping[Hex, TrueHex], rules: Rules) -> dict[Hex, TrueHex]:
    """Gives each declared kind its family, and keeps sites and areas off ground that nobody can reach."""

    @cache
    def declared(land: TrueHex) -> TrueHex:
        if land.terrain_kind not in rules.terrains:
            return land
        if land.site and not rules.land.is_passable(land):
            return replace(land, terrain_kind=None)
        return replace(land, terrain=rules.terrains[land.terrain_kind].terrain)

    fitted = {hex: declared(land) for hex, land in hexes.items()}
    prune_areas(fitted, rules)
    return fitted


def _hexes(
    country: Country,
    ways: Mapping[int, MovementClass],
    areas: Mapping[Area, list[int]],
    sites: Sites,
    drift: Ints,
    contents: Mapping[int, Content],
) -> dict[Hex, TrueHex]:
    area_ids = {cell: area.id for area, cells in areas.items() for cell in cells}
    families = map(TerrainFamily, country.family.tolist())
    bands = map(ElevationBand, country.band.tolist())
    tiers = map(DriftTier, drift.tolist())
    columns = zip(
        country.grid.size.hexes(), families, bands, country.water_coverage.tolist(), tiers, strict=True
    )
    nothing = Content()
    interned: dict[TrueHex, TrueHex] = {}
    hexes = {}
    for cell, (hex, family, band, water, tier) in enumerate(columns):
        way = ways.get(cell, MovementClass.WILDERNESS)
        content = contents.get(cell, nothing)
        truth = TrueHex(
            family, way, band, water, tier, area_ids.get(cell), country.kind[cell], *content, sites.get(cell)
        )
        hexes[hex] = interned.setdefault(truth, truth)
    return hexes
