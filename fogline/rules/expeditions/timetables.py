"""An expedition's real timetable. It follows the truth, so no one is told of it until it has passed."""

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
    entered: int
    hex: Hex
    lost: bool

    @property
    def known_hex(self) -> Hex | None:
        return None if self.lost else self.hex


@dataclass(frozen=True, kw_only=True)
class Timetable:
    id: str  # the expedition's
    # With navigation on, these two may not be the plan's.
    start: Hex
    path: tuple[Hex, ...]
    lost_after: frozenset[int]  # the counts of hexes entered at which the party does not know where it is
    outcome: ExpeditionStatus  # at the end of the path
    paces: tuple[int, ...]  # the leader's factor for each hex of the path
    work_minutes: int
    started_at: int
    arrivals: tuple[int, ...] = ()  # stops short of the path where the way is blocked
    due_at: int = 0
    last_event: int = 0  # the number of the last one before it set out
    first_change: int | None = None  # the id of the first change to the truth since

    @property
    def status(self) -> ExpeditionStatus:
        return ExpeditionStatus.BLOCKED if len(self.arrivals) < len(self.path) else self.outcome

    def stop_at(self, moment: int) -> Stop:
        """Where it leaves those who stop then: on the last hex reached."""
        entered = self.entered_by(moment)
        return Stop(entered, self.path[entered - 1] if entered else self.start, entered in self.lost_after)

    def time_after(self, entered: int) -> int:
        return self.arrivals[entered - 1] if entered else self.started_at

    def entered_by(self, now: int) -> int:
        return bisect_right(self.arrivals, now)

    def timed(self, land: Mapping[Hex, TrueHex], now: int, rules: Rules) -> "Timetable":
        """With the rest of the way timed over the land as it is now. What has passed stays."""
        arrivals = list(self.arrivals[: self.entered_by(now)])
        at = arrivals[-1] if arrivals else self.started_at
        for hex, pace in zip(self.path[len(arrivals) :], self.paces[len(arrivals) :], strict=True):
            minutes = rules.travel.minutes_to_enter(land[hex].terrain, land[hex].movement_class)
            if minutes is None:
                # Trying takes time, or setting out and turning back would sound any neighbour for nothing.
                due_at = at + slowed(rules.travel.guess_minutes, pace) * MINUTE
                return replace(self, arrivals=tuple(arrivals), due_at=max(due_at, now + 1))
            # After now, since an arrival at the very second of a change counts as before it.
            at = max(now + 1, at + slowed(minutes, pace) * MINUTE)
            arrivals.append(at)
        return replace(self, arrivals=tuple(arrivals), due_at=at + self.work_minutes * MINUTE)
