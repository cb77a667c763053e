"""The few reads that every request makes, sent straight to the driver.

SQLAlchemy compiles each statement and finds its value converters only once. Executing through SQLAlchemy each
time would cost several times as much as the database's own work.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Dialect, Select


class RawSelect:
    """A select of a few rows by key, with only named parameters."""

    def __init__(self, statement: Select[*tuple[Any, ...]]) -> None:
        self.statement = statement


class Rendered(NamedTuple):
    """A `RawSelect` compiled for one dialect, with the converters for its parameters and columns."""

    sql: str
    parameters: list[tuple[str, Any]]  # each with the function that converts it, if any
    conversions: list[tuple[int, Any]]

    def arguments(self, values: Mapping[str, Any]) -> list[Any]:
        return [convert(values[name]) if convert else values[name] for name, convert in self.parameters]

    def converted(self, rows: Sequence[Any]) -> list[list[Any]]:
        lists = [list(row) for row in rows]
        for index, convert in self.conversions:
            for row in lists:
                row[index] = convert(row[index])
        return lists


@cache
def render(raw: RawSelect, dialect: Dialect) -> Rendered:
    compiled: Any = raw.statement.compile(dialect=dialect)
    own_types = [(index, column.type) for index, column in enumerate(raw.statement.selected_columns)]
    return Rendered(
        compiled.string,
        [
            (name, _converter(compiled.binds[name].type, "process_bind_param", dialect))
            for name in compiled.positiontup
        ],
        [
            (index, convert)
            for index, kind in own_types
            if (convert := _converter(kind, "process_result_value", dialect))
        ],
    )


def _converter(kind: Any, method: str, dialect: Dialect) -> Any:
    """The conversion that one of Fogline's column types defines. The driver's own types need none."""
    convert = vars(type(kind)).get(method)
    return convert and (lambda value: convert(kind, value, dialect))


class RawSqlite:
    """One connection, used on the event loop: in WAL mode a read by key never blocks, and a thread costs
    more.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    async def fetch(self, sql: str, arguments: list[Any]) -> Sequence[Any]:
        if self._connection is None:
            self._connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        return self._connection.execute(sql, arguments).fetchall()

    async def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
