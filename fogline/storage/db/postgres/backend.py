"""Reads and transactions on the pool. They keep no session state, so they work through a pooler."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
import sqlalchemy
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from fogline.storage.db.engines import Options, Outage, StorageError, cause_of, lost_a_race
from fogline.storage.db.postgres.address import Address, Silence, is_full, within
from fogline.storage.db.postgres.connection import Connection, is_a_pooler
from fogline.storage.db.postgres.pool import Pool
from fogline.storage.db.postgres.transactions import Contention, Gate, beginning, ending, in_fewest_trips
from fogline.storage.db.session import Link, Result, Trace
from fogline.storage.db.statements import Compiler, Query, Values
from fogline.storage.db.urls import read_url

T = TypeVar("T")

log = logging.getLogger("fogline")


class Postgres:
    def __init__(self, given: dict[str, str], options: Options, trace: Trace) -> None:
        self.compiler = Compiler(PGDialect_asyncpg(paramstyle="numeric_dollar"))  # type: ignore[no-untyped-call]
        self.contention = Contention()
        self._options, self._trace = options, trace
        self._direct = address = Address(given, options.timeout)
        if options.direct_url:
            self._direct = Address(direct_options(options.direct_url), options.timeout)
        self._pool = Pool(address, self._direct, options)
        self._warned = False

    async def read(self, query: Query) -> Sequence[Any]:
        self._trace(query.sql)
        connection, result = await self._begin_with(lambda each: each.execute(query, in_transaction=False))
        self._pool.release(connection)
        return result.rows

    @asynccontextmanager
    async def transaction(self, exclusive: bool) -> AsyncIterator[Link]:
        async with self._pool.writers.take():
            begin = beginning(Gate.ALONE if exclusive else self.contention.gate)
            self._trace(begin)
            connection, _ = await self._begin_with(lambda each: each.driver.execute(begin))
            try:
                yield _Writer(connection, self._trace)
                self.contention.won()
            except Exception as error:
                if lost_a_race(error):
                    self.contention.lost()
                if not connection.driver.is_closed() and connection.driver.is_in_transaction():
                    with suppress(Outage), connection:
                        await connection.driver.execute("ROLLBACK")
                raise
            finally:
                self._pool.release(connection)

    async def _begin_with(self, step: Callable[[Connection], Awaitable[T]]) -> tuple[Connection, T]:
        """Acquires a connection and runs `step` on it. The caller must release the connection.

        `step` must write nothing, since it is retried once if the connection turns out to be dead.
        """
        may_retry = True
        while True:
            connection = await self._pool.acquire()
            try:
                with connection:
                    return connection, await step(connection)
            except BaseException as error:
                # A statement that was prepared and never run leaves a transaction open, unknown to asyncpg.
                connection.drop()
                self._pool.release(connection)
                if not (may_retry and isinstance(error, Outage)) or isinstance(error, Silence):
                    raise
            # The server may have been restarted since that connection, and the others, were last used.
            self._pool.drop_idle()
            may_retry = False

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], Any]) -> Any:
        """Runs `work` on a synchronous connection, outside any transaction."""
        connection = await self._pool.acquire()
        try:
            with connection:
                return await connection.run_sync(work)
        finally:
            connection.drop()
            self._pool.release(connection)

    async def check_direct_url(self) -> None:
        if self._options.direct_url:
            try:
                (await self._direct.connect()).terminate()
            except Exception as error:
                if not is_full(error):
                    why = f"Cannot open FOGLINE_DATABASE_DIRECT_URL: {cause_of(error)}"
                    raise StorageError(why) from error

    async def connect_to_listen(self) -> asyncpg.Connection:
        driver = await self._direct.connect()
        try:
            pid = await within(self._options.timeout, driver.fetchval("SELECT pg_backend_pid()"))
        except BaseException:
            driver.terminate()
            raise
        if is_a_pooler(driver, pid) and not self._warned:
            self._warned = True
            log.warning(
                "The connection that hears other workers goes through a pooler. If that pools by transaction "
                "it will hear nothing: set FOGLINE_DATABASE_DIRECT_URL to the database itself."
            )
        return driver

    async def close(self) -> None:
        await self._pool.close()


class _Writer:
    def __init__(self, connection: Connection, trace: Trace) -> None:
        self._connection, self._trace = connection, trace

    async def execute(self, query: Query) -> Result:
        self._trace(query.sql)
        with self._connection:
            return await self._connection.execute(query, in_transaction=True)

    async def execute_together(self, queries: Sequence[Query]) -> None:
        for query in in_fewest_trips(queries):
            await self.execute(query)

    async def commit(self, feed: Sequence[Values], messages: Sequence[str]) -> None:
        self._trace(sql := ending(feed, messages))
        try:
            with self._connection:
                await self._connection.driver.execute(sql)
        except asyncpg.ProgramLimitExceededError as error:
            # The queue of notices is full. The commit came first, so this must not look like a failed write.
            raise Outage(cause_of(error)) from error


def direct_options(url: str) -> dict[str, str]:
    try:
        if isinstance(options := read_url(url), Path):
            raise StorageError("It must be a PostgreSQL URL.")
    except StorageError as error:
        raise StorageError(f"FOGLINE_DATABASE_DIRECT_URL: {error}") from error
    return options
