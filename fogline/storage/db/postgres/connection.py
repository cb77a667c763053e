"""One connection, used by both SQLAlchemy and raw reads. It records how long it has awaited the server."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from datetime import datetime
from itertools import count
from time import monotonic
from typing import Any, cast

import asyncpg
from sqlalchemy import NullPool
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from fogline.storage.db.engines import Outage, cause_of, is_outage
from fogline.storage.db.sqlalchemy_internals import adapted

_WHO = "SELECT pg_backend_pid(), (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())"
# So that the server frees the locks of a worker whose machine has vanished, in a minute and not two hours.
_KEEPALIVES = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
_numbers = count()
_adopting: ContextVar["Connection"] = ContextVar("adopting")


class Connection:
    """Enter it around each wait for the server. If the wait ends in an outage, the connection is dropped."""

    sql: AsyncConnection

    def __init__(self, driver: asyncpg.Connection) -> None:
        self.driver = driver
        self.pid = 0
        self.started: datetime | None = None
        self.behind_pooler = False
        self.idle_since = 0.0
        self.waiting_since: float | None = None
        self.dropped: Outage | None = None
        self._prepared: dict[str, Any] = {}

    async def set_up(self, engine: AsyncEngine) -> None:
        self.pid, self.started = await self.driver.fetchrow(_WHO)
        self.behind_pooler = is_a_pooler(self.driver, self.pid)
        if not self.behind_pooler:
            await self.driver.execute(_KEEPALIVES)
        _adopting.set(self)
        self.sql = await engine.connect()
        assert self.sql.sync_connection
        # so that closing the driver's connection is the only cleanup needed
        self.sql.sync_connection.detach()

    async def fetch(self, sql: str, arguments: list[Any]) -> Sequence[Any]:
        if self.behind_pooler:
            return cast("Sequence[Any]", await self.driver.fetch(sql, *arguments))
        if sql not in self._prepared:
            self._prepared[sql] = await self.driver.prepare(sql, name=_new_name())
        rows: Sequence[Any] = await self._prepared[sql].fetch(*arguments)
        return rows

    def __enter__(self) -> None:
        if self.driver.is_closed():
            raise self._why_closed("The connection has been closed.")
        self.waiting_since = monotonic()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.waiting_since = None
        if error is None:
            return
        if not isinstance(error, Exception):
            self.drop()
        elif self.driver.is_closed() or is_outage(error):
            # Drivers raise many different errors for a connection lost mid-statement. Report all as an
            # outage.
            self.drop()
            raise self._why_closed(cause_of(error)) from error

    def _why_closed(self, otherwise: str) -> Outage:
        return type(self.dropped)(*self.dropped.args) if self.dropped else Outage(otherwise)

    def drop(self, why: Outage | None = None) -> None:
        self.dropped = self.dropped or why
        self.driver.terminate()


def _new_name() -> str:
    return f"fogline_{next(_numbers)}"


def is_a_pooler(driver: asyncpg.Connection, backend_pid: int) -> bool:
    """Detects a pooler by the made-up process id that it reports when a client connects."""
    return bool(driver.get_server_pid() != backend_pid)


def new_engine() -> AsyncEngine:
    """An engine that opens no connections itself, but wraps the one that `Connection.set_up` gives it."""

    def adopt() -> Any:
        connection = _adopting.get()
        return adapted(
            engine,
            lambda: asyncio.sleep(0, connection.driver),
            prepared_statement_cache_size=0 if connection.behind_pooler else 100,
            prepared_statement_name_func=lambda: "" if connection.behind_pooler else _new_name(),
        )

    engine = create_async_engine(
        "postgresql+asyncpg://",
        creator=adopt,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )
    return engine
