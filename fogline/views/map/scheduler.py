"""Decides when a worker's streams check for changes. Each sleeps until it may be affected, then takes a turn.

A notice wakes the streams of its topic. For changes that concern everyone (the clock, events, the atlas), one
task reads the world's state on behalf of all streams. Waking affects only timing: each stream's own check
decides what it pushes.
"""

import asyncio
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import NamedTuple

from fogline.rules.hexes import ChunkKey
from fogline.rules.world.events import FOREVER
from fogline.storage.db.database import Database
from fogline.storage.db.engines import is_outage
from fogline.storage.db.notifications import EVERYONE, Listener
from fogline.storage.world import world
from fogline.storage.world.events import events

# How many streams may check at once. Each time that a request awaits, it waits for one step of each.
TURNS = 2
TURN_SECONDS = 0.05
TICK_SECONDS = 0.2
REREAD_SECONDS = 5  # a change of the clock's speed comes with no notice
_CHECKED_AT_ONCE = 200

log = logging.getLogger("fogline")


class Turn:
    """One stream's hold on one of the `TURNS` slots. Never hold it while waiting for the client."""

    def __init__(self, turns: asyncio.Semaphore) -> None:
        self._turns = turns
        self._since: float | None = None

    async def __aenter__(self) -> None:
        await self._turns.acquire()
        self._since = monotonic()

    async def __aexit__(self, *_: object) -> None:
        if self._since is not None:
            self._since = None
            self._turns.release()

    async def pause(self) -> None:
        """Lets requests run. If this turn has lasted long, lets the other streams run too."""
        await asyncio.sleep(0)
        if self._since is not None and monotonic() - self._since > TURN_SECONDS:
            await self.__aexit__()
            await self.__aenter__()


class WakeCondition(NamedTuple):
    """The state that a sleeping stream last saw. The stream is woken when that state may have changed."""

    world_id: str
    until: int  # on the game clock
    edition: int | None = None  # the atlas's edition, if the stream watches a map
    last_event: int = 0
    chunks: Collection[ChunkKey] = ()


class Scheduler:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turns = asyncio.Semaphore(TURNS)
        self._conditions: dict[Listener, WakeCondition | None] = {}
        self._soonest = 0  # no condition needs checking before this game time, unless the world changes
        self._task: asyncio.Task[None] | None = None

    def turn(self) -> Turn:
        return Turn(self._turns)

    @contextmanager
    def serving(self, listener: Listener) -> Iterator[None]:
        """Registers a stream for its lifetime. The scheduler's task runs only while some stream is
        registered.
        """
        self._conditions[listener] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            del self._conditions[listener]

    def set(self, listener: Listener, condition: WakeCondition | None) -> None:
        self._conditions[listener] = condition
        if condition:
            self._soonest = 0  # the world may have changed while the stream was checking

    async def _run(self) -> None:
        listener, read_at = self._database.notices.listener(EVERYONE), None
        changes = _WorldChanges()
        while self._conditions:
            try:
                if listener.notified.is_set() or read_at is None or monotonic() - read_at > REREAD_SECONDS:
                    listener.notified.clear()
                    read_at = None
                    if await changes.read(self._database):
                        self._soonest = 0
                    read_at = monotonic()
                if self._soonest <= changes.now():
                    await self._wake(changes)
            except Exception as error:  # keep going, or no stream would be woken by the clock again
                if not is_outage(error):
                    log.exception("Could not work out which streams to wake; trying again")
                await asyncio.sleep(1)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS):
                    await listener.notified.wait()

    async def _wake(self, changes: "_WorldChanges") -> None:
        now, self._soonest = changes.now(), FOREVER
        for count, listener in enumerate(list(self._conditions), 1):
            if condition := self._conditions.get(listener):
                if condition.until <= now or changes.touches(condition):
                    self._conditions[listener] = None
                    listener.notify()
                    # Wake streams no faster than they get turns, so that one woken by its own notice finds a
                    # short queue.
                    await asyncio.sleep(0)
                    async with self._turns:
                        pass
                else:
                    self._soonest = min(self._soonest, condition.until)
                    if condition.last_event < changes.last_event:
                        self._conditions[listener] = condition._replace(last_event=changes.last_event)
            if count % _CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)


class _WorldChanges:
    """The world's state as last read, and each chunk's latest event since this world was first read."""

    def __init__(self) -> None:
        self._world_state: world.WorldState | None = None
        self._known_after = self.last_event = 0
        self._latest: dict[ChunkKey, int] = {}

    async def read(self, database: Database) -> bool:
        """True if anything but the clock has changed."""
        before, world_state = self._world_state and self._world_state.world, await world.world_state(database)
        if not (before and world_state.world and before.id == world_state.world.id):
            self._known_after, self._latest = world_state.last_event, {}
        elif world_state.last_event > self.last_event:
            unread = events.c.number.between(self.last_event + 1, world_state.last_event)
            for event in sorted(await events.all(database, unread), key=lambda event: event.number):
                self._latest |= dict.fromkeys(event.chunks(before.size), event.number)
        changed = (before, self.last_event) != (world_state.world, world_state.last_event)
        self._world_state, self.last_event = world_state, world_state.last_event
        return changed

    def now(self) -> int:
        return self._world_state.clock.now(world.real_ms()) if self._world_state else 0

    def touches(self, condition: WakeCondition) -> bool:
        """Whether the world has changed for this stream. A stream that has read a newer
        state is not woken.
        """
        current = self._world_state and self._world_state.world
        if not current or current.id != condition.world_id:
            return True
        if condition.edition is not None and condition.edition < current.atlas_edition:
            return True
        return condition.last_event < self.last_event and any(
            self._latest.get(key, self._known_after) > condition.last_event for key in condition.chunks
        )
