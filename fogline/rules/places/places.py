"""Places within places: the world, what lies inside its sites, and the encounters in those."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from fogline.rules import checks
from fogline.rules.hexes import Hex, Size
from fogline.rules.places.squares import MAX_SIDE, Grid, Square
from fogline.rules.refusals import invalid

MAX_ENCOUNTERS = 100  # in one place
MAX_TOKENS = 500  # on one place


class PlaceKind(IntEnum):
    """A place's level in the tree of places. SHOP, QUEST and COMBAT are encounters, and lead no further."""

    WORLD = 1
    SETTLEMENT = 2
    WILDERNESS = 3
    SHOP = 4
    QUEST = 5
    COMBAT = 6

    @property
    def is_encounter(self) -> bool:
        """Whether this kind of place holds no further places."""
        return not LEADS_TO[self]


LEADS_TO: dict[PlaceKind, tuple[PlaceKind, ...]] = {
    **dict.fromkeys(PlaceKind, ()),
    PlaceKind.WORLD: (PlaceKind.SETTLEMENT, PlaceKind.WILDERNESS),
    PlaceKind.SETTLEMENT: (PlaceKind.SHOP, PlaceKind.QUEST, PlaceKind.COMBAT),
    PlaceKind.WILDERNESS: (PlaceKind.COMBAT,),
}


class Zoom(IntEnum):
    """How closely a place is seen, from the farthest. Each level shows all that the one before it does."""

    CONTINENT = 1
    COUNTRY = 2
    STATE = 3
    CITY = 4


class PlaceTokenKind(IntEnum):
    """What a token on a place stands for."""

    LOCATION = 1
    SHOPKEEPER = 2
    ENEMY = 3

    @property
    def usual_icon(self) -> str:
        """The icon of a token that was given none."""
        return self.name.lower()


@dataclass(frozen=True, kw_only=True)
class Place:
    id: str
    kind: PlaceKind
    name: str
    description: str | None = None
    parent_id: str | None = None
    grid: Grid | None = None
    published: bool = False  # for the world's place: whether players see its images and tokens
    # For a settlement or a wilderness: the site that it is in, and one hex of that site.
    site_key: str | None = None
    site_mark: int | None = None
    hex: Hex | None = None
    generated_for: str | None = None  # the site's kind, if a generator made this
    # Until the game master names it, each visitor knows it by the name that the site had when they came.
    named_after_site: bool = False


@dataclass(frozen=True, kw_only=True)
class Token:
    """An icon on a place's map. It has nothing to do with a bearer token."""

    id: str
    place_id: str
    kind: PlaceTokenKind
    name: str
    icon: str
    tooltip: str | None = None
    x: float  # a fraction from 0 to 1, so that it is the same at every resolution
    y: float
    zoom: Zoom = Zoom.CONTINENT  # the most zoomed-out level that shows it
    hidden: bool = False
    link_id: str | None = None
    hex: Hex | None = None  # a hex that the token offers as a travel destination


@dataclass(frozen=True, kw_only=True)
class PlaceImage:
    id: str
    place_id: str
    zoom: Zoom
    width: int
    height: int

    @property
    def url(self) -> str:
        return f"/images/{self.id}"


def unnamed(site_kind: str) -> str:
    """The default name of the place in a site that has no name."""
    return site_kind.replace("_", " ").strip().capitalize() or site_kind


def check_leads_to(parent: PlaceKind, kind: PlaceKind, *field: checks.Step) -> None:
    if kind not in LEADS_TO[parent]:
        allowed = " or ".join(each.name for each in LEADS_TO[parent]) or "nothing"
        raise invalid(f"A {parent.name} place cannot hold a {kind.name} one. It leads to {allowed}.", *field)


def checked_place(place: Place, *field: checks.Step) -> Place:
    if place.grid is not None:
        _check_grid(place.grid, *field, "grid")
    if place.published and place.kind is not PlaceKind.WORLD:
        raise invalid("Only the world is published. Other places show once opened.", *field, "published")
    return replace(
        place,
        name=checks.name(place.name, *field, "name"),
        description=_note(place.description, *field, "description"),
    )


def checked_token(token: Token, size: Size, *field: checks.Step) -> Token:
    marking = checked_marking(token, *field)
    return replace(token, **marking, hex=token.hex and checks.in_world(token.hex, size, *field, "hex"))


def checked_marking(token: Any, *field: checks.Step) -> dict[str, Any]:
    """Checks a token of a place or of a plan, and returns its cleaned text by field."""
    checks.between(token.x, 0, 1, *field, "x")
    checks.between(token.y, 0, 1, *field, "y")
    return {
        "name": checks.name(token.name, *field, "name"),
        "icon": checks.word(token.icon, *field, "icon"),
        "tooltip": _note(token.tooltip, *field, "tooltip"),
    }


def _note(text: str | None, *field: checks.Step) -> str | None:
    return checks.note(text, *field) if text and text.strip() else None


def _check_grid(grid: Grid, *field: checks.Step) -> None:
    widths = {len(row) for row in grid}
    if len(widths) != 1 or not all(0 < side <= MAX_SIDE for side in (len(grid), *widths)):
        raise invalid(f"A grid's rows are of one length, and it has 1 to {MAX_SIDE} squares a side.", *field)
    if strange := set("".join(grid)) - set(Square):
        raise invalid(f"No square has the symbol {min(strange)!r}.", *field)
