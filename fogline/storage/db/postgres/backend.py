"""Reads and transactions on the pool. They keep no session state, so they work through a pooler."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
import sqlalchemy
from sqlalchemy import Executable
from sqlalchemy.exc import DBAPIError

from fogline.storage.db.engines import Options, Outage, StorageError, cause_of
from fogline.storage.db.postgres.address import Address, Silence, is_full, within
from fogline.storage.db.postgres.connection import Connection, is_a_pooler
from fogline.storage.db.postgres.pool import Pool
from fogline.storage.db.session import Session, Values
from fogline.storage.db.urls import read_url

T = TypeVar("T")

log = logging.getLogger("fogline")


class Postgres:
    def __init__(self, given: dict[str, str], options: Options) -> None:
        self._options = options
        self._direct = address = Address(given, options.timeout)
        if options.direct_url:
            self._direct = Address(direct_options(options.direct_url), options.timeout)
        self._pool = Pool(address, self._direct, options)
        self._warned = False
        self.engines = [self._pool.engine]
        self.raw = self

    async def fetch(self, sql: str, arguments: list[Any]) -> Sequence[Any]:
        connection, rows = await self._begin_with(lambda each: each.fetch(sql, arguments))
        self._pool.release(connection)
        return rows

    async def read(self, statement: Executable, values: Values | None) -> Sequence[Any]:
        connection, result = await self._begin_with(lambda each: each.sql.execute(statement, values))
        self._pool.release(connection)
        return result.all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._pool.writers.take():
            connection, _ = await self._begin_with(
                lambda each: each.driver.execute("BEGIN ISOLATION LEVEL SERIALIZABLE")
            )
            session = Session(connection.sql, lambda: connection)
            try:
                try:
                    yield session
                finally:
                    await session.end()
                session.check()
                await _finish(connection, "COMMIT")
            except Exception:
                if not connection.driver.is_closed() and connection.driver.is_in_transaction():
                    with suppress(Outage):
                        await _finish(connection, "ROLLBACK")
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
                return await connection.sql.run_sync(work)
        finally:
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


def direct_options(url: str) -> dict[str, str]:
    try:
        if isinstance(options := read_url(url), Path):
            raise StorageError("It must be a PostgreSQL URL.")
    except StorageError as error:
        raise StorageError(f"FOGLINE_DATABASE_DIRECT_URL: {error}") from error
    return options


async def _finish(connection: Connection, command: str) -> None:
    try:
        with connection:
            await connection.driver.execute(command)
    except asyncpg.PostgresError as error:
        # Wrap the error as SQLAlchemy would, since a race can be lost at COMMIT as at any other statement.
        raise DBAPIError(command, None, error) from error
