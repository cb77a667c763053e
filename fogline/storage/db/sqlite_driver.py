"""aiosqlite, with one trip to the connection's thread for each statement.

Stock aiosqlite makes five trips for a read: to open a cursor, execute, fetch, close and roll back. A trip
costs more than most statements do.

This is the only module that uses aiosqlite's non-public API, so pyproject.toml bounds aiosqlite's version. It
uses `Connection._execute`, `Connection._conn` and `Connection._thread`, and calls the constructor
`Connection(connector, iter_chunk_size)` directly.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

import aiosqlite


class Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def in_thread(self, work: Callable[[sqlite3.Connection], None]) -> None:
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]


class Cursor:
    """The part of a cursor that SQLAlchemy uses. It holds a fetched result, and nothing open in SQLite."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.lastrowid: int | None = None
        self.rowcount, self.arraysize = -1, 1

    async def __aenter__(self) -> "Cursor":
        return self

    async def execute(self, sql: str, values: Any = ()) -> None:
        await self._connection.in_thread(partial(self._run, sqlite3.Cursor.execute, sql, values))

    async def executemany(self, sql: str, values: Any) -> None:
        await self._connection.in_thread(partial(self._run, sqlite3.Cursor.executemany, sql, values))

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    async def close(self) -> None:
        self._rows = []

    def _run(self, method: Callable[..., Any], sql: str, values: Any, connection: sqlite3.Connection) -> None:
        with closing(connection.cursor()) as cursor:
            self._rows = method(cursor, sql, values).fetchall()
            self.description, self.rowcount = cursor.description, cursor.rowcount
            self.lastrowid = cursor.lastrowid


def connect(path: str, **options: Any) -> Connection:
    connection = Connection(partial(sqlite3.connect, path, **options), iter_chunk_size=64)
    # Use a daemon thread, or a connection left open would keep the process alive. Before aiosqlite 0.22, the
    # connection is itself the thread.
    thread: Any = getattr(connection, "_thread", connection)
    thread.daemon = True
    return connection
