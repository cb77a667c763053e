"""Work orders: field work that a guild asks of its own members."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from fogline.rules.charts.charts import ChartDetail
from fogline.rules.hexes import Hex
from fogline.rules.map.records import ChartScale, Record

MAX_HEXES = 400


class WorkOrderKind(IntEnum):
    SURVEY = 1
    VERIFY = 2


class WorkOrderStatus(IntEnum):
    OPEN = 1
    CLAIMED = 2
    DONE = 3
    CANCELLED = 4


@dataclass(frozen=True, kw_only=True)
class WorkOrder:
    id: str
    guild_id: str
    kind: WorkOrderKind
    title: str
    detail: ChartDetail
    hexes: tuple[Hex, ...]
    done_by: tuple[str | None, ...]  # for each hex, the entry that brought its work
    # The bounds of its hexes, so that a merge need not unpack the orders that lie elsewhere.
    min_q: int
    max_q: int
    min_r: int
    max_r: int
    poster_id: str | None
    posted_at: int
    claimant_id: str | None = None
    closed_at: int | None = None
    entry_id: str | None = None  # the one that finished it

    @property
    def status(self) -> WorkOrderStatus:
        if self.closed_at is None:
            return WorkOrderStatus.CLAIMED if self.claimant_id else WorkOrderStatus.OPEN
        return WorkOrderStatus.DONE if self.entry_id else WorkOrderStatus.CANCELLED

    @property
    def remaining(self) -> list[Hex]:
        return [hex for hex, entry_id in zip(self.hexes, self.done_by, strict=True) if entry_id is None]

    def is_met_by(self, record: Record, improves: bool) -> bool:
        """`improves` is whether the record bettered the merged map's, and is not stale.

        Field work from after the posting counts even if it loses the merge. Otherwise an order for a hex
        that the archive knows well could never be done.
        """
        if record.quality is None or record.scale is not ChartScale.REGIONAL:
            return False
        if self.detail is ChartDetail.FULL and not record.holds_content:
            return False
        return record.quality.explored_at > self.posted_at or (improves and self.kind is WorkOrderKind.SURVEY)

    def given(self, entry_id: str, brings: Callable[[Hex], bool], now: int) -> "WorkOrder":
        """The order once this entry has been merged."""
        done_by = tuple(
            earlier or (entry_id if brings(hex) else None)
            for hex, earlier in zip(self.hexes, self.done_by, strict=True)
        )
        if all(done_by):
            return replace(self, done_by=done_by, closed_at=now, entry_id=entry_id)
        return replace(self, done_by=done_by)

    def without(self, entry_id: str) -> "WorkOrder":
        """The order once this entry has been withdrawn. One that was done is open again, and unclaimed."""
        undone = replace(self, done_by=tuple(None if it == entry_id else it for it in self.done_by))
        if self.status is WorkOrderStatus.DONE:
            return replace(undone, closed_at=None, entry_id=None, claimant_id=None)
        return undone
