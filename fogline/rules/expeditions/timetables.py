"""An expedition's real timetable.

It depends on the true land, so players learn only the part that has passed.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.rules.hexes import Hex
from fogline.rules.map.routes import slowed
from fogline.rules.ruleset import Rules
from fogline.rules.world.clock import MINUTE
from fogline.rules.world.land import TrueHex


class Stop(NamedTuple):
    """Where a party is at some moment: how many hexes it has entered, its true hex, and if it is lost."""

    entered: int
    hex: Hex
    lost: bool

    @property
    def known_hex(self) -> Hex | None:
        return None if self.lost else self.hex


@dataclass(frozen=True, kw_only=True)
class Timetable:
    """An expedition's `TruePath`, with the time of each arrival and the time at which it is due to settle.

    Unlike the `Expedition`, it is secret. It is stored on setting out, and deleted when the expedition ends.
    """

    id: str  # the expedition's
    # With navigation on, the start and the path may differ from the plan's.
    start: Hex
    path: tuple[Hex, ...]
    lost_after: frozenset[int]  # the counts of hexes entered at which the party does not know where it is
    outcome: ExpeditionStatus  # the status if the party reaches the end of `path`
    paces: tuple[int, ...]  # the leader's travel-time factor for each hex of the path
    work_minutes: int
    started_at: int
    arrivals: tuple[int, ...] = ()  # shorter than `path` if the way is blocked
    due_at: int = 0
    last_event: int = 0  # the number of the last world event before the party set out
    first_change: int | None = None  # the id of the first edit to the truth since it set out

    @property
    def status(self) -> ExpeditionStatus:
        return ExpeditionStatus.BLOCKED if len(self.arrivals) < len(self.path) else self.outcome

    def stop_at(self, moment: int) -> Stop:
        """Where someone who stops at `moment` ends up: on the last hex reached."""
        entered = self.entered_by(moment)
        return Stop(entered, self.path[entered - 1] if entered else self.start, entered in self.lost_after)

    def time_after(self, entered: int) -> int:
        """The time at which the party had entered this many hexes."""
        return self.arrivals[entered - 1] if entered else self.started_at

    def entered_by(self, now: int) -> int:
        """How many hexes the party has entered by `now`."""
        return bisect_right(self.arrivals, now)

    def timed(self, land: Mapping[Hex, TrueHex], now: int, rules: Rules) -> "Timetable":
        """Returns a copy whose future arrivals are recomputed over `land`. Past arrivals are kept."""
        arrivals = list(self.arrivals[: self.entered_by(now)])
        at = arrivals[-1] if arrivals else self.started_at
        for hex, pace in zip(self.path[len(arrivals) :], self.paces[len(arrivals) :], strict=True):
            minutes = rules.land.minutes_to_enter(land[hex])
            if minutes is None:
                # A failed attempt takes time too. Otherwise a player could test any adjacent hex for free, by
                # setting out towards it and turning back.
                due_at = at + slowed(rules.travel.guess_minutes, pace) * MINUTE
                return replace(self, arrivals=tuple(arrivals), due_at=max(due_at, now + 1))
            # Strictly after `now`, since an arrival in the same second as an edit counts as before the edit.
            at = max(now + 1, at + slowed(minutes, pace) * MINUTE)
            arrivals.append(at)
        return replace(self, arrivals=tuple(arrivals), due_at=at + self.work_minutes * MINUTE)
