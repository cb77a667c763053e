"""Turns a decoded world file into a world, with the same checks as the game master's commands."""

from collections.abc import Sequence

from msgspec import UNSET

from fogline.rules import checks
from fogline.rules.hexes import Hex, Size
from fogline.rules.map.markers import MAX_MARKERS
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world import land, overlays
from fogline.rules.world.atlas import Atlas, AtlasArea, AtlasPlace, AtlasRegion, Line
from fogline.rules.world.heights import Heightmap
from fogline.worlds.draft import DraftMarker, WorldDraft, WorldError, check_size
from fogline.worlds.fields import Vocabulary
from fogline.worlds.gathering import MAX_AREAS
from fogline.worlds.places.images import pixels_in
from fogline.worlds.places.saved import SavedPlace, checked_places
from fogline.worlds.spelling import choice
from fogline.worlds.worldfile import shapes
from fogline.worlds.worldfile.hexes import declarations_in, hexes_of
from fogline.worlds.worldfile.lists import each, ids_of

MAX_PIXELS_IN_ALL = 8_000_000_000


def checked_size(columns: int, rows: int) -> Size:
    size = Size(columns, rows)
    try:
        check_size(size)
    except WorldError as error:
        raise invalid(str(error), "columns") from error
    return size


def draft_of(world: shapes.SavedWorld, words: Vocabulary) -> WorldDraft:
    size = checked_size(world.columns, world.rows)
    checks.at_most(world.areas, MAX_AREAS, "areas")
    checks.at_most(world.markers, MAX_MARKERS, "markers")
    areas = each(world.areas, _area, "areas")
    drafts = _overlays(world.overlays, size, "overlays")
    atlas = _atlas(world.atlas, size)
    drafted = {overlay.id for overlay in drafts}
    for index, overlay in enumerate(atlas.overlays):
        if overlay.id not in drafted:
            raise invalid("No entry of the top-level overlays has this id.", "atlas", "overlays", index, "id")
    declared = declarations_in(world.tile_fields)
    return WorldDraft(
        name=checks.name(world.name, "name"),
        size=size,
        hexes=hexes_of(world.hexes, size, ids_of(areas, "areas"), declared, words),
        areas=areas,
        atlas=atlas,
        seed=None if world.seed is None else int(world.seed),
        navigation=world.navigation,
        heights=None if world.heightmap is None else _heights(world.heightmap),
        atlas_areas={
            Hex(it.q, it.r): it.atlas_area
            for it in world.hexes
            if it.atlas_area is not UNSET and it.atlas_area != it.area
        },
        overlays=drafts,
        markers=each(world.markers, lambda it: _marker(it, size), "markers"),
        places=_places(world.places, size),
        fields=declared,
    )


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

    ids_of(saved, *field)
    clean = each(saved, overlay, *field)
    overlays.check_room_for(clean, *field)
    return clean


def _atlas(atlas: shapes.SavedAtlas, size: Size) -> Atlas:
    def line(hexes: Line) -> Line:
        if not hexes:
            raise invalid("A line cannot be empty.")
        return each(hexes, lambda hex: checks.in_world(hex, size))

    def region(it: shapes.SavedAtlasRegion | shapes.SavedAtlasArea) -> AtlasRegion:
        center = checks.in_world(it.center, size, "center")
        return AtlasRegion(checks.name(it.name, "name"), center, each(it.outline, line, "outline"))

    def area(it: shapes.SavedAtlasArea) -> AtlasArea:
        drawn = region(it)
        return AtlasArea(it.id, drawn.name, _region(it.region), it.hex_count, drawn.center, drawn.outline)

    def place(it: shapes.SavedAtlasPlace) -> AtlasPlace:
        # A town with no name is drawn into the atlas with none.
        name = it.name and checks.name(it.name, "name")
        return AtlasPlace(name, checks.word(it.kind, "kind"), checks.in_world(it.hex, size, "hex"))

    ids_of(atlas.areas, "atlas", "areas")
    return Atlas(
        regions=each(atlas.regions, region, "atlas", "regions"),
        areas=each(atlas.areas, area, "atlas", "areas"),
        towns=each(atlas.towns, place, "atlas", "towns"),
        landmarks=each(atlas.landmarks, place, "atlas", "landmarks"),
        roads=each(atlas.roads, line, "atlas", "roads"),
        coastlines=each(atlas.coastlines, line, "atlas", "coastlines"),
        overlays=_overlays(atlas.overlays, size, "atlas", "overlays"),
    )


def _heights(it: shapes.SavedHeightmap) -> Heightmap:
    if len(it.samples) != (due := 2 * it.width * it.height):
        message = f"This holds {len(it.samples):,} bytes, where the width and height call for {due:,}."
        raise invalid(message, "heightmap", "samples")
    return Heightmap(it.width, it.height, it.samples, it.sea_level)


def _places(saved: Sequence[SavedPlace], size: Size) -> tuple[SavedPlace, ...]:
    # A one-colour image of any size compresses to a few kilobytes, so the file's size does not limit the work
    # of decoding.
    pixels = sum(pixels_in(image.data) for place in saved for image in place.images)
    if pixels > MAX_PIXELS_IN_ALL:
        raise invalid(
            f"The images unpack to {pixels:,} pixels, and the limit is {MAX_PIXELS_IN_ALL:,}.", "places"
        )
    try:
        return tuple(checked_places(saved, size))
    except Refusal as refusal:
        raise invalid(refusal.message, "places", *(refusal.field or ())) from refusal
