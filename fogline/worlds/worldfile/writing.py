"""From a world to its file."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from io import BytesIO
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from fogline.rules.world.atlas import Atlas
from fogline.rules.world.land import TrueHex
from fogline.rules.world.overlays import Overlay
from fogline.worlds.draft import WorldDraft
from fogline.worlds.worldfile import shapes

_encode = msgspec.json.encode


def write_world_file(draft: WorldDraft) -> bytes:
    """Equal worlds give equal bytes."""
    saved = cache(_hex)
    world = shapes.SavedWorld(
        format=shapes.FORMAT,
        version=shapes.VERSION,
        name=draft.name,
        columns=draft.size.columns,
        rows=draft.size.rows,
        seed=None if draft.seed is None else str(draft.seed),
        navigation=draft.navigation,
        areas=tuple(
            shapes.SavedArea(area.id, area.name, area.region, area.change_rate / 100)
            for area in sorted(draft.areas, key=lambda area: area.id)
        ),
        overlays=tuple(map(_overlay, draft.overlays)),
        markers=tuple(shapes.SavedMarker(*marker) for marker in draft.markers),
        atlas=_atlas(draft.atlas),
        hexes=tuple(
            replace(
                saved(draft.hexes[hex]),
                q=hex.q,
                r=hex.r,
                atlas_area=draft.atlas_areas.get(hex, msgspec.UNSET),
            )
            for hex in draft.size.hexes()
        ),
        heightmap=draft.heights and shapes.SavedHeightmap(**asdict(draft.heights)),
        places=draft.places,
    )
    file = BytesIO()
    for piece in _laid_out(world, b"\n"):
        file.write(piece)
    file.write(b"\n")
    return file.getvalue()


def _laid_out(value: Any, margin: bytes) -> Iterator[bytes]:
    """Formats JSON with one line for each entry of a list, which suits both a reader and a diff."""
    inner = margin + b" "
    if isinstance(value, shapes.SavedWorld | shapes.SavedAtlas):
        for index, (key, part) in enumerate(asdict(value).items()):
            yield (b"," if index else b"{") + inner + _encode(key) + b": "
            yield from _laid_out(part, inner)
        yield margin + b"}"
    elif isinstance(value, tuple) and value:
        for index, item in enumerate(value):
            yield (b"," if index else b"[") + inner + _encode(item)
        yield margin + b"]"
    else:
        yield _encode(value)


def _word(member: Enum) -> str:
    return member.name.lower()


def _hex(land: TrueHex) -> shapes.SavedHex:
    # msgspec omits a default only if it is the identical object, so only values that differ are set.
    given = {
        "terrain_kind": land.terrain_kind,
        "movement_class": _word(land.movement_class),
        "elevation_band": _word(land.elevation_band),
        "water_coverage": float(land.water_coverage),
        "drift_tier": _word(land.drift_tier),
        "hazard_tags": land.hazard_tags,
        "visibility_tags": land.visibility_tags,
        "resources": tuple(shapes.SavedResource(it.kind, _word(it.yield_band)) for it in land.resources),
        "creatures": tuple(
            shapes.SavedCreature(it.kind, _word(it.density), _word(it.aggression)) for it in land.creatures
        ),
        "treasure_flags": land.treasure_flags,
        "site": land.site and shapes.SavedSite(**asdict(land.site)),
        "area": land.area_id,
    }
    bare = shapes.SavedHex(0, 0, _word(land.terrain))
    return replace(bare, **{key: value for key, value in given.items() if value != getattr(bare, key)})


def _overlay(it: Overlay) -> shapes.SavedOverlay:
    return shapes.SavedOverlay(it.id, it.name, _word(it.shape), _word(it.style), it.color, it.hexes)


def _atlas(atlas: Atlas) -> shapes.SavedAtlas:
    return shapes.SavedAtlas(
        regions=tuple(shapes.SavedAtlasRegion(**asdict(each)) for each in atlas.regions),
        areas=tuple(shapes.SavedAtlasArea(**asdict(each)) for each in atlas.areas),
        towns=tuple(shapes.SavedAtlasPlace(**asdict(each)) for each in atlas.towns),
        landmarks=tuple(shapes.SavedAtlasPlace(**asdict(each)) for each in atlas.landmarks),
        roads=atlas.roads,
        coastlines=atlas.coastlines,
        overlays=tuple(map(_overlay, atlas.overlays)),
    )
