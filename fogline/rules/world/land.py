"""What a hex is made of.

The enums' numbers, and the order and defaults of each value's fields, are the stored format: only append.
"""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from fogline.rules.hexes import Hex, neighbours


class Value(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A frozen value that is stored as a bare array. It must never be part of a reference cycle."""

    if TYPE_CHECKING:

        def __bool__(self) -> Literal[True]: ...


class TerrainFamily(IntEnum):
    PLAINS = 1
    FOREST = 2
    MARSH = 3
    HILLS = 4
    MOUNTAIN = 5
    OCEAN = 6
    LAKE = 7
    RIVER = 8


class BiomeHint(IntEnum):
    OPEN = 1
    WOODED = 2
    WET = 3
    RUGGED = 4
    WATER = 5


class MovementClass(IntEnum):
    ROAD = 1
    TRAIL = 2
    WILDERNESS = 3


class ElevationBand(IntEnum):
    LOWLAND = 1
    UPLAND = 2
    HIGHLAND = 3
    PEAK = 4


class HazardLevel(IntEnum):
    LOW = 1
    MODERATE = 2
    HIGH = 3


class YieldBand(IntEnum):
    POOR = 1
    FAIR = 2
    RICH = 3


class Density(IntEnum):
    SPARSE = 1
    COMMON = 2
    TEEMING = 3


class Aggression(IntEnum):
    PASSIVE = 1
    WARY = 2
    HOSTILE = 3


class DriftTier(IntEnum):
    SLOW = 1
    MEDIUM = 2
    FAST = 3
    EXTREME = 4


OPEN_WATER = frozenset({TerrainFamily.OCEAN, TerrainFamily.LAKE})

BIOME_HINTS = {
    TerrainFamily.PLAINS: BiomeHint.OPEN,
    TerrainFamily.FOREST: BiomeHint.WOODED,
    TerrainFamily.MARSH: BiomeHint.WET,
    TerrainFamily.RIVER: BiomeHint.WET,
    TerrainFamily.HILLS: BiomeHint.RUGGED,
    TerrainFamily.MOUNTAIN: BiomeHint.RUGGED,
    TerrainFamily.OCEAN: BiomeHint.WATER,
    TerrainFamily.LAKE: BiomeHint.WATER,
}

TOWN, CITY = "town", "city"
CITIES = ("capital", CITY)
TOWNS = (*CITIES, TOWN)  # the kinds of site that the atlas lists as towns
_OWN_SITE_KINDS = {
    *TOWNS,
    "dungeon",
    "den",
    "village",
    "mine",
    "ruin",
    "ore_seam",
    "spring",
    "camp",
    "altar",
    "cart",
}


def site_kind(word: str) -> str:
    """One of Fogline's own kinds, however it is capitalised, or else the game's word as it is."""
    return word.lower() if word.lower() in _OWN_SITE_KINDS else word


Scalar = int | float | bool | str
# The values of tile fields that have no attribute of their own, each under its field's key, in order of key.
Extra = tuple[tuple[str, Scalar | tuple[Scalar, ...] | None], ...]


class ResourceNode(Value, frozen=True):
    kind: str
    yield_band: YieldBand


class CreaturePresence(Value, frozen=True):
    kind: str
    density: Density
    aggression: Aggression


class TrueSite(Value, frozen=True):
    """Hexes whose sites share a key are one site's footprint."""

    key: str
    kind: str
    name: str
    concealed: bool = False
    sealed: bool = False  # there is no open entrance on this hex


class TrueHex(Value, frozen=True):
    """One hex of the world as it is."""

    terrain: TerrainFamily
    movement_class: MovementClass = MovementClass.WILDERNESS
    elevation_band: ElevationBand = ElevationBand.LOWLAND
    water_coverage: float = 0.0
    drift_tier: DriftTier = DriftTier.MEDIUM
    area_id: int | None = None
    terrain_kind: str | None = None
    hazard_tags: tuple[str, ...] = ()
    visibility_tags: tuple[str, ...] = ()
    resources: tuple[ResourceNode, ...] = ()
    creatures: tuple[CreaturePresence, ...] = ()
    treasure_flags: tuple[str, ...] = ()
    site: TrueSite | None = None
    published_area_id: int | None = None  # its area when the atlas was last drawn, which is what players see
    extra: Extra = ()

    @property
    def passable(self) -> bool:
        """By Fogline's own terrains. `Terrains.is_passable` also knows those that a game has declared."""
        return self.movement_class is not MovementClass.WILDERNESS or self.terrain not in OPEN_WATER

    @property
    def hazard_level(self) -> HazardLevel:
        return hazard_level_of(self.hazard_tags)


class Area(Value, frozen=True):
    """A named part of the true world. Each of its hexes holds its id, which is below 2**31."""

    id: int
    name: str
    region: str | None = None
    change_rate: int = 100  # in hundredths


_HAZARD_LEVELS = tuple(HazardLevel)


def hazard_level_of(hazard_tags: tuple[str, ...]) -> HazardLevel:
    """Depends on hazard tags only, so that the level reveals nothing about creatures."""
    return _HAZARD_LEVELS[min(len(hazard_tags), 2)]


def can_be_surveyed(hex: Hex, land: Mapping[Hex, TrueHex], is_passable: Callable[[TrueHex], bool]) -> bool:
    """Whether a character could stand on this hex or next to it."""
    return any(near in land and is_passable(land[near]) for near in (hex, *neighbours(hex)))


def as_published(land: Mapping[Hex, TrueHex]) -> dict[Hex, TrueHex]:
    """The land with each hex's current area recorded as its published area."""
    publish = cache(lambda each: replace(each, published_area_id=each.area_id))
    return {hex: publish(each) for hex, each in land.items()}


def mark_of(site_key: str, salt: bytes) -> int:
    """A site's mark: the id by which maps know it. It is a salted hash, so it does not reveal the key."""
    return int.from_bytes(blake2b(site_key.encode(), key=salt, digest_size=7).digest())
