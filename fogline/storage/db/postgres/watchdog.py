"""Tells an unresponsive database from a slow one, by asking on another connection what it is doing.

A statement timeout cannot do this: an import, or a wait for `write_gate`, may rightly take minutes.
"""

from collections.abc import Iterable
from time import monotonic

import asyncpg

from fogline.storage.db.engines import is_outage
from fogline.storage.db.postgres.address import Address, Silence, is_full, within
from fogline.storage.db.postgres.connection import Connection

# The backends that are running a statement, waiting for a lock, or have only just stopped.
_AT_WORK = """
SELECT pid, coalesce(xact_start < clock_timestamp() - make_interval(secs => $1), false)
FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid() AND (
    state = 'disabled'
    OR state = 'active' AND wait_event IS DISTINCT FROM 'ClientRead'
    OR state_change > clock_timestamp() - make_interval(secs => $1)
)
"""
_END = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND backend_start = $2"


class Watchdog:
    def __init__(self, address: Address, timeout: float) -> None:
        self.is_answered = True
        self._address, self._timeout = address, timeout
        self._probe: asyncpg.Connection | None = None
        self._suspects: dict[Connection, float] = {}
        # Dropped connections whose backends must be terminated: they may still hold locks, even `write_gate`.
        self._abandoned: list[Connection] = []
        self._reconnected = False

    def reconnected(self) -> None:
        self._reconnected = True

    async def look(self, busy: Iterable[Connection]) -> Silence | None:
        """Drops each connection that has timed out with no sign of life. Returns the error if any was
        dropped.
        """
        now = monotonic()
        waiting = {each: since for each in busy if (since := each.waiting_since) is not None}
        slow = {each: since for each, since in waiting.items() if now - since > self._timeout / 4}
        if not (slow or (self._abandoned and (self.is_answered or self._reconnected))):
            self.rest()
            return None
        # If this process has been busy, the reply may just be unread. So drop a connection only on a second
        # check.
        suspects, self._suspects, self._reconnected = self._suspects, slow, False
        at_work: dict[int, bool] | None = {}
        self.is_answered = is_frozen = False
        try:
            at_work = await within(self._timeout * 0.75, self._ask())
            self.is_answered = True
        except Silence:
            slow, is_frozen = waiting, True
        except Exception as error:
            if is_full(error) or not is_outage(error):
                at_work = None  # the server is alive, but cannot say which backends are at work
        if not self.is_answered:
            self._close_probe()
        silence = None
        for each, since in slow.items():
            if each.waiting_since != since:
                continue
            # Behind a pooler, any long transaction may be ours, or the one that ours is queued behind.
            if at_work is None or (any(at_work.values()) if each.behind_pooler else each.pid in at_work):
                each.waiting_since = monotonic()
            elif is_frozen or (suspects.get(each) == since and monotonic() - since >= self._timeout):
                each.drop(silence := Silence(f"No answer in {self._timeout:g} s."))
                if not each.behind_pooler:
                    self._abandoned.append(each)
        return silence

    async def _ask(self) -> dict[int, bool]:
        """Terminates abandoned backends. Returns each active backend's pid, and whether its transaction is
        long.
        """
        probe = self._probe = self._probe or await self._address.connect()
        while self._abandoned:
            await probe.fetch(_END, self._abandoned[-1].pid, self._abandoned[-1].started)
            self._abandoned.pop()
        return dict(await probe.fetch(_AT_WORK, self._timeout / 4))

    def rest(self) -> None:
        """Forgets the suspect connections and closes the probe, while nothing is slow."""
        self._suspects = {}
        self._close_probe()

    def _close_probe(self) -> None:
        if self._probe:
            self._probe.terminate()
            self._probe = None
