"""Version 1 of the world file, which docs/game-masters/world-file.md describes.

These names and defaults are in people's files, so they never change. A new key takes a new version, because
an older Fogline refuses what it does not know rather than lose it.
"""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from fogline.rules.hexes import Hex
from fogline.worlds.places.saved import SavedPlace

FORMAT = "fogline-world"
VERSION = 1

AreaId = Annotated[int, Meta(ge=0, lt=2**31)]
Positive = Annotated[int, Meta(ge=1, lt=2**31)]
Lines = tuple[tuple[Hex, ...], ...]


class Saved(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class SavedResource(Saved, frozen=True):
    kind: str
    yield_band: str


class SavedCreature(Saved, frozen=True):
    kind: str
    density: str
    aggression: str


class SavedSite(Saved, frozen=True):
    key: str
    kind: str
    name: str = ""
    concealed: bool = False
    sealed: bool = False


class SavedHex(Saved, frozen=True):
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


class SavedArea(Saved, frozen=True):
    id: AreaId
    name: str
    region: str | None = None
    change_rate: float = 1.0


class SavedOverlay(Saved, frozen=True):
    id: Annotated[str, Meta(pattern=r"^ovl_[a-z0-9]{1,32}\Z")]
    name: str
    shape: str
    style: str
    color: str
    hexes: tuple[Hex, ...]


class SavedMarker(Saved, frozen=True):
    hex: Hex
    kind: str
    text: str


class SavedAtlasRegion(Saved, frozen=True):
    name: str
    center: Hex
    outline: Lines


class SavedAtlasArea(Saved, frozen=True):
    id: AreaId
    name: str
    hex_count: Positive
    center: Hex
    outline: Lines
    region: str | None = None


class SavedAtlasPlace(Saved, frozen=True):
    name: str
    kind: str
    hex: Hex


class SavedAtlas(Saved, frozen=True):
    regions: tuple[SavedAtlasRegion, ...] = ()
    areas: tuple[SavedAtlasArea, ...] = ()
    towns: tuple[SavedAtlasPlace, ...] = ()
    landmarks: tuple[SavedAtlasPlace, ...] = ()
    roads: Lines = ()
    coastlines: Lines = ()
    overlays: tuple[SavedOverlay, ...] = ()


class SavedHeightmap(Saved, frozen=True):
    width: Positive
    height: Positive
    sea_level: Annotated[int, Meta(ge=0, le=2**16)]
    samples: bytes


class SavedWorld(Saved, frozen=True, kw_only=True):
    format: str
    version: int
    name: str
    columns: Positive
    rows: Positive
    # As text, since most JSON readers would round it.
    seed: Annotated[str, Meta(pattern=r"^[0-9]{1,40}\Z")] | None = None
    navigation: bool = False
    areas: tuple[SavedArea, ...] = ()
    overlays: tuple[SavedOverlay, ...] = ()
    markers: tuple[SavedMarker, ...] = ()
    atlas: SavedAtlas = SavedAtlas()
    hexes: tuple[SavedHex, ...]
    heightmap: SavedHeightmap | None = None
    places: tuple[SavedPlace, ...] = ()
