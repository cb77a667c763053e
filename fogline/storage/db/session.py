"""One transaction's use of a connection, and the queue for starting one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import CursorResult, Executable, text
from sqlalchemy.ext.asyncio import AsyncConnection

from fogline.storage.db.engines import Outage, cause_of, is_outage

Values = Mapping[str, Any]


class Session:
    """Sends one statement at a time, each inside `watch`, and none once the transaction is over."""

    def __init__(
        self, connection: AsyncConnection, watch: Callable[[], AbstractContextManager[Any]] = nullcontext
    ) -> None:
        self.dialect = connection.dialect
        self._connection, self._watch = connection, watch
        self._lock = asyncio.Lock()
        self._outage: Exception | None = None
        self._ended, self._depth = False, 0

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        async with self._lock:  # sibling resolvers read concurrently
            if self._ended:
                raise RuntimeError("The transaction is over.")
            self.check()
            try:
                with self._watch():
                    return await self._connection.execute(statement, values)
            except Exception as error:
                if is_outage(error):
                    self._outage = error
                raise

    @asynccontextmanager
    async def begin_nested(self) -> AsyncIterator[None]:
        # Savepoints are named by depth. SQLAlchemy numbers them, and each new name is another statement to
        # prepare.
        savepoint = f"SAVEPOINT part_{self._depth}"
        await self.execute(text(savepoint))
        self._depth += 1
        try:
            yield
        except Exception:
            await self.execute(text(f"ROLLBACK TO {savepoint}"))
            raise
        except BaseException:
            # A statement may have been cut off, so nothing more can be asked of this connection.
            self._outage = Outage("Part of the transaction was cancelled.")
            raise
        finally:
            self._depth -= 1
        await self.execute(text(f"RELEASE {savepoint}"))

    def check(self) -> None:
        """Raises if this transaction has met an outage.

        SQLite rolls everything back when the disk is full, and would then autocommit any later statements.
        """
        if self._outage:
            raise Outage(cause_of(self._outage)) from self._outage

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
