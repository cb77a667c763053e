"""A whole world in memory, as a generator or an importer hands it over to be stored."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fogline.rules.hexes import Hex, Size
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.declarations import DeclaredField
from fogline.rules.world.heights import Heightmap
from fogline.rules.world.land import Area, TrueHex
from fogline.rules.world.overlays import Overlay
from fogline.worlds.places.saved import SavedPlace

MAX_SIDE = 4000
MAX_HEXES = 1_000_000

# A callback that is given the name of each stage of a long job as the stage begins.
Progress = Callable[[str], None]


class WorldError(Exception):
    """A world cannot be made from this input. The message names the cause and the fix."""


class DraftMarker(NamedTuple):
    hex: Hex
    kind: str
    text: str


@dataclass(frozen=True)
class WorldDraft:
    """A whole world that has not been stored yet, or that has been read back for export."""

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
    # What the game master has added by hand.
    overlays: tuple[Overlay, ...] = ()
    markers: tuple[DraftMarker, ...] = ()
    places: tuple[SavedPlace, ...] = ()
    # The declaration of each of the game's fields that a hex has a value of, by key. It may be a hidden one.
    fields: dict[str, DeclaredField] = field(default_factory=dict)


@dataclass(frozen=True)
class Imported:
    """A world read from a file, with report lines on what was read and what was ignored."""

    draft: WorldDraft
    read: tuple[str, ...]
    passed_over: tuple[str, ...]
    # The fields that the file itself gave each hex, rather than left to a default. None stands for all.
    given: Mapping[Hex, frozenset[str]] | None = field(default=None, compare=False)
    is_fitted: bool = False  # where a hex lies depends on which others the file has


@dataclass(frozen=True)
class Update:
    """What a file says of some hexes, to be laid over the world that there is."""

    source: str
    values: Mapping[Hex, dict[str, Any]]  # by the names of a sheet's columns
    columns: Set[str]  # the fields that go back to their defaults on a hex that has no value for them
    fitted: Size | None  # the world that the hexes were moved to fit, if they were
    read: tuple[str, ...]
    passed_over: tuple[str, ...]
    rows: Mapping[Hex, int] = field(default_factory=dict)
    unit: str = "row"
    usual_site: str = ""  # the kind of a new site that the file only names


def check_size(size: Size) -> None:
    if max(size) > MAX_SIDE or size.columns * size.rows > MAX_HEXES:
        raise WorldError(
            f"A world of {size} is too large: the limits are {MAX_SIDE:,} a side and {MAX_HEXES:,} hexes."
        )


def quietly(stage: str) -> None:
    """A `Progress` callback that does nothing."""
