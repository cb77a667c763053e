"""Tells every worker's streams that something was committed. A notice only prompts a stream to re-read.

A notice is `topic` or `topic:detail`. PostgreSQL carries it by NOTIFY; SQLite, in a table that workers poll.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import asyncpg
from sqlalchemy import Column, Executable, Integer, Table, Text, bindparam, delete, func, insert, select

from fogline.storage.db.columns import metadata, required
from fogline.storage.db.statements import Values, few_rows

# The topic for changes to the clock, events or atlas. The scheduler works out which streams they affect.
EVERYONE = "*"
CHANNEL = "fogline"
_PER_MESSAGE = 150  # NOTIFY carries under 8,000 bytes
_KEPT = 1000
_FEW_TOPICS = 1024
_POLL_SECONDS, _CHECK_SECONDS = 0.2, 2

log = logging.getLogger("fogline")

notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    required("message", Text),
    sqlite_autoincrement=True,
)
_LAST = select(func.coalesce(func.max(notices.c.id), 0))
_SINCE = select(notices).where(notices.c.id > bindparam("last")).order_by(notices.c.id)
POST = insert(notices).inline()
DROP_OLD = few_rows(delete(notices).where(notices.c.id < _LAST.scalar_subquery() - _KEPT))

Read = Callable[[Executable, Values], Awaitable[Sequence[Any]]]


class Listener:
    """The notices that one stream has not yet handled. Repeats coalesce, so a slow stream builds no queue."""

    def __init__(self) -> None:
        self.details: set[str] = set()
        self.has_missed = False  # notices may have been lost
        self.notified = asyncio.Event()

    def notify(self) -> None:
        self.notified.set()

    async def wait(self, seconds: float | None) -> bool:
        """Waits for a notice. Returns True if the time ran out first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.notified.wait()
        quiet = not self.notified.is_set()
        self.notified.clear()
        return quiet

    def take(self) -> tuple[set[str], bool]:
        """Returns the pending detailed notices and whether any may have been lost, and clears both."""
        heard = self.details, self.has_missed
        self.details, self.has_missed = set(), False
        return heard


class Notifications:
    def __init__(self) -> None:
        self.listening = False
        self._sender = secrets.token_hex(4)
        self._listeners: dict[str, WeakSet[Listener]] = {}
        self._all_listeners: WeakSet[Listener] = WeakSet()
        self._prune_at = _FEW_TOPICS
        self._in_doubt: set[str] = set()  # notices that the other workers may not have been sent

    def listener(self, *topics: str) -> Listener:
        """A new listener for these topics. It is held weakly, so it ends when its caller drops it."""
        listener = Listener()
        if len(self._listeners) > self._prune_at:
            self._listeners = {topic: listeners for topic, listeners in self._listeners.items() if listeners}
            self._prune_at = _FEW_TOPICS + 2 * len(self._listeners)
        self._all_listeners.add(listener)
        for topic in topics:
            self._listeners.setdefault(topic, WeakSet()).add(listener)
        return listener

    def deliver(self, heard: Iterable[str]) -> None:
        for notice in heard:
            topic, _, detail = notice.partition(":")
            for listener in self._listeners.get(topic, ()):
                listener.notify()
                if detail:
                    listener.details.add(notice)

    def deliver_in_doubt(self, heard: Iterable[str]) -> None:
        """Delivers the notices of a commit that was never acknowledged. It may have
        happened, or be about to.
        """
        self.deliver(heard)
        self._in_doubt.update(heard)
        # so that the notices are not skipped as our own if they arrive later
        self._sender = secrets.token_hex(4)

    def messages(self, heard: Iterable[str]) -> list[str]:
        """What to send to the other workers, so that they hear these notices."""
        each = sorted(heard)
        return [
            " ".join([self._sender, *each[i : i + _PER_MESSAGE]]) for i in range(0, len(each), _PER_MESSAGE)
        ]

    async def listen_to_postgres(self, connect: Callable[[], Awaitable[asyncpg.Connection]]) -> None:
        while True:
            try:
                await self._listen(await connect())
            except Exception as error:  # retry after any error, or this worker would never get a notice again
                if self.listening:
                    log.warning("Lost the connection that hears other workers: %s", error)
                self.listening = False
                await asyncio.sleep(_POLL_SECONDS)

    async def _listen(self, connection: asyncpg.Connection) -> None:
        try:
            lost = Listener()
            connection.add_termination_listener(lambda _: lost.notify())
            await connection.add_listener(CHANNEL, lambda *heard: self._receive(heard[-1]))
            self.listening = True
            self._resync()
            while True:
                await self._send_again(connection)
                # A connection that only listens would never notice that the network had been cut.
                await lost.wait(_CHECK_SECONDS)
                await connection.execute("SELECT 1", timeout=10)
        finally:
            connection.terminate()

    async def _send_again(self, connection: asyncpg.Connection) -> None:
        """PostgreSQL sends notices just after the commit, so a connection may have been ended in between."""
        sending = set(self._in_doubt)
        for message in self.messages(sending):
            await connection.execute("SELECT pg_notify($1, $2)", CHANNEL, message, timeout=10)
        self._in_doubt -= sending

    async def listen_to_sqlite(self, read: Read) -> None:
        failed = False
        while True:
            try:
                await self._poll(read, resync=failed)
            except sqlite3.Error as error:
                if self.listening:
                    log.warning("Cannot read the other workers' notices: %s", error)
                self.listening, failed = False, True
                await asyncio.sleep(_POLL_SECONDS)

    async def _poll(self, read: Read, resync: bool) -> None:
        ((last,),) = await read(_LAST, {})
        self.listening = True
        if resync:
            self._resync()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for id, message in await read(_SINCE, {"last": last}):
                if id != last + 1:
                    self._resync()
                last = id
                self._receive(message)

    def _receive(self, message: str) -> None:
        sender, *heard = message.split(" ")
        if sender != self._sender:
            self.deliver(heard)

    def _resync(self) -> None:
        for listener in self._all_listeners:
            listener.has_missed = True
            listener.notify()
