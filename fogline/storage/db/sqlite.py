"""SQLite: one writer beside its readers.

In WAL mode a short statement never blocks, and takes less time than a trip to a thread. So it runs on the
event loop. Threads take what may be long: a read that proves slow, a write of many rows, and the commit.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection, NullPool, create_engine, insert
from sqlalchemy.dialects import sqlite

from fogline import pacing
from fogline.storage.db import notifications
from fogline.storage.db.engines import Options, is_outage
from fogline.storage.db.session import Link, Result, Trace, Turns
from fogline.storage.db.statements import Compiler, Effort, Query, Values
from fogline.storage.world.feed import feed_table

T = TypeVar("T")

_READERS = 8
_STATEMENTS_KEPT = 500
# The most that a statement may take, or hold, and still run on the event loop.
_SHORT_SECONDS, _SHORT_ROWS, _SHORT_BYTES = 0.001, 100, 2**18
_STEPS_BETWEEN_LOOKS = 2000
# Processes do not queue for the write lock but poll it, as seldom as every 100 ms if they are not Fogline.
# Each pair is (seconds that this process held the lock, seconds that it then leaves the lock free).
_PAUSES = ((0.12, 0.105), (0.04, 0.03))
_FIRST_POLL, _LONGEST_POLL = 0.001, 0.025
_ADD_TO_FEED = insert(feed_table).inline()


class Sqlite:
    def __init__(self, path: Path, options: Options, trace: Trace) -> None:
        self.compiler = Compiler(sqlite.dialect())
        self.pragmas = ["foreign_keys=ON"]
        self._path, self._patience, self._trace = path, options.longest_wait, trace
        self._reading, self._writing = Turns(_READERS), Turns(1)
        self._reader: sqlite3.Connection | None = None  # the event loop's
        self._slow_readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(_READERS, "fogline-read")
        self._writer: _Writer | None = None
        self._paused_until = 0.0

    async def read(self, query: Query) -> Sequence[Any]:
        self._trace(query.sql)
        await _share_the_loop()
        if self._reader is None:
            self._reader = self._connect(patience=0)
        if query.effort is Effort.READ and (result := _run_if_short(self._reader, query)):
            return result.rows
        async with _turn(self._reading):
            return await asyncio.wrap_future(self._threads.submit(self._read_slowly, query))

    def _read_slowly(self, query: Query) -> Sequence[Any]:
        try:
            connection = self._slow_readers.get_nowait()
        except Empty:
            connection = self._connect(self._patience)
        try:
            return _run(connection, query).rows
        finally:
            self._slow_readers.put(connection)

    @asynccontextmanager
    async def transaction(self, exclusive: bool) -> AsyncIterator[Link]:
        async with _turn(self._writing):
            if (rest := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            if self._writer is None:
                self._writer = _Writer(self._connect(patience=0), self.compiler, self._trace)
            writer = self._writer
            await writer.begin(self._patience)
            began = time.monotonic()
            try:
                yield writer
            finally:
                await writer.roll_back()
                now = time.monotonic()
                self._paused_until = now + next((rest for held, rest in _PAUSES if now - began >= held), 0)

    async def run_sync(self, work: Callable[[Connection], Any]) -> Any:
        """Runs `work` on a SQLAlchemy connection of its own, outside any transaction."""

        def run() -> Any:
            with closing(self._connect(self._patience)) as driver:
                engine = create_engine("sqlite://", creator=lambda: driver, poolclass=NullPool)
                with engine.connect() as connection:
                    return work(connection)

        return await asyncio.wrap_future(self._threads.submit(run))

    async def close(self) -> None:
        threads, self._threads = self._threads, ThreadPoolExecutor(_READERS, "fogline-read")
        await asyncio.to_thread(threads.shutdown)
        while not self._slow_readers.empty():
            self._slow_readers.get().close()
        reader, writer, self._reader, self._writer = self._reader, self._writer, None, None
        if reader:
            reader.close()
        if writer:
            await writer.close()

    def _connect(self, patience: float) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path,
            timeout=patience,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=_STATEMENTS_KEPT,
        )
        try:
            _use_wal(connection, min(5, self._patience))
            for pragma in self.pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection


def _run(connection: sqlite3.Connection, query: Query) -> Result:
    sql, each = query.sql, query.arguments
    cursor = connection.execute(sql, each[0]) if len(each) == 1 else connection.executemany(sql, each)
    return Result(cursor.fetchall(), cursor.rowcount)


def _run_if_short(connection: sqlite3.Connection, query: Query) -> Result | None:
    """Gives up on a read that proves long, or that would have to wait."""
    until = time.perf_counter() + _SHORT_SECONDS
    connection.set_progress_handler(lambda: time.perf_counter() > until, _STEPS_BETWEEN_LOOKS)
    try:
        return _run(connection, query)
    except sqlite3.OperationalError as error:
        if not (_is(error, sqlite3.SQLITE_INTERRUPT) or _is(error, sqlite3.SQLITE_BUSY)):
            raise
        return None
    finally:
        connection.set_progress_handler(None, 0)


class _Writer:
    """The connection that writes. The event loop and one thread use it in turn."""

    def __init__(self, connection: sqlite3.Connection, compiler: Compiler, trace: Trace) -> None:
        self._connection, self._compiler, self._trace = connection, compiler, trace
        self._thread = ThreadPoolExecutor(1, "fogline-write")
        # The thread carries on when its caller is cancelled, so this may outlast the transaction.
        self._latest: Future[Any] | None = None

    async def begin(self, patience: float) -> None:
        """Takes the lock at once: a transaction that asks for it after reading fails under contention."""
        self._trace("BEGIN IMMEDIATE")
        await self.roll_back()
        until, pause = time.monotonic() + patience, _FIRST_POLL
        while True:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not _is(error, sqlite3.SQLITE_BUSY) or time.monotonic() > until:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_POLL)

    async def execute(self, query: Query) -> Result:
        self._trace(query.sql)
        await _share_the_loop()
        if not self._is_busy:
            if query.effort is Effort.READ and (result := _run_if_short(self._connection, query)):
                return result
            if query.effort is Effort.SHORT_WRITE and _is_small(query.arguments):
                return _run(self._connection, query)
        return await self._in_thread(lambda: _run(self._connection, query))

    async def execute_together(self, queries: Sequence[Query]) -> None:
        for query in queries:
            await self.execute(query)

    async def commit(self, feed: Sequence[Values], messages: Sequence[str]) -> None:
        if feed:
            await self.execute(self._compiler.query(_ADD_TO_FEED, feed))
        if messages:
            await self.execute(self._compiler.query(notifications.POST, [{"message": it} for it in messages]))
            await self.execute(self._compiler.query(notifications.DROP_OLD, [{}]))
        await self.execute(Query("COMMIT"))

    async def roll_back(self) -> None:
        if self._is_busy or self._connection.in_transaction:
            await self._in_thread(self._connection.rollback)

    async def close(self) -> None:
        await self._in_thread(self._connection.close)
        self._thread.shutdown()

    @property
    def _is_busy(self) -> bool:
        return self._latest is not None and not self._latest.done()

    def _in_thread(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        self._latest = self._thread.submit(work)
        # Shielded, so that `_latest` is done only when the thread is.
        return asyncio.shield(asyncio.wrap_future(self._latest))


async def _share_the_loop() -> None:
    """Lets other requests in between the statements of a long run, as a wait for a server would."""
    meter = pacing.current()
    if meter.slice_is_over:
        await asyncio.sleep(0)
    meter.count(0)


def _is_small(arguments: Sequence[Sequence[Any]]) -> bool:
    if len(arguments) > _SHORT_ROWS:
        return False
    return sum(len(it) for each in arguments for it in each if type(it) is bytes) <= _SHORT_BYTES


def _is(error: sqlite3.Error, code: int) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == code


@asynccontextmanager
async def _turn(turns: Turns) -> AsyncIterator[None]:
    async with turns.take():
        try:
            yield
        except sqlite3.Error as error:
            # Otherwise each waiter in turn would sit out the same timeout.
            if is_outage(error):
                turns.fail_waiters(error)
            raise


def _use_wal(connection: sqlite3.Connection, patience: float) -> None:
    # When processes switch a new file to WAL together, some fail with "locked" at once, whatever the timeout.
    until = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if not _is(error, sqlite3.SQLITE_BUSY) or time.monotonic() > until:
                raise
            time.sleep(0.02)
