"""From a world to its file."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from io import BytesIO
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from fogline.rules.ruleset import Rules
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.land import TrueHex, Value
from fogline.rules.world.overlays import Overlay
from fogline.rules.world.tile_fields import TileField
from fogline.worlds.declared import held_values, in_force, name_in
from fogline.worlds.draft import WorldDraft, WorldError
from fogline.worlds.values import qualifiers
from fogline.worlds.worldfile import shapes

_encode = msgspec.json.encode


def write_world_file(draft: WorldDraft, rules: Rules | None = None) -> bytes:
    """Equal worlds give equal bytes."""
    own = [field for field in (rules or Rules()).fields if not field.is_custom]
    saved = cache(lambda land: _hex(land, own))
    world = shapes.SavedWorld(
        format=shapes.FORMAT,
        version=shapes.VERSION if any(land.extra for land in draft.hexes.values()) else 1,
        name=draft.name,
        columns=draft.size.columns,
        rows=draft.size.rows,
        seed=None if draft.seed is None else str(draft.seed),
        navigation=draft.navigation,
        tile_fields=tuple(_declarations(draft, rules)),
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
        parts = {key: part for key, part in asdict(value).items() if part or key != "tile_fields"}
        for index, (key, part) in enumerate(parts.items()):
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


def _declarations(draft: WorldDraft, rules: Rules | None) -> Iterator[shapes.SavedField]:
    known = in_force(rules) | draft.fields
    for key in held_values(draft):
        if (it := known.get(key)) is None:
            raise WorldError(
                f"The world holds values of {key}, which no rules have declared. Declare it first."
            )
        yield shapes.SavedField(name_in(key), it.type, it.known_from, it.choices, it.list, it.version)


def _saved(field: TileField, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_saved(field, each) for each in value)
    if isinstance(value, Value):
        return asdict(value) | {name: _word(getattr(value, name)) for name in qualifiers(field.type)}
    if issubclass(field.type, Enum):
        return _word(field.type(value))
    return float(value) if field.type is float else value


def _hex(land: TrueHex, own: list[TileField]) -> shapes.SavedHex:
    keyed = {it.key: _saved(it, it.get(land)) for it in own if it.key and it.is_in(land)}
    given = {it.name: _saved(it, it.get(land)) for it in own if it.key is None} | {
        "site": land.site and shapes.SavedSite(**asdict(land.site)),
        "area": land.area_id,
        "fields": {key: keyed.get(key, value) for key, value in land.extra} or None,
    }
    # msgspec omits a default only if it is the identical object, so only values that differ are set.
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
