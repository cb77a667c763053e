"""A worker's connection pool. It opens connections on demand, queues callers, and closes idle connections.

asyncpg's pool discards prepared statements that are kept by hand. It also fails a caller when the server is
full, even if one of its own connections is about to be free.
"""

import asyncio
import logging
import random
from collections import deque
from collections.abc import Coroutine
from contextvars import Context
from time import monotonic
from typing import Any

from fogline.storage.db.engines import Options, Outage, cause_of
from fogline.storage.db.postgres.address import Address, Silence, is_full, within
from fogline.storage.db.postgres.connection import Connection
from fogline.storage.db.postgres.watchdog import Watchdog
from fogline.storage.db.session import Turns

_RETRY_SECONDS = 0.5
_WARN_EVERY_SECONDS = 60

log = logging.getLogger("fogline")


class Pool:
    def __init__(self, address: Address, direct: Address, options: Options) -> None:
        # Writers get only half the pool, so that those blocked on `write_gate` leave connections for reads.
        self.writers = Turns(max(1, options.connections // 2))
        self._address, self._options = address, options
        self._watchdog = Watchdog(direct, options.timeout)
        self._idle: deque[Connection] = deque()  # the most recently used is last
        self._busy: set[Connection] = set()
        self._waiters: deque[tuple[float, asyncio.Future[Connection]]] = deque()
        self._opening = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._maintaining = False
        self._quiet_until = 0.0

    async def acquire(self) -> Connection:
        while self._idle:
            if not (connection := self._idle.pop()).driver.is_closed():
                self._busy.add(connection)
                return connection
        waiter: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()
        self._waiters.append((monotonic(), waiter))
        self._grow()
        try:
            return await waiter
        except asyncio.CancelledError:
            if waiter.done() and not waiter.cancelled() and not waiter.exception():
                self.release(waiter.result())
            raise

    def release(self, connection: Connection) -> None:
        if connection.driver.is_closed() or connection.driver.is_in_transaction():
            connection.drop()
            self._busy.discard(connection)
            self._grow()
            return
        while self._waiters:
            if not (waiter := self._waiters.popleft()[1]).done():
                waiter.set_result(connection)
                return
        self._busy.discard(connection)
        connection.idle_since = monotonic()
        self._idle.append(connection)

    def drop_idle(self) -> None:
        while self._idle:
            self._idle.pop().drop()

    async def close(self) -> None:
        self._fail_waiters(Outage("The database has been closed."))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._opening, self._maintaining = 0, False
        self.drop_idle()
        for connection in self._busy:
            connection.drop()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _grow(self) -> None:
        room = self._options.connections - len(self._busy) - len(self._idle)
        while self._opening < min(room, len(self._waiters)):
            self._opening += 1
            self._start(self._open())
        if not self._maintaining and self._opening:
            self._maintaining = True
            self._start(self._maintain())

    async def _open(self) -> None:
        """Opens a connection for the pool, not for one caller, so that nobody is stuck
        behind a slow connect.
        """
        try:
            connection = await self._connect()
        except Exception as error:
            if self._refused(error):
                await asyncio.sleep(_RETRY_SECONDS * random.uniform(0.5, 1))
        else:
            self._busy.add(connection)
            self.release(connection)
            self._watchdog.reconnected()
        self._opening -= 1
        self._grow()

    async def _connect(self) -> Connection:
        connection = Connection(await self._address.connect())
        try:
            await within(self._options.timeout, connection.set_up())
        except BaseException:
            connection.drop()
            raise
        return connection

    def _refused(self, error: Exception) -> bool:
        """Handles a failed connect, failing the waiters if waiting cannot help. Returns
        whether to back off.
        """
        why = cause_of(error)
        if not (is_full(error) or self._busy or self._idle):
            self._fail_waiters(Silence(why) if isinstance(error, Silence) else Outage(why))
            return False
        now = monotonic()
        if now > self._quiet_until:
            self._quiet_until = now + _WARN_EVERY_SECONDS
            log.warning("Requests are queueing, since the database gives no more connections: %s", why)
        # While a connection is busy, callers are waiting on this worker's own work, which the watchdog
        # covers.
        if not self._busy and self._waiters and now - self._waiters[0][0] > self._options.longest_wait:
            self._fail_waiters(Outage(why))
        return True

    def _fail_waiters(self, outage: Outage) -> None:
        self.writers.fail_waiters(outage)
        while self._waiters:
            if not (waiter := self._waiters.popleft()[1]).done():
                waiter.set_exception(type(outage)(*outage.args))

    async def _maintain(self) -> None:
        try:
            while self._busy or self._idle or self._opening:
                await asyncio.sleep(min(self._options.timeout / 10, self._options.idle_timeout / 2))
                while self._idle and monotonic() - self._idle[0].idle_since > self._options.idle_timeout:
                    self._idle.popleft().drop()
                if silence := await self._watchdog.look(self._busy):
                    # The idle connections are probably dead too.
                    self.drop_idle()
                    if not self._watchdog.is_answered:
                        self._fail_waiters(silence)
        finally:
            self._maintaining = False
            self._watchdog.rest()
