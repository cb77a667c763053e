"""One transaction's use of a connection, and the queue for starting one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from fogline.storage.db.engines import Outage, cause_of, is_outage
from fogline.storage.db.statements import Effort, Query, Values

T = TypeVar("T")
Trace = Callable[[str], None]  # is told the SQL of everything that is sent to the database


class Result(NamedTuple):
    rows: Sequence[Any]
    changed: int  # how many rows; unknown for a query that runs several times


class Link(Protocol):
    """A connection that is inside a transaction."""

    def execute(self, query: Query) -> Awaitable[Result]: ...

    def execute_together(self, queries: Sequence[Query]) -> Awaitable[None]:
        """Runs writes to different tables, none of which depends on another."""

    def commit(self, feed: Sequence[Values], messages: Sequence[str]) -> Awaitable[None]:
        """Commits, with these entries for the feed and these messages to the other workers."""


class Session:
    """Sends one statement at a time, and none once the transaction is over."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._held: dict[str, Query] = {}  # writes that have yet to be sent, by table
        self._lock = asyncio.Lock()
        self._outage: Exception | None = None
        # Of a write that was held back. Its caller took it for done, so only a rollback makes up for it.
        self._failure: Exception | None = None
        self._ended, self._depth = False, 0

    async def execute(self, query: Query) -> Result:
        async with self._lock:  # sibling resolvers read concurrently
            self._check_open()
            if self._held and (query.effort is not Effort.READ or any(it in query.sql for it in self._held)):
                await self._send_held()
            return await self._watched(self._link.execute(query))

    async def execute_soon(self, query: Query, table: str) -> None:
        """Holds back a write, so that it can share a round trip. It goes before anything that could tell.

        It must neither read nor cascade to any other table.
        """
        async with self._lock:
            self._check_open()
            if table in self._held:
                await self._send_held()
            self._held[table] = query

    async def commit(self, feed: Sequence[Values], messages: Sequence[str]) -> None:
        await self._send_held()
        await self._link.commit(feed, messages)

    async def _send_held(self) -> None:
        if held := list(self._held.values()):
            self._held.clear()
            try:
                await self._watched(self._link.execute_together(held))
            except Exception as error:
                self._failure = error
                raise

    async def _watched(self, sending: Awaitable[T]) -> T:
        try:
            return await sending
        except Exception as error:
            if is_outage(error):
                self._outage = error
            raise

    def _check_open(self) -> None:
        if self._ended:
            raise RuntimeError("The transaction is over.")
        self.check()

    @asynccontextmanager
    async def begin_nested(self) -> AsyncIterator[None]:
        # Savepoints are named by depth, since each new name is another statement to prepare.
        savepoint = f"SAVEPOINT part_{self._depth}"
        await self.execute(Query(savepoint, effort=Effort.SHORT_WRITE))
        self._depth += 1
        try:
            yield
            await self.execute(Query(f"RELEASE {savepoint}", effort=Effort.SHORT_WRITE))
        except Exception:
            self._held.clear()
            self._failure = None
            await self.execute(Query(f"ROLLBACK TO {savepoint}"))
            raise
        except BaseException:
            # A statement may have been cut off, so nothing more can be asked of this connection.
            self._outage = Outage("Part of the transaction was cancelled.")
            raise
        finally:
            self._depth -= 1

    def check(self) -> None:
        """Raises if this transaction has met an outage, or a write that it held back has failed.

        SQLite rolls everything back when the disk is full, and would then autocommit any later statements.
        """
        if self._outage:
            raise Outage(cause_of(self._outage)) from self._outage
        if self._failure:
            raise self._failure

    async def end(self) -> None:
        """Waits for any resolver that is still reading, since the connection is about to be reused."""
        self._ended = True
        async with self._lock:
            pass


class Turns:
    """A semaphore with no timeout of its own. `fail_waiters` fails everyone who is waiting at that moment."""

    def __init__(self, size: int) -> None:
        self._free = asyncio.Semaphore(size)
        self._outage: Exception | None = None

    def fail_waiters(self, outage: Exception) -> None:
        self._outage = outage

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        before = self._outage
        async with self._free:
            if self._outage and self._outage is not before:
                raise Outage(cause_of(self._outage))
            yield
