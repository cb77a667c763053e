"""What a generator draws, and the rows that it is kept as."""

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
    """A token to be."""

    at: Spot
    kind: PlaceTokenKind
    name: str
    icon: str
    tooltip: str | None = None
    zoom: Zoom = Zoom.CONTINENT
    hidden: bool = False
    encounter: "Layout | None" = None  # what it leads to, which takes its name


@dataclass(frozen=True)
class Layout:
    kind: PlaceKind
    canvas: Canvas
    pins: Sequence[Pin] = ()
    description: str | None = None


Generator = Callable[[Random], Layout]


def rows_of(
    layout: Layout, place: Place, size: Size, new_id: Callable[[Kind], str]
) -> Iterator[Place | Token]:
    """The place with all that is in it, checked as the game master's own work would be."""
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
