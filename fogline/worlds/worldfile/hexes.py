"""A world file's hexes, checked."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from fogline.rules import checks
from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import invalid
from fogline.rules.world import land
from fogline.worlds.spelling import choice
from fogline.worlds.worldfile import shapes
from fogline.worlds.worldfile.lists import each


def hexes_of(saved: Sequence[shapes.SavedHex], size: Size, area_ids: set[int]) -> dict[Hex, land.TrueHex]:
    hexes: dict[Hex, land.TrueHex] = {}
    interned: dict[tuple[Any, ...], land.TrueHex] = {}

    def place(it: shapes.SavedHex) -> None:
        hex, details = checks.in_world(Hex(it.q, it.r), size), astuple(it)[2:]
        if hex in hexes:
            raise invalid(f"{hex} is listed twice.")
        if it.area is not None and it.area not in area_ids:
            raise invalid(f"No entry of areas has the id {it.area}.", "area")
        hexes[hex] = interned.get(details) or interned.setdefault(details, _land(it))

    each(saved, place, "hexes")
    if len(hexes) < size.columns * size.rows:
        missing = next(hex for hex in size.hexes() if hex not in hexes)
        raise invalid(f"{missing} is missing. A world of {size} lists every one of its hexes.", "hexes")
    return hexes


def _land(it: shapes.SavedHex) -> land.TrueHex:
    checks.at_most(it.resources, checks.MAX_TAGS, "resources")
    checks.at_most(it.creatures, checks.MAX_TAGS, "creatures")
    return land.TrueHex(
        terrain=choice(land.TerrainFamily, it.terrain, "terrain"),
        terrain_kind=checks.word(it.terrain_kind, "terrain_kind") if it.terrain_kind else None,
        movement_class=choice(land.MovementClass, it.movement_class, "movement_class"),
        elevation_band=choice(land.ElevationBand, it.elevation_band, "elevation_band"),
        water_coverage=it.water_coverage,
        drift_tier=choice(land.DriftTier, it.drift_tier, "drift_tier"),
        hazard_tags=checks.tags(it.hazard_tags, "hazard_tags"),
        visibility_tags=checks.tags(it.visibility_tags, "visibility_tags"),
        treasure_flags=checks.tags(it.treasure_flags, "treasure_flags"),
        resources=each(it.resources, _resource, "resources"),
        creatures=each(it.creatures, _creature, "creatures"),
        site=None if it.site is None else _site(it.site),
        area_id=it.area,
    )


def _resource(it: shapes.SavedResource) -> land.ResourceNode:
    return land.ResourceNode(
        checks.word(it.kind, "kind"), choice(land.YieldBand, it.yield_band, "yield_band")
    )


def _creature(it: shapes.SavedCreature) -> land.CreaturePresence:
    return land.CreaturePresence(
        checks.word(it.kind, "kind"),
        choice(land.Density, it.density, "density"),
        choice(land.Aggression, it.aggression, "aggression"),
    )


def _site(it: shapes.SavedSite) -> land.TrueSite:
    key, kind = checks.word(it.key, "site", "key"), checks.word(it.kind, "site", "kind")
    return land.TrueSite(key, kind, it.name and checks.name(it.name, "site", "name"), it.concealed, it.sealed)
