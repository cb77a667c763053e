"""World events, and what they do to the records of a hex."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from fogline.rules.hexes import ChunkKey, Hex, Size, cells_within, distance

FOREVER = 2**62
NO_MULTIPLIER = 100


# A worker caches hundreds of thousands of events and histories. They form no cycles, so `gc=False` hides them
# from the garbage collector, which would otherwise stop the worker for a third of a second to visit them.
class WorldEvent(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    # In commit order. It is never shown, since it would reveal events that a player has not heard of.
    number: int
    kind: str
    center: Hex
    radius: int
    freshness_loss: int
    drift_multiplier: int  # in hundredths
    raised_at: int
    ends_at: int
    warns_until: int

    def covers(self, hex: Hex) -> bool:
        return distance(self.center, hex) <= self.radius

    def cells(self, key: ChunkKey) -> list[int]:
        return cells_within(self.center, self.radius, key)

    def chunks(self, size: Size) -> list[ChunkKey]:
        return size.chunks_near(self.center, self.radius)


def stretches(events: Sequence[WorldEvent], start: int) -> Iterator[tuple[int, int, int, int]]:
    """Splits the time from `start` on into spans of constant drift.

    Yields each span's start, end and drift multiplier, and the freshness lost at its start.
    """
    lasting: list[WorldEvent] = []
    at, loss = start, 0
    for event in (*events, None):
        upcoming = FOREVER if event is None else max(at, event.raised_at)
        while True:
            lasting = [each for each in lasting if each.ends_at > at]
            until = min([upcoming, *(each.ends_at for each in lasting)])
            yield at, until, max([NO_MULTIPLIER, *(each.drift_multiplier for each in lasting)]), loss
            at, loss = until, 0
            if until == upcoming:
                break
        if event is not None:
            loss = event.freshness_loss
            lasting.append(event)


def haste(events: Sequence[WorldEvent], start: int, end: int) -> int:
    """The extra drift that the events' multipliers cause between two times.

    The unit is a hundredth of the drift of one ordinary second.
    """
    if len(events) < 2:  # nearly always
        return sum(
            [
                max(0, min(each.ends_at, end) - max(each.raised_at, start))
                * (each.drift_multiplier - NO_MULTIPLIER)
                for each in events
            ]
        )
    return sum(
        (min(until, end) - at) * (multiplier - NO_MULTIPLIER)
        for at, until, multiplier, _ in stretches(events, start)
        if at < end
    )


# Caps that let loss and haste share one integer. Freshness reaches zero long before either cap.
_LOSSES, _MOST_HASTE = 2**14, 2**48
_NUMBER = attrgetter("number")


class HexHistory(Struct, gc=False, eq=False):
    """The events that reached one hex, with running totals, so that a read need not replay them."""

    events: Sequence[WorldEvent]
    _totals: Sequence[int] = (0,)
    _calm_from: int = 0

    def __post_init__(self) -> None:
        self.events = tuple(self.events)  # unlike a list, a tuple of such values is not visited either

    def _compute_totals(self, first: int) -> None:
        """Fills `_totals`, where item n holds the loss and haste of the last n events, each run to its end.

        A worker caches these for every explored hex that it reads. To save memory, loss and haste are packed
        into one integer, and the totals go back only to the index `first`, the oldest event needed so far.
        """
        calm_from = self.events[-1].raised_at
        totals, loss, hastened = [0], 0, 0
        accelerating: list[WorldEvent] = []
        for event in reversed(self.events[first:]):
            loss += event.freshness_loss
            if event.drift_multiplier > NO_MULTIPLIER:
                start, end = event.raised_at, event.ends_at
                if overlapping := [later for later in accelerating if later.raised_at < end]:
                    hastened += haste([event, *overlapping], start, end) - haste(overlapping, start, end)
                else:
                    hastened += (end - start) * (event.drift_multiplier - NO_MULTIPLIER)
                accelerating.insert(0, event)
                hastened, calm_from = min(hastened, _MOST_HASTE), max(calm_from, end)
            totals.append(hastened * _LOSSES + (loss if loss < _LOSSES else _LOSSES - 1))
        self._totals, self._calm_from = array("q", totals), calm_from

    def after(self, number: int) -> Sequence[WorldEvent]:
        return self.events[bisect_right(self.events, number, key=_NUMBER) :]

    def toll(self, number: int, now: int) -> tuple[int, int]:
        """The freshness lost outright, and the `haste` up to `now`, from the events after event `number`."""
        first = bisect_right(self.events, number, key=_NUMBER)
        count = len(self.events) - first
        if count >= len(self._totals):
            self._compute_totals(first)
        hastened, loss = divmod(self._totals[count], _LOSSES)
        if now >= self._calm_from:
            return loss, hastened
        unfinished = [event for event in self.events[first:] if event.ends_at > now]
        to_come = sum([event.freshness_loss for event in unfinished if event.raised_at > now])
        return loss - to_come, hastened - haste(unfinished, now, FOREVER)


QUIET = HexHistory(())
