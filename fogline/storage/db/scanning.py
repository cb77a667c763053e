"""Searching for a string inside packed values, which no index covers."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import Column, LargeBinary, select, tuple_, type_coerce

from fogline import pacing
from fogline.storage.db.columns import as_msgpack
from fogline.storage.db.database import Sql

ROWS_AT_ONCE = 200


async def rows_holding(sql: Sql, text: str, *columns: Column[Any]) -> list[Sequence[Any]]:
    """The primary keys of the rows where one of these columns may hold exactly `text`.
    Scans the whole table.
    """
    return [row async for row in each_row_holding(sql, text, *columns)]


async def each_row_holding(sql: Sql, text: str, *columns: Column[Any]) -> AsyncIterator[Sequence[Any]]:
    key, wanted = list(columns[0].table.primary_key), msgspec.msgpack.encode(text)
    every = (
        select(*key, *(type_coerce(each, LargeBinary) for each in columns)).order_by(*key).limit(ROWS_AT_ONCE)
    )
    page = every
    while rows := await sql.rows(page):
        for row in rows:
            await pacing.step()
            if any(it and wanted in as_msgpack(it) for it in row[len(key) :]):
                yield row[: len(key)]
        last = tuple_(*rows[-1][: len(key)], types=[each.type for each in key])
        page = every.where(tuple_(*key) > last)
