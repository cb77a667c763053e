"""Fills each hex with what a survey can find there: hazards, resources, creatures and treasure."""

from typing import NamedTuple

from fogline.rules.world.land import (
    TOWNS,
    Aggression,
    CreaturePresence,
    Density,
    ResourceNode,
    TerrainFamily,
    TrueSite,
    YieldBand,
)
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.features.habitats import (
    ANOMALIES,
    HABITATS,
    LOOSE_TREASURE,
    ORES,
    SITE_TREASURE,
    Habitat,
    temper,
)
from fogline.worlds.generator.features.perils import Perils
from fogline.worlds.generator.features.sites import Sites
from fogline.worlds.generator.grid import cells_of
from fogline.worlds.generator.land.terrain import Country

VANTAGE = "vantage"
YIELDS = (YieldBand.POOR, YieldBand.POOR, YieldBand.FAIR, YieldBand.FAIR, YieldBand.FAIR, YieldBand.RICH)
DENSITIES = (Density.SPARSE, Density.SPARSE, Density.SPARSE, Density.COMMON, Density.COMMON, Density.TEEMING)
LAIRS = ("den", "dungeon")


class Content(NamedTuple):
    hazard_tags: tuple[str, ...] = ()
    visibility_tags: tuple[str, ...] = ()
    resources: tuple[ResourceNode, ...] = ()
    creatures: tuple[CreaturePresence, ...] = ()
    treasure_flags: tuple[str, ...] = ()


def stock(country: Country, tag_dice: Dice, dice: Dice, sites: Sites, perils: Perils) -> dict[int, Content]:
    """The content of the land and of the water beside it. Open sea has none."""
    grid, land = country.grid, country.waters.land
    higher_neighbours = (country.height[grid.around] > country.height).sum(axis=0)
    summit = country.of(TerrainFamily.HILLS, TerrainFamily.MOUNTAIN) & (higher_neighbours == 0)
    contents = {}
    for cell in cells_of(land | (grid.touching(land) > 0)):
        habitat, site = HABITATS[country.ground(cell)], sites.get(cell)
        kind = site.kind if site else None
        visibility = (VANTAGE,) if summit[cell] else habitat.visibility if tag_dice.roll() < 0.3 else ()
        if kind in TOWNS:
            contents[cell] = Content(visibility_tags=visibility)
            continue
        wildness = perils.wildness.item(cell)
        contents[cell] = Content(
            # Players see tags before they find a concealed site, so a site must neither add a tag nor change
            # which rolls the tags get.
            _hazards(tag_dice, habitat, perils, cell),
            visibility,
            _resources(dice, habitat, site),
            _creatures(dice, habitat, kind, 0.55 if perils.monster_land[cell] else 0.04 * wildness),
            _treasure(dice, kind, 0.015 * wildness if land[cell] else 0),
        )
    return contents


def _hazards(dice: Dice, habitat: Habitat, perils: Perils, cell: int) -> tuple[str, ...]:
    tags: list[str] = []
    chance = habitat.hazard_chance * (0.4 + 1.2 * perils.wildness.item(cell))
    while len(tags) < 2 and dice.roll() < chance:
        tags.append(dice.pick(habitat.hazards))
    if perils.anomaly[cell]:
        tags.append(dice.pick(ANOMALIES))
    if perils.raided[cell]:
        tags.append("ambush")
    return tuple(sorted(set(tags)))


def _resources(dice: Dice, habitat: Habitat, site: TrueSite | None) -> tuple[ResourceNode, ...]:
    if site and site.kind == "ore_seam":
        # The ore is derived from the site's key, so that all the hexes of one seam have the same ore.
        return (ResourceNode(ORES[int(site.key, 16) % len(ORES)], YieldBand.RICH),)
    if site and site.kind == "spring":
        return (ResourceNode("water", YieldBand.RICH),)
    kinds: list[str] = []
    while len(kinds) < 2 and dice.roll() < 0.2:
        kinds.append(dice.pick(habitat.resources))
    return tuple(ResourceNode(kind, dice.pick(YIELDS)) for kind in dict.fromkeys(kinds))


def _creatures(
    dice: Dice, habitat: Habitat, site_kind: str | None, monster_chance: float
) -> tuple[CreaturePresence, ...]:
    if site_kind in LAIRS:
        return (CreaturePresence(dice.pick(habitat.monsters), Density.TEEMING, Aggression.HOSTILE),)
    creatures = []
    if dice.roll() < monster_chance:
        monster = dice.pick(habitat.monsters)
        creatures.append(CreaturePresence(monster, dice.pick(DENSITIES), Aggression.HOSTILE))
    if dice.roll() < 0.12:
        animal = dice.pick(habitat.wildlife)
        creatures.append(CreaturePresence(animal, dice.pick(DENSITIES), temper(animal)))
    return tuple(creatures)


def _treasure(dice: Dice, site_kind: str | None, loose_chance: float) -> tuple[str, ...]:
    chance, flags = SITE_TREASURE.get(site_kind or "", (loose_chance, LOOSE_TREASURE))
    return (dice.pick(flags),) if dice.roll() < chance else ()
