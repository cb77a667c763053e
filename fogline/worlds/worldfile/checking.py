"""From a world file's shapes to a world, holding it to all that the game master's commands would."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import astuple

from fogline.rules import checks, land, overlays
from fogline.rules.atlas import Atlas, AtlasArea, AtlasPlace, AtlasRegion, Line
from fogline.rules.heights import Heightmap
from fogline.rules.hexes import Hex, Size
from fogline.rules.markers import MAX_MARKERS
from fogline.rules.refusals import Refusal, invalid
from fogline.worlds.draft import DraftMarker, WorldDraft, WorldError, check_size
from fogline.worlds.gathering import MAX_AREAS
from fogline.worlds.spelling import choice
from fogline.worlds.worldfile import shapes

S = TypeVar("S")
T = TypeVar("T")


def draft_of(world: shapes.SavedWorld) -> WorldDraft:
    size = Size(world.columns, world.rows)
    try:
        check_size(size)
    except WorldError as error:
        raise invalid(str(error), "columns") from error
    checks.at_most(world.areas, MAX_AREAS, "areas")
    checks.at_most(world.markers, MAX_MARKERS, "markers")
    areas = _each(world.areas, _area, "areas")
    drafts = _overlays(world.overlays, size, "overlays")
    atlas = _atlas(world.atlas, size)
    drafted = {overlay.id for overlay in drafts}
    for index, overlay in enumerate(atlas.overlays):
        if overlay.id not in drafted:
            raise invalid("No entry of the top-level overlays has this id.", "atlas", "overlays", index, "id")
    return WorldDraft(
        name=checks.name(world.name, "name"),
        size=size,
        hexes=_hexes(world.hexes, size, _ids(areas, "areas")),
        areas=areas,
        atlas=atlas,
        seed=None if world.seed is None else int(world.seed),
        heights=None if world.heightmap is None else _heights(world.heightmap),
        atlas_areas={
            Hex(it.q, it.r): it.atlas_area
            for it in world.hexes
            if it.atlas_area is not UNSET and it.atlas_area != it.area
        },
        overlays=drafts,
        markers=_each(world.markers, lambda it: _marker(it, size), "markers"),
    )


def _each(entries: Iterable[S], check: Callable[[S], T], *field: str) -> tuple[T, ...]:
    clean: list[T] = []
    try:
        for entry in entries:
            clean.append(check(entry))
    except Refusal as refusal:
        raise invalid(refusal.message, *field, len(clean), *(refusal.field or ())) from refusal
    return tuple(clean)


def _ids(entries: Sequence[Any], *field: str) -> set[Any]:
    first: dict[Any, int] = {}
    for index, entry in enumerate(entries):
        if first.setdefault(entry.id, index) != index:
            raise invalid(f"Entry {first[entry.id]} has this id too.", *field, index, "id")
    return set(first)


def _hexes(saved: Sequence[shapes.SavedHex], size: Size, area_ids: set[int]) -> dict[Hex, land.TrueHex]:
    hexes: dict[Hex, land.TrueHex] = {}
    alike: dict[tuple[Any, ...], land.TrueHex] = {}

    def place(it: shapes.SavedHex) -> None:
        hex, said = checks.in_world(Hex(it.q, it.r), size), astuple(it)[2:]
        if hex in hexes:
            raise invalid(f"{hex} is listed twice.")
        if it.area is not None and it.area not in area_ids:
            raise invalid(f"No entry of areas has the id {it.area}.", "area")
        hexes[hex] = alike.get(said) or alike.setdefault(said, _land(it))

    _each(saved, place, "hexes")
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
        resources=_each(it.resources, _resource, "resources"),
        creatures=_each(it.creatures, _creature, "creatures"),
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


def _area(it: shapes.SavedArea) -> land.Area:
    rate = checks.hundredths(it.change_rate, 0, 10, "change_rate")
    return land.Area(it.id, checks.name(it.name, "name"), _region(it.region), rate)


def _region(name: str | None) -> str | None:
    return checks.name(name, "region") if name else None


def _marker(it: shapes.SavedMarker, size: Size) -> DraftMarker:
    hex = checks.in_world(it.hex, size, "hex")
    return DraftMarker(hex, checks.word(it.kind, "kind"), checks.note(it.text, "text"))


def _overlays(saved: Sequence[shapes.SavedOverlay], size: Size, *field: str) -> tuple[overlays.Overlay, ...]:
    def overlay(it: shapes.SavedOverlay) -> overlays.Overlay:
        shape = choice(overlays.OverlayShape, it.shape, "shape")
        style = choice(overlays.OverlayStyle, it.style, "style")
        return overlays.checked(overlays.Overlay(it.id, it.name, shape, style, it.color, it.hexes), size)

    _ids(saved, *field)
    clean = _each(saved, overlay, *field)
    overlays.check_room_for(clean, *field)
    return clean


def _atlas(atlas: shapes.SavedAtlas, size: Size) -> Atlas:
    def line(hexes: Line) -> Line:
        if not hexes:
            raise invalid("A line cannot be empty.")
        return _each(hexes, lambda hex: checks.in_world(hex, size))

    def region(it: shapes.SavedAtlasRegion | shapes.SavedAtlasArea) -> AtlasRegion:
        center = checks.in_world(it.center, size, "center")
        return AtlasRegion(checks.name(it.name, "name"), center, _each(it.outline, line, "outline"))

    def area(it: shapes.SavedAtlasArea) -> AtlasArea:
        drawn = region(it)
        return AtlasArea(it.id, drawn.name, _region(it.region), it.hex_count, drawn.center, drawn.outline)

    def place(it: shapes.SavedAtlasPlace) -> AtlasPlace:
        # A town with no name is drawn into the atlas with none.
        name = it.name and checks.name(it.name, "name")
        return AtlasPlace(name, checks.word(it.kind, "kind"), checks.in_world(it.hex, size, "hex"))

    _ids(atlas.areas, "atlas", "areas")
    return Atlas(
        regions=_each(atlas.regions, region, "atlas", "regions"),
        areas=_each(atlas.areas, area, "atlas", "areas"),
        towns=_each(atlas.towns, place, "atlas", "towns"),
        landmarks=_each(atlas.landmarks, place, "atlas", "landmarks"),
        roads=_each(atlas.roads, line, "atlas", "roads"),
        coastlines=_each(atlas.coastlines, line, "atlas", "coastlines"),
        overlays=_overlays(atlas.overlays, size, "atlas", "overlays"),
    )


def _heights(it: shapes.SavedHeightmap) -> Heightmap:
    if len(it.samples) != (due := 2 * it.width * it.height):
        message = f"This holds {len(it.samples):,} bytes, where the width and height call for {due:,}."
        raise invalid(message, "heightmap", "samples")
    return Heightmap(it.width, it.height, it.samples, it.sea_level)
