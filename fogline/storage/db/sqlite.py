"""SQLite: one writer beside a pool of readers."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from fogline.storage.db.engines import Options, is_outage
from fogline.storage.db.raw_reads import RawSqlite
from fogline.storage.db.session import Session, Turns, Values
from fogline.storage.db.sqlalchemy_internals import connecting_with
from fogline.storage.db.sqlite_driver import connect

_READERS = 8
# Other processes do not queue for the write lock but poll it: every 25 ms at first, and in the end every 100.
# Each pair is (seconds that this process held the lock, seconds that it then leaves the lock free).
_PAUSES = ((0.12, 0.105), (0.04, 0.03))


class Sqlite:
    def __init__(self, path: Path, options: Options) -> None:
        self._reader = _engine(path, options, _READERS, pool_reset_on_return=None)
        self._writer = _engine(path, options, 1)
        event.listen(self._writer.sync_engine, "begin", _begin_immediately)
        self._reading, self._writing = Turns(_READERS), Turns(1)
        self._paused_until = 0.0
        self.engines = [self._reader, self._writer]
        self.raw = RawSqlite(str(path))

    async def read(self, statement: Executable, values: Values | None) -> Sequence[Any]:
        async with _turn(self._reading), self._reader.connect() as connection:
            return (await connection.execute(statement, values)).all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with _turn(self._writing), self._begin() as connection:
            session = Session(connection)
            try:
                yield session
            finally:
                await session.end()
            session.check()

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[AsyncConnection]:
        if (rest := self._paused_until - time.monotonic()) > 0:
            await asyncio.sleep(rest)
        began = float("inf")
        try:
            async with self._writer.begin() as connection:
                began = time.monotonic()
                yield connection
        finally:
            now = time.monotonic()
            self._paused_until = now + next((rest for held, rest in _PAUSES if now - began >= held), 0)

    async def run_sync(self, work: Callable[[Connection], Any]) -> Any:
        """Runs `work` on a synchronous connection, outside any transaction."""
        async with self._reader.connect() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self.raw.close()
        for engine in self.engines:
            await engine.dispose()


@asynccontextmanager
async def _turn(turns: Turns) -> AsyncIterator[None]:
    async with turns.take():
        try:
            yield
        except DBAPIError as error:
            # Otherwise each waiter in turn would sit out the same timeout.
            if is_outage(error):
                turns.fail_waiters(error)
            raise


def _engine(path: Path, options: Options, size: int, **more: Any) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": options.longest_wait, "isolation_level": None, **connecting_with(connect)},
        pool_size=size,
        max_overflow=0,
        pool_timeout=None,
        hide_parameters=True,
        **more,
    )
    event.listen(engine.sync_engine, "connect", _prepare)
    return engine


def _prepare(connection: Any, record: Any) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys=ON")
    # When processes switch a new file to WAL together, some fail with "locked" at once, whatever the timeout.
    deadline = time.monotonic() + 5
    while True:
        try:
            cursor.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    cursor.close()


def _begin_immediately(connection: Connection) -> None:
    # A transaction that reads first and asks for the lock later fails at once under contention.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
