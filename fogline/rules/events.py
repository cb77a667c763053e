"""World events, and what they do to the records of a hex."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, Size, distance

FOREVER = 2**62
NO_MULTIPLIER = 100


@dataclass(frozen=True, kw_only=True, slots=True)
class WorldEvent:
    id: str
    number: int  # in commit order; counts events that a player has not heard of, so it is never shown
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

    def chunks(self, size: Size) -> list[ChunkKey]:
        """Every chunk that it may touch: those of its bounding box."""

        def span(middle: int, length: int) -> range:
            first, last = max(0, middle - self.radius), min(length - 1, middle + self.radius)
            return range(first // CHUNK_SIZE, last // CHUNK_SIZE + 1)

        across, down = span(self.center.column, size.columns), span(self.center.row, size.rows)
        return [ChunkKey(x, y) for x in across for y in down]


def stretches(events: Sequence[WorldEvent], start: int) -> Iterator[tuple[int, int, int, int]]:
    """Time from `start` on, cut wherever drift changes: (from, until, multiplier, loss at `from`)."""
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
    """The drift that the events add between two times, in hundredths of a second's worth."""
    return sum(
        (min(until, end) - at) * (multiplier - NO_MULTIPLIER)
        for at, until, multiplier, _ in stretches(events, start)
        if at < end
    )


class HexHistory:
    """The events that reached one hex, with running totals, so that a reading does not replay them."""

    __slots__ = ("_calm_from", "_hastes", "_losses", "_numbers", "events")

    def __init__(self, events: Sequence[WorldEvent]) -> None:
        self.events = tuple(events)
        self._numbers = [event.number for event in events]
        self._calm_from = max((event.ends_at for event in events), default=0)
        # Entry i totals the events from the i-th on, each run to its end.
        self._losses = [0] * (len(events) + 1)
        self._hastes = [0] * (len(events) + 1)
        for index in reversed(range(len(events))):
            event, added = events[index], 0
            if event.drift_multiplier > NO_MULTIPLIER:
                span = event.raised_at, event.ends_at
                overlapping = [later for later in events[index + 1 :] if later.raised_at < event.ends_at]
                added = haste([event, *overlapping], *span) - haste(overlapping, *span)
            self._losses[index] = self._losses[index + 1] + event.freshness_loss
            self._hastes[index] = self._hastes[index + 1] + added

    def after(self, number: int) -> Sequence[WorldEvent]:
        return self.events[bisect_right(self._numbers, number) :]

    def toll(self, number: int, now: int) -> tuple[int, int]:
        """The loss and the haste, up to `now`, of the events after the one with this number."""
        first = bisect_right(self._numbers, number)
        if now >= self._calm_from:
            return self._losses[first], self._hastes[first]
        unfinished = [event for event in self.events[first:] if event.ends_at > now]
        to_come = sum(event.freshness_loss for event in unfinished if event.raised_at > now)
        return self._losses[first] - to_come, self._hastes[first] - haste(unfinished, now, FOREVER)


QUIET = HexHistory(())
