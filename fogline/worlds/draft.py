"""A whole world in memory, as a generator or an importer hands it over to be stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from fogline.rules.hexes import Hex, Size
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.heights import Heightmap
from fogline.rules.world.land import Area, TrueHex
from fogline.rules.world.overlays import Overlay
from fogline.worlds.places.saved import SavedPlace

MAX_SIDE = 4000
MAX_HEXES = 1_000_000

# Told the name of each stage of long work as it begins.
Progress = Callable[[str], None]


class WorldError(Exception):
    """A world cannot be made from this input. The message names the cause and the fix."""


class DraftMarker(NamedTuple):
    hex: Hex
    kind: str
    text: str


@dataclass(frozen=True)
class WorldDraft:
    name: str
    size: Size
    hexes: dict[Hex, TrueHex]  # every hex of the rectangle
    areas: tuple[Area, ...] = ()
    atlas: Atlas = field(default_factory=Atlas)
    seed: int | None = None
    heights: Heightmap | None = None
    navigation: bool = False
    # Hexes that have changed area since the atlas was drawn, with the area that players still see.
    atlas_areas: dict[Hex, int | None] = field(default_factory=dict)
    # The game master's own.
    overlays: tuple[Overlay, ...] = ()
    markers: tuple[DraftMarker, ...] = ()
    places: tuple[SavedPlace, ...] = ()


@dataclass(frozen=True)
class Imported:
    """A world from a file, with lines that say what was made of the file."""

    draft: WorldDraft
    read: tuple[str, ...]
    passed_over: tuple[str, ...]


def check_size(size: Size) -> None:
    if max(size) > MAX_SIDE or size.columns * size.rows > MAX_HEXES:
        raise WorldError(
            f"A world of {size} is too large: the limits are {MAX_SIDE:,} a side and {MAX_HEXES:,} hexes."
        )


def quietly(stage: str) -> None:
    """The `Progress` for callers with no one to tell."""
