"""Running counts of what each character has made.

On PostgreSQL, counting the rows themselves would conflict with any other character's insert nearby.
"""

from functools import cache

from sqlalchemy import BigInteger, Column, Executable, ForeignKey, Integer, Table, bindparam, case
from sqlalchemy.dialects import postgresql, sqlite

from fogline.storage.db.columns import Id, metadata, required
from fogline.storage.db.database import Transaction

tallies = Table(
    "tallies",
    metadata,
    Column("character_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Id, primary_key=True),
    required("day", Integer),  # 0 for a count that never resets
    required("total", BigInteger),
)


async def tally(tx: Transaction, character_id: str, kind: str, change: int, day: int = 0) -> int:
    """Adds `change` to a count, and returns the new total. A later `day` restarts the count from zero."""
    row = {"character_id": character_id, "kind": kind, "day": day, "total": change}
    return int((await tx.rows(_upsert(tx.is_postgres), row))[0][0])


@cache
def _upsert(is_postgres: bool) -> Executable:
    c, insert = tallies.c, postgresql.insert if is_postgres else sqlite.insert
    new = insert(tallies).values({column.name: bindparam(column.name) for column in c})
    is_later = new.excluded.day > c.day
    return new.on_conflict_do_update(
        index_elements=[c.character_id, c.kind],
        set_={
            "day": case((is_later, new.excluded.day), else_=c.day),
            "total": case((is_later, new.excluded.total), else_=c.total + new.excluded.total),
        },
    ).returning(c.total)
