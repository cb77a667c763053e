"""One connection, with its prepared statements. It records how long it has awaited the server."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from datetime import datetime
from itertools import count
from time import monotonic
from typing import Any

import asyncpg
import sqlalchemy
from sqlalchemy.ext.asyncio import create_async_engine

from fogline.storage.db.engines import Outage, cause_of, is_outage
from fogline.storage.db.session import Result
from fogline.storage.db.sqlalchemy_internals import adapted
from fogline.storage.db.statements import Query

_WHO = "SELECT pg_backend_pid(), (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())"
# So that the server frees the locks of a worker whose machine has vanished, in a minute and not two hours.
_KEEPALIVES = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
_numbers = count()
_STATEMENTS_KEPT = 250


class Connection:
    """Enter it around each wait for the server. If the wait ends in an outage, the connection is dropped."""

    def __init__(self, driver: asyncpg.Connection) -> None:
        self.driver = driver
        self.pid = 0
        self.started: datetime | None = None
        self.behind_pooler = False
        self.idle_since = 0.0
        self.waiting_since: float | None = None
        self.dropped: Outage | None = None
        self._prepared: OrderedDict[tuple[str, bool], Any] = OrderedDict()

    async def set_up(self) -> None:
        self.pid, self.started = await self.driver.fetchrow(_WHO)
        self.behind_pooler = is_a_pooler(self.driver, self.pid)
        if not self.behind_pooler:
            await self.driver.execute(_KEEPALIVES)

    async def execute(self, query: Query, *, in_transaction: bool) -> Result:
        # A statement keeps its plan, and transactions plan differently.
        key = query.sql, in_transaction
        if statement := self._prepared.get(key):
            self._prepared.move_to_end(key)
        elif self.behind_pooler:
            statement = await self.driver.prepare(query.sql, name="")
        else:
            statement = self._prepared[key] = await self.driver.prepare(query.sql, name=_new_name())
            if len(self._prepared) > _STATEMENTS_KEPT:
                self._prepared.popitem(last=False)
        try:
            if len(query.arguments) > 1:
                await statement.executemany(query.arguments)
                return Result((), -1)
            rows = await statement.fetch(*query.arguments[0])
        except asyncpg.InvalidCachedStatementError:  # a table has been altered
            self._prepared.clear()
            raise
        changed = (statement.get_statusmsg() or "").rpartition(" ")[2]
        return Result(rows, int(changed) if changed.isdigit() else 0)

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], Any]) -> Any:
        """Lends the connection to SQLAlchemy, for migrations. Drop it afterwards."""

        def adopt() -> Any:
            return adapted(
                engine,
                lambda: asyncio.sleep(0, self.driver),
                prepared_statement_cache_size=0,
                prepared_statement_name_func=lambda: "",
            )

        engine = create_async_engine(
            "postgresql+asyncpg://",
            creator=adopt,
            poolclass=sqlalchemy.NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )
        lent = await engine.connect()
        assert lent.sync_connection
        lent.sync_connection.detach()  # so that closing the driver's connection is the only cleanup needed
        return await lent.run_sync(work)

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
