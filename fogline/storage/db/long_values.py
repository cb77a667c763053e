"""Reading a column whose values may each be megabytes, with only a few in memory at a time."""

from collections.abc import AsyncIterator, Collection
from typing import Any

from sqlalchemy import Column, LargeBinary, case, func, select, type_coerce

from fogline import pacing
from fogline.storage.db.database import Sql
from fogline.storage.db.repository import Where

SHORT_BYTES = 16_384
SHORT_AT_ONCE, LONG_AT_ONCE = 250, 4


async def packed_values(
    sql: Sql, column: Column[Any], ids: Collection[str], *where: Where
) -> AsyncIterator[tuple[str, bytes]]:
    """Yields (id, packed value) in no particular order, letting other requests run between values.

    Short values are read first, in large batches, and then long values a few at a time.
    """
    key, packed, wanted = column.table.c.id, type_coerce(column, LargeBinary), list(ids)
    if_short = case((func.length(packed) <= SHORT_BYTES, packed))
    for reading, at_once in (if_short, SHORT_AT_ONCE), (packed, LONG_AT_ONCE):
        asked, wanted = wanted, []
        for start in range(0, len(asked), at_once):
            batch = key.in_(asked[start : start + at_once])
            for id, value in await sql.rows(select(key, reading).where(batch, *where)):
                if value is None:
                    wanted.append(id)
                else:
                    await pacing.step(1)
                    yield id, value
