"""Connections and transactions, the same to their callers on SQLite and on PostgreSQL."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

import orjson
from sqlalchemy import Executable, insert, text
from sqlalchemy.exc import DBAPIError

from fogline import pacing
from fogline.storage.db.engines import Options
from fogline.storage.db.notifications import Notifications
from fogline.storage.db.postgres.backend import Postgres
from fogline.storage.db.raw_reads import RawSelect, render
from fogline.storage.db.session import Session
from fogline.storage.db.sqlite import Sqlite
from fogline.storage.db.urls import read_url
from fogline.storage.world.feed import FeedKind, feed_table

T = TypeVar("T")
Values = Mapping[str, Any]
Work = Callable[["Transaction"], Awaitable[T]]

# PostgreSQL's serialization failure, deadlock, and the unique violation that a lost race can end in.
_LOST_A_RACE = {"40001", "40P01", "23505"}
_SHARED_TRIES = 3
_LOCKS = {
    False: text("LOCK TABLE write_gate IN ROW SHARE MODE"),
    True: text("LOCK TABLE write_gate IN EXCLUSIVE MODE"),
}
_FEED_LOCK = text(f"SELECT pg_advisory_xact_lock({0x666F6766656564})")  # "fogfeed"


class Sql(Protocol):
    """Somewhere to read and write: the database, or an open transaction."""

    async def rows(
        self, statement: Executable | RawSelect, values: Values | None = None
    ) -> Sequence[Any]: ...

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T: ...


class NeedsExclusiveLock(Exception):
    """Part of a transaction needs the exclusive lock, so the whole transaction restarts with that lock."""


class LostRace(Exception):
    """A write that may not lock out other writers conflicted with them on every try. Nothing was written."""


def lost_a_race(error: BaseException) -> bool:
    return isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", None) in _LOST_A_RACE


class Transaction:
    def __init__(self, connection: Session, exclusive: bool) -> None:
        self._connection = connection
        self.is_postgres = connection.dialect.name == "postgresql"
        self.exclusive = exclusive or not self.is_postgres
        self.notices: set[str] = set()
        self.feed: list[Values] = []

    async def rows(self, statement: Executable | RawSelect, values: Values | None = None) -> Sequence[Any]:
        plain = statement.statement if isinstance(statement, RawSelect) else statement
        return (await self._connection.execute(plain, values)).all()

    async def run(self, statement: Executable) -> int:
        """Returns how many rows changed."""
        return (await self._connection.execute(statement)).rowcount

    async def run_each(self, statement: Executable, values: Sequence[Values]) -> None:
        if values:
            await self._connection.execute(statement, values)

    async def write(self, work: Work[T], *, exclusive: bool = False) -> T:
        """Runs `work` in a savepoint. If it raises, its writes are undone and the transaction can go on."""
        if exclusive and not self.exclusive:
            raise NeedsExclusiveLock
        feed_length = len(self.feed)
        try:
            async with self._connection.begin_nested():
                return await work(self)
        except BaseException:
            del self.feed[feed_length:]
            raise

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
        self._latest: asyncio.Future[Sequence[Any]] | None = None

    async def rows(self, statement: Executable | RawSelect, values: Values | None = None) -> Sequence[Any]:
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
        self.backend = Sqlite(where, options) if isinstance(where, Path) else Postgres(where, options)
        self.is_postgres = isinstance(self.backend, Postgres)
        self.raw, self._dialect = self.backend.raw, self.backend.engines[0].dialect
        self.notices = Notifications()

    async def rows(self, statement: Executable | RawSelect, values: Values | None = None) -> Sequence[Any]:
        if isinstance(statement, RawSelect):
            rendered = render(statement, self._dialect)
            return rendered.converted(await self.raw.fetch(rendered.sql, rendered.arguments(values or {})))
        # Each statement takes its own connection, so that sibling resolvers never share one.
        return await self.backend.read(statement, values)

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
            except DBAPIError as error:
                if not lost_a_race(error):
                    raise
            await asyncio.sleep(random.uniform(0, 0.01 * 2**attempt))
        raise LostRace

    async def _attempt(self, work: Work[T], *, exclusive: bool) -> T:
        committing: set[str] = set()
        try:
            async with self.backend.transaction() as connection:
                if self.is_postgres:
                    # Unlike an advisory lock, this is granted before the snapshot is taken.
                    await connection.execute(_LOCKS[exclusive])
                tx = Transaction(connection, exclusive)
                with pacing.urgent():
                    result = await work(tx)
                if tx.feed and self.is_postgres:
                    # Held from here to the commit, so that entries are numbered in commit order.
                    await connection.execute(_FEED_LOCK)
                await tx.run_each(insert(feed_table), tx.feed)
                for statement in self.notices.sending(tx.notices, self.is_postgres):
                    await connection.execute(statement)
                committing = tx.notices
        except BaseException as error:
            if committing and not lost_a_race(error):
                self.notices.deliver_in_doubt(committing)
            raise
        self.notices.deliver(tx.notices)
        return result

    async def listen(self) -> None:
        """Receives the other workers' notices, until it is cancelled."""
        if isinstance(self.backend, Sqlite):
            await self.notices.listen_to_sqlite(self.backend.raw)
        else:
            await self.notices.listen_to_postgres(self.backend.connect_to_listen)

    async def close(self) -> None:
        await self.backend.close()
