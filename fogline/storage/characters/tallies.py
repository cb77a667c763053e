"""Running counts of what each character has made.

On PostgreSQL, counting the rows themselves would conflict with any other character's insert nearby.
"""

from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Executable,
    ForeignKey,
    Integer,
    Table,
    bindparam,
    case,
    select,
    true,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite

from fogline.storage.db.columns import Id, metadata, required
from fogline.storage.db.database import Transaction
from fogline.storage.db.statements import few_rows

tallies = Table(
    "tallies",
    metadata,
    Column("character_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Id, primary_key=True),
    required("day", Integer),  # 0 for a count that never resets
    required("total", BigInteger),
)


class Change(NamedTuple):
    kind: str
    by: int
    day: int = 0  # a later one restarts the count from zero


async def tally(tx: Transaction, character_id: str, *changes: Change) -> list[int]:
    """Changes counts of different kinds in one statement, and returns their new totals."""
    values = {
        f"{name}_{index}": value
        for index, (kind, by, day) in enumerate(changes)
        for name, value in (("character_id", character_id), ("kind", kind), ("day", day), ("total", by))
    }
    totals = dict(await tx.rows(_upsert(tx.is_postgres, len(changes)), values))
    return [totals[each.kind] for each in changes]


@cache
def _upsert(is_postgres: bool, rows: int) -> Executable:
    c, insert = tallies.c, postgresql.insert if is_postgres else sqlite.insert
    # A select, since SQLAlchemy cannot cache an insert of several rows. SQLite needs the WHERE to parse it.
    each = (
        select(*(bindparam(f"{it.name}_{index}", type_=it.type) for it in c)).where(true())
        for index in range(rows)
    )
    new = insert(tallies).from_select(list(c), union_all(*each))
    is_later = new.excluded.day > c.day
    upsert = new.on_conflict_do_update(
        index_elements=[c.character_id, c.kind],
        set_={
            "day": case((is_later, new.excluded.day), else_=c.day),
            "total": case((is_later, new.excluded.total), else_=c.total + new.excluded.total),
        },
    )
    return few_rows(upsert.returning(c.kind, c.total))
