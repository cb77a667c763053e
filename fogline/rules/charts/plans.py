"""A plan: the inside of a place, as a chart has it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.places.places import MAX_TOKENS, PlaceTokenKind, Token, Zoom, checked_marking
from fogline.rules.places.squares import Grid, Spot, Square
from fogline.rules.refusals import invalid
from fogline.rules.world.land import Value


class PlanToken(Value, frozen=True):
    """It has no id and no link, so it leads to nothing in the place, and a made-up one looks like any."""

    zoom: Zoom
    name: str
    x: float
    y: float
    kind: PlaceTokenKind
    icon: str
    tooltip: str | None


class Plan(Value, frozen=True):
    grid: Grid | None
    tokens: tuple[PlanToken, ...]


@dataclass(frozen=True)
class PlanAlterations:
    omitted: Sequence[str] = ()  # the ids of the place's tokens
    added: Sequence[PlanToken] = ()
    squares: Sequence[tuple[Spot, str]] = ()

    def __bool__(self) -> bool:
        return bool(self.omitted or self.added or self.squares)


def drawn_plan(grid: Grid | None, seen: Mapping[str, Token], alterations: PlanAlterations) -> Plan:
    for index, id in enumerate(alterations.omitted):
        if id not in seen:
            raise invalid("You see no such token in that place.", "alterations", "omit", index)
    omitted = set(alterations.omitted)
    tokens = [_on_plan(token) for id, token in seen.items() if id not in omitted]
    checks.at_most([*tokens, *alterations.added], MAX_TOKENS, "alterations", "add")
    tokens += [
        replace(each, **checked_marking(each, "alterations", "add", index))
        for index, each in enumerate(alterations.added)
    ]
    # A generated token's position has six places, so more would give a made-up one away.
    rounded = (replace(it, x=round(it.x, 6), y=round(it.y, 6)) for it in tokens)
    return Plan(_with_squares(grid, alterations.squares), _in_order(rounded))


def _on_plan(token: Token) -> PlanToken:
    return PlanToken(*(getattr(token, name) for name in PlanToken.__struct_fields__))


def _in_order(tokens: Iterable[PlanToken]) -> tuple[PlanToken, ...]:
    """By nothing but what they show, so that their order gives no forgery away."""
    return tuple(
        sorted(tokens, key=lambda it: (it.zoom, it.name, it.x, it.y, it.kind, it.icon, it.tooltip or ""))
    )


def _with_squares(grid: Grid | None, squares: Sequence[tuple[Spot, str]]) -> Grid | None:
    if not squares:
        return grid
    if grid is None:
        raise invalid("That place has no grid to alter.", "alterations", "squares")
    rows, symbols = [list(row) for row in grid], set(Square) - {Square.OUTSIDE, Square.HOLLOW}
    for index, ((x, y), symbol) in enumerate(squares):
        at = "alterations", "squares", index
        checks.between(x, 0, len(rows[0]) - 1, *at, "x")
        checks.between(y, 0, len(rows) - 1, *at, "y")
        if symbol not in symbols:
            raise invalid("No square has that symbol. A grid's `legend` lists them.", *at, "symbol")
        rows[y][x] = symbol
    return tuple(map("".join, rows))
