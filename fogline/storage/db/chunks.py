"""Helpers for tables with a row per chunk: a chunk's key as one number, and upserts."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

from fogline.rules.hexes import ChunkKey
from fogline.storage.db.database import Transaction, Values

_STRIDE = 1000


def chunk_number(key: ChunkKey) -> int:
    return key.x * _STRIDE + key.y


def chunk_key(number: int) -> ChunkKey:
    return ChunkKey(*divmod(number, _STRIDE))


async def overwrite(tx: Transaction, table: Table, rows: Sequence[Values]) -> None:
    """Inserts the rows, replacing any that have the same primary key."""
    await tx.run_each(_upsert(table, tx.is_postgres), rows)


@cache
def _upsert(table: Table, is_postgres: bool) -> Insert:
    statement = (postgresql.insert if is_postgres else sqlite.insert)(table)
    others = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=others)
