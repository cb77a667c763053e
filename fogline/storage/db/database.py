"""Connections and transactions, the same to their callers on SQLite and on PostgreSQL."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

import orjson
from sqlalchemy import Delete, Executable, Insert, Update

from fogline import pacing
from fogline.storage.db.engines import Options, lost_a_race
from fogline.storage.db.notifications import Notifications
from fogline.storage.db.postgres.backend import Postgres
from fogline.storage.db.session import Session, Trace
from fogline.storage.db.sqlite import Sqlite
from fogline.storage.db.statements import Compiler, Query
from fogline.storage.db.urls import read_url
from fogline.storage.world.feed import FeedKind

T = TypeVar("T")
Values = Mapping[str, Any]
Work = Callable[["Transaction"], Awaitable[T]]

_SHARED_TRIES = 3


class Sql(Protocol):
    """Somewhere to read and write: the database, or an open transaction."""

    is_postgres: bool

    async def rows(self, statement: Executable, values: Values | None = None) -> Sequence[Any]: ...

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T: ...


class NeedsExclusiveLock(Exception):
    """Part of a transaction needs the exclusive lock, so the whole transaction restarts with that lock."""


class LostRace(Exception):
    """A write that may not lock out other writers conflicted with them on every try. Nothing was written."""


class Transaction:
    def __init__(self, session: Session, compiler: Compiler, is_postgres: bool, exclusive: bool) -> None:
        self._session, self._compiler, self.is_postgres = session, compiler, is_postgres
        self.exclusive = exclusive or not is_postgres
        self.notices: set[str] = set()
        self.feed: list[Values] = []
        # By table, what has been read from it since it was last written. No one else's write can show here.
        self.known: defaultdict[object, dict[object, Any]] = defaultdict(dict)

    async def rows(self, statement: Executable, values: Values | None = None) -> Sequence[Any]:
        query = self._query(statement, [values or {}])
        return query.converted((await self._session.execute(query)).rows)

    async def run(self, statement: Executable, values: Values | None = None) -> int:
        """Returns how many rows changed."""
        return (await self._session.execute(self._query(statement, [values or {}]))).changed

    async def run_each(self, write: Executable, values: Sequence[Values]) -> None:
        """Runs a write once for each row. It may be sent later, so an error may come from a later statement.

        An update or a delete must neither read nor cascade to any other table. No row may be written twice.
        """
        if not values:
            return
        query = self._query(write, values)
        if isinstance(write, Update | Delete) or (isinstance(write, Insert) and write.select is None):
            await self._session.execute_soon(query, write.table.description)
        else:
            await self._session.execute(query)

    def _query(self, statement: Executable, values: Sequence[Values]) -> Query:
        if isinstance(statement, Insert | Update):
            self.known.pop(statement.table, None)
        elif not statement.is_select:
            self.known.clear()  # a delete may cascade
        return self._compiler.query(statement, values)

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T:
        """Runs `work` in a savepoint. If it raises, its writes are undone and the transaction can go on."""
        if exclusive and not self.exclusive:
            raise NeedsExclusiveLock
        feed_length = len(self.feed)
        try:
            async with self._session.begin_nested():
                return await work(self)
        except BaseException:
            del self.feed[feed_length:]
            self.known.clear()
            raise

    def check(self) -> None:
        """Raises if the transaction cannot go on."""
        self._session.check()

    def notify(self, *notices: str) -> None:
        """Queues notices, to be sent when the transaction commits."""
        self.notices.update(notices)

    def record(self, kind: FeedKind, at: int, key_id: str | None, data: Values) -> None:
        """Queues an entry for the feed, to be written when the transaction commits."""
        self.feed.append(
            {"kind": kind, "happened_at": at, "key_id": key_id, "data": orjson.dumps(data).decode()}
        )


class BorrowedTransaction:
    """A read-only view of a transaction, for readers that may be cancelled.

    Statements are shielded from cancellation, since interrupting one would ruin the transaction.
    """

    def __init__(self, tx: Transaction) -> None:
        self._tx, self._lock, self._ended = tx, asyncio.Lock(), False
        self.is_postgres = tx.is_postgres
        self._latest: asyncio.Future[Sequence[Any]] | None = None

    async def rows(self, statement: Executable, values: Values | None = None) -> Sequence[Any]:
        async with self._lock:
            await self._finish_latest()
            if self._ended:
                raise RuntimeError("The transaction has been given back.")
            self._latest = asyncio.ensure_future(self._tx.rows(statement, values))
            return await asyncio.shield(self._latest)

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T:
        raise RuntimeError("The transaction was lent for reading.")

    async def end(self) -> None:
        """Waits for the last statement. Re-raises its error, which a cancelled reader would not have seen."""
        self._ended = True
        await self._finish_latest()

    async def _finish_latest(self) -> None:
        if self._latest:
            await asyncio.shield(self._latest)


class Database:
    def __init__(self, url: str, options: Options | None = None) -> None:
        where, options = read_url(url), options or Options()
        self.traces: list[Trace] = []
        self.notices = Notifications()
        self.backend = (
            Sqlite(where, options, self._trace)
            if isinstance(where, Path)
            else Postgres(where, options, self._trace)
        )
        self.is_postgres = isinstance(self.backend, Postgres)

    def _trace(self, sql: str) -> None:
        for trace in self.traces:
            trace(sql)

    async def rows(self, statement: Executable, values: Values | None = None) -> Sequence[Any]:
        query = self.backend.compiler.query(statement, [values or {}])
        return query.converted(await self.backend.read(query))

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T:
        """Runs `work` as if no one else were writing, and commits unless it raises. It may run again.

        SQLite has one writer anyway. On PostgreSQL transactions are serializable and run side by side;
        one that keeps losing races runs `exclusive`, with every other writer locked out, so it must win.
        """
        if not exclusive:
            with suppress(NeedsExclusiveLock, LostRace):
                return await self.write_shared(work)
        return await self._attempt(work, exclusive=True)

    async def write_shared(self, work: Work[T]) -> T:
        """As `write`, but it raises `LostRace` rather than hold up the other writers. For periodic jobs."""
        for attempt in range(_SHARED_TRIES):
            try:
                return await self._attempt(work, exclusive=False)
            except Exception as error:
                if not lost_a_race(error):
                    raise
            await asyncio.sleep(random.uniform(0, 0.01 * 2**attempt))
        raise LostRace

    async def _attempt(self, work: Work[T], *, exclusive: bool) -> T:
        committing: set[str] = set()
        try:
            async with self.backend.transaction(exclusive) as link:
                session = Session(link)
                tx = Transaction(session, self.backend.compiler, self.is_postgres, exclusive)
                with pacing.urgent():
                    try:
                        result = await work(tx)
                    finally:
                        await session.end()
                session.check()
                committing = tx.notices
                await session.commit(tx.feed, self.notices.messages(tx.notices))
        except BaseException as error:
            if committing and not lost_a_race(error):
                self.notices.deliver_in_doubt(committing)
            raise
        self.notices.deliver(tx.notices)
        return result

    async def listen(self) -> None:
        """Receives the other workers' notices, until it is cancelled."""
        if isinstance(self.backend, Sqlite):
            await self.notices.listen_to_sqlite(self.rows)
        else:
            await self.notices.listen_to_postgres(self.backend.connect_to_listen)

    async def close(self) -> None:
        await self.backend.close()
