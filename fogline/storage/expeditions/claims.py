"""Which worker is settling what, and what has been set aside after failing.

A claim only keeps workers from duplicating work. Settling is safe without one, so a dead worker's claims can
simply expire. The claim on what has been settled is left for `tidy`.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Executable,
    Integer,
    Select,
    Table,
    bindparam,
    delete,
    literal,
    select,
    true,
    union,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from fogline.storage.db.columns import Id, metadata, required
from fogline.storage.db.database import Database
from fogline.storage.db.repository import MAX_BATCH, Where
from fogline.storage.db.statements import Values, few_rows
from fogline.storage.world.world import real_ms

BATCH = 8
LEASE_MS = 5000
LONGEST_BACK_OFF_MS = 3_600_000

claims = Table(
    "claims",
    metadata,
    Column("id", Id, primary_key=True),  # an expedition's or a contract's
    required("until_real_ms", BigInteger),
    required("failures", Integer),
)


def is_set_aside(id: Any) -> Where:
    return select(claims.c.id).where(claims.c.id == id, claims.c.failures > 0).exists()


class Claimant:
    """Claims one kind of item. `due` selects the ids that are due by the parameter `now`, in order."""

    def __init__(self, due: Select[str]) -> None:
        id, real_now = due.selected_columns[0], bindparam("real_now", type_=BigInteger)
        until = bindparam("until", type_=BigInteger)
        held = select(claims.c.id).where(claims.c.id == id, claims.c.until_real_ms > real_now)
        self._free = due.where(~held.exists()).limit(BATCH)
        batch = self._free.with_for_update(skip_locked=True).subquery()
        # SQLite cannot parse an upsert from a select that has no WHERE.
        leased = select(batch.c.id, until, literal(0)).where(true())
        self._taking = {
            is_postgres: few_rows(
                insert(claims)
                .from_select(list(claims.c), leased)
                .on_conflict_do_update(
                    index_elements=[claims.c.id],
                    set_={"until_real_ms": until},
                    where=claims.c.until_real_ms <= real_now,
                )
                .returning(claims.c.id, claims.c.failures)
            )
            for is_postgres, insert in ((True, postgresql.insert), (False, sqlite.insert))
        }

    async def claim(self, database: Database, now: int) -> dict[str, int]:
        """Claims the first few that are free. Returns each one's id with its number of failures."""
        times = {"now": now, "real_now": real_ms(), "until": real_ms() + LEASE_MS}
        # What is due may all be claimed or set aside, and finding that out should write nothing.
        order = {id: place for place, (id,) in enumerate(await database.rows(self._free, times))}
        taken = await _run(database, self._taking[database.is_postgres], times) if order else ()
        return dict(sorted(taken, key=lambda row: order.get(row[0], BATCH)))


async def release(database: Database, ids: Collection[str]) -> None:
    if ids:
        await _run(database, delete(claims).where(claims.c.id.in_(ids)).returning(claims.c.id))


async def back_off(database: Database, id: str, failures: int) -> None:
    """Sets a failed item aside, for twice as long after each failure."""
    until = real_ms() + min(1000 * 2 ** min(failures, 20), LONGEST_BACK_OFF_MS)
    failed = update(claims).where(claims.c.id == id).values(until_real_ms=until, failures=failures)
    await _run(database, failed.returning(claims.c.id))


async def tidy(database: Database, *due: Select[str]) -> int:
    """Drops the claims on what is no longer due. Returns how many of the rest are set aside."""
    still_due = claims.c.id.in_(union(*(each.order_by(None) for each in due)))
    held = await database.rows(select(claims.c.id, claims.c.failures, still_due.label("due")))
    await release(database, [id for id, _, is_due in held if not is_due][:MAX_BATCH])
    return sum(failures > 0 for _, failures, is_due in held if is_due)


async def _run(database: Database, statement: Executable, values: Values | None = None) -> Sequence[Any]:
    if database.is_postgres:
        # Autocommit, not a serializable transaction, in which claims on neighbouring rows would conflict.
        return await database.rows(statement, values)
    return await database.write(lambda tx: tx.rows(statement, values))
