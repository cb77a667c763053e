"""The world file, which docs/game-masters/world-file.md describes.

These names and defaults are in people's files, so they never change. A new key takes a new version, because
an older Fogline refuses an unknown key rather than silently drop it.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from fogline.rules.hexes import Hex
from fogline.worlds.places.saved import SavedPlace

FORMAT = "fogline-world"
VERSION = 2  # adds `tile_fields`, and a hex's `fields`. A world that needs neither is written as version 1.

AreaId = Annotated[int, Meta(ge=0, lt=2**31)]
Positive = Annotated[int, Meta(ge=1, lt=2**31)]
Lines = tuple[tuple[Hex, ...], ...]


class _WorldFileStruct(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class SavedResource(_WorldFileStruct, frozen=True):
    kind: str
    yield_band: str


class SavedCreature(_WorldFileStruct, frozen=True):
    kind: str
    density: str
    aggression: str


class SavedSite(_WorldFileStruct, frozen=True):
    key: str
    kind: str
    name: str = ""
    concealed: bool = False
    sealed: bool = False


class SavedHex(_WorldFileStruct, frozen=True):
    q: int
    r: int
    terrain: str
    terrain_kind: str | None = None
    movement_class: str = "wilderness"
    elevation_band: str = "lowland"
    water_coverage: Annotated[float, Meta(ge=0, le=1)] = 0.0
    drift_tier: str = "medium"
    hazard_tags: tuple[str, ...] = ()
    visibility_tags: tuple[str, ...] = ()
    resources: tuple[SavedResource, ...] = ()
    creatures: tuple[SavedCreature, ...] = ()
    treasure_flags: tuple[str, ...] = ()
    site: SavedSite | None = None
    area: AreaId | None = None
    atlas_area: AreaId | UnsetType | None = UNSET
    fields: dict[str, Any] | None = None  # the values in `TrueHex.extra`


class SavedField(_WorldFileStruct, frozen=True):
    name: str
    type: str
    known_from: str
    choices: tuple[str, ...] = ()
    list: bool = False
    version: int = 1


class SavedArea(_WorldFileStruct, frozen=True):
    id: AreaId
    name: str
    region: str | None = None
    change_rate: float = 1.0


class SavedOverlay(_WorldFileStruct, frozen=True):
    id: Annotated[str, Meta(pattern=r"^ovl_[a-z0-9]{1,32}\Z")]
    name: str
    shape: str
    style: str
    color: str
    hexes: tuple[Hex, ...]


class SavedMarker(_WorldFileStruct, frozen=True):
    hex: Hex
    kind: str
    text: str


class SavedAtlasRegion(_WorldFileStruct, frozen=True):
    name: str
    center: Hex
    outline: Lines


class SavedAtlasArea(_WorldFileStruct, frozen=True):
    id: AreaId
    name: str
    hex_count: Positive
    center: Hex
    outline: Lines
    region: str | None = None


class SavedAtlasPlace(_WorldFileStruct, frozen=True):
    name: str
    kind: str
    hex: Hex


class SavedAtlas(_WorldFileStruct, frozen=True):
    regions: tuple[SavedAtlasRegion, ...] = ()
    areas: tuple[SavedAtlasArea, ...] = ()
    towns: tuple[SavedAtlasPlace, ...] = ()
    landmarks: tuple[SavedAtlasPlace, ...] = ()
    roads: Lines = ()
    coastlines: Lines = ()
    overlays: tuple[SavedOverlay, ...] = ()


class SavedHeightmap(_WorldFileStruct, frozen=True):
    width: Positive
    height: Positive
    sea_level: Annotated[int, Meta(ge=0, le=2**16)]
    samples: bytes


class SavedWorld(_WorldFileStruct, frozen=True, kw_only=True):
    format: str
    version: int
    name: str
    columns: Positive
    rows: Positive
    # A string, since most JSON readers would round so large a number.
    seed: Annotated[str, Meta(pattern=r"^[0-9]{1,40}\Z")] | None = None
    navigation: bool = False
    tile_fields: tuple[SavedField, ...] = ()
    areas: tuple[SavedArea, ...] = ()
    overlays: tuple[SavedOverlay, ...] = ()
    markers: tuple[SavedMarker, ...] = ()
    atlas: SavedAtlas = SavedAtlas()
    hexes: tuple[SavedHex, ...]
    heightmap: SavedHeightmap | None = None
    places: tuple[SavedPlace, ...] = ()
