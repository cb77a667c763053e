"""What a place generator returns, and how that becomes database rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from fogline.rules import checks
from fogline.rules.hexes import Size
from fogline.rules.places.places import (
    MAX_ENCOUNTERS,
    MAX_TOKENS,
    Place,
    PlaceKind,
    PlaceTokenKind,
    Token,
    Zoom,
    check_leads_to,
    checked_place,
    checked_token,
)
from fogline.rules.places.squares import Canvas, Spot
from fogline.storage.ids import Kind


@dataclass(frozen=True)
class Pin:
    """A token that a generator puts on the square `at`.

    `zoom` is the farthest level that shows it, and `hidden` keeps it from players.

        Pin((7, 4), PlaceTokenKind.ENEMY, "Lookout", "enemy")
    """

    at: Spot
    kind: PlaceTokenKind
    name: str
    icon: str
    tooltip: str | None = None
    zoom: Zoom = Zoom.CONTINENT
    hidden: bool = False
    encounter: "Layout | None" = None  # the place that the token leads to, which takes the pin's name


@dataclass(frozen=True)
class Layout:
    """A generated place: its kind, its grid and its tokens. A generator returns one.

    def camp(dice: Random) -> Layout:
        canvas = Canvas(15, 15, Square.OUTSIDE)
        canvas.fill(dice.randint(5, 7), 6, 3, 2, Square.THATCHED_ROOF)
        return Layout(PlaceKind.WILDERNESS, canvas)
    """

    kind: PlaceKind
    canvas: Canvas
    pins: Sequence[Pin] = ()
    description: str | None = None


# Draws one place. It must take all its randomness from its argument, so that a site always looks the same.
Generator = Callable[[Random], Layout]


def rows_of(
    layout: Layout, place: Place, size: Size, new_id: Callable[[Kind], str]
) -> Iterator[Place | Token]:
    """Yields the place, its encounters and its tokens, with the same checks as a game master's own edits."""
    canvas = layout.canvas
    checks.at_most(layout.pins, MAX_TOKENS, "pins")
    checks.at_most([pin for pin in layout.pins if pin.encounter], MAX_ENCOUNTERS, "pins")
    yield checked_place(replace(place, grid=canvas.grid(), description=layout.description))
    for pin in layout.pins:
        link_id = None
        if pin.encounter:
            check_leads_to(layout.kind, pin.encounter.kind, "encounter")
            link_id = new_id(Kind.PLACE)
            inner = Place(id=link_id, kind=pin.encounter.kind, name=pin.name, parent_id=place.id)
            yield from rows_of(pin.encounter, inner, size, new_id)
        token = Token(
            id=new_id(Kind.PLACE_TOKEN),
            place_id=place.id,
            kind=pin.kind,
            name=pin.name,
            icon=pin.icon,
            tooltip=pin.tooltip,
            x=round((pin.at[0] + 0.5) / canvas.width, 6),
            y=round((pin.at[1] + 0.5) / canvas.height, 6),
            zoom=pin.zoom,
            hidden=pin.hidden,
            link_id=link_id,
        )
        yield checked_token(token, size)
