"""The sensory map: what is heard or smelled of the creatures on neighbouring hexes."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from fogline.rules.hexes import Hex, neighbours
from fogline.rules.sections import Section
from fogline.rules.world.land import CreaturePresence, TrueHex, Value

Stir = Annotated[int, Meta(ge=2, le=7)]


class Direction(IntEnum):
    """In the order of `hexes.DIRECTIONS`."""

    SOUTH_EAST = 1
    NORTH_EAST = 2
    NORTH = 3
    NORTH_WEST = 4
    SOUTH_WEST = 5
    SOUTH = 6


class TraceStrength(IntEnum):
    FAINT = 1
    CLEAR = 2
    STRONG = 3


class Trace(Value, frozen=True):
    direction: Direction
    strength: TraceStrength


class Sensing(Value, frozen=True):
    at: int
    traces: tuple[Trace, ...]


class PlacedSensing(NamedTuple):
    hex: Hex | None  # none for someone who is lost
    sensing: Sensing


class Senses(Section, frozen=True):
    """Thresholds on a creature's "stir": its density plus its aggression, each from 1 to 3.

    A trace's strength depends on the sum, so it does not reveal either value.
    """

    clear_from: Stir = 4
    strong_from: Stir = 5

    def sensed(self, land: Mapping[Hex, TrueHex], hex: Hex, at: int) -> Sensing:
        traces = (
            Trace(direction, max(map(self._strength, land[near].creatures)))
            for direction, near in zip(Direction, neighbours(hex), strict=True)
            if near in land and land[near].creatures
        )
        return Sensing(at, tuple(traces))

    def _strength(self, creatures: CreaturePresence) -> TraceStrength:
        stir = creatures.density + creatures.aggression
        if stir >= self.strong_from:
            return TraceStrength.STRONG
        return TraceStrength.CLEAR if stir >= self.clear_from else TraceStrength.FAINT
