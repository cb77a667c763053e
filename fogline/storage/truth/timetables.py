"""The real timetables of the expeditions underway. The transaction that deletes one gets to settle it."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Select, Table, select

from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.rules.expeditions.timetables import Timetable
from fogline.rules.hexes import Hex
from fogline.storage.db.columns import HexText, Id, Packed, metadata, named, required
from fogline.storage.db.repository import Repository

timetables = Repository(
    Table(
        "truth_journeys",
        metadata,
        Column("id", Id, ForeignKey("expeditions.id", ondelete="CASCADE"), primary_key=True),
        required("start", HexText),
        required("lost_after", Packed(frozenset[int])),
        required("outcome", named(ExpeditionStatus)),
        required("path", Packed(tuple[Hex, ...])),
        required("paces", Packed(tuple[int, ...])),
        required("work_minutes", Integer),
        required("started_at", BigInteger),
        required("arrivals", Packed(tuple[int, ...])),
        required("due_at", BigInteger, index=True),
        required("last_event", BigInteger, server_default="0"),
        Column("first_change", BigInteger),
    ),
    Timetable,
)


def due_by(now: int) -> Select[str]:
    return (
        select(timetables.c.id)
        .where(timetables.c.due_at <= now)
        .order_by(timetables.c.due_at, timetables.c.id)
    )
