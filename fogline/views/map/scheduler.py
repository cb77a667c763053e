"""When a worker's streams look: each sleeps until something may have touched it, and then waits its turn.

A notice wakes the streams of its topic. For what is everyone's (the clock, events, the atlas), one task
reads the present for all of them. Waking is only timing: what a stream pushes is up to its own look.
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
from fogline.storage.db.notifications import EVERYONE, Ear
from fogline.storage.world import world
from fogline.storage.world.events import events

TURNS = 2  # streams that look at once; a request waits for a step of each, whenever it awaits anything
TURN_SECONDS = 0.05
TICK_SECONDS = 0.2
REREAD_SECONDS = 5  # a change of the clock's speed comes with no notice
_CHECKED_AT_ONCE = 200

log = logging.getLogger("fogline")


class Turn:
    """One stream's place among the few that may look. Never hold it while waiting for the reader."""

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
        """Lets requests run, and after a long look the other streams too."""
        await asyncio.sleep(0)
        if self._since is not None and monotonic() - self._since > TURN_SECONDS:
            await self.__aexit__()
            await self.__aenter__()


class Alarm(NamedTuple):
    """What a sleeping stream took as given. It is woken once that no longer holds."""

    world_id: str
    until: int  # on the game clock
    edition: int | None = None  # of the atlas, if it watches a map
    last_event: int = 0
    chunks: Collection[ChunkKey] = ()


class Scheduler:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turns = asyncio.Semaphore(TURNS)
        self._alarms: dict[Ear, Alarm | None] = {}
        self._soonest = 0  # no alarm needs checking before then, unless there is news
        self._task: asyncio.Task[None] | None = None

    def turn(self) -> Turn:
        return Turn(self._turns)

    @contextmanager
    def serving(self, ear: Ear) -> Iterator[None]:
        """For the life of a stream. The task runs only while there is one."""
        self._alarms[ear] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            del self._alarms[ear]

    def set(self, ear: Ear, alarm: Alarm | None) -> None:
        self._alarms[ear] = alarm
        if alarm:
            self._soonest = 0  # the news may have come while it looked

    async def _run(self) -> None:
        ear, read_at = self._database.notices.ear(EVERYONE), None
        news = _News()
        while self._alarms:
            try:
                if ear.rung.is_set() or read_at is None or monotonic() - read_at > REREAD_SECONDS:
                    ear.rung.clear()
                    read_at = None
                    if await news.read(self._database):
                        self._soonest = 0
                    read_at = monotonic()
                if self._soonest <= news.now():
                    await self._wake(news)
            except Exception as error:  # if it gave up, no stream would hear of the clock again
                if not is_outage(error):
                    log.exception("Could not work out which streams to wake; trying again")
                await asyncio.sleep(1)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS):
                    await ear.rung.wait()

    async def _wake(self, news: "_News") -> None:
        now, self._soonest = news.now(), FOREVER
        for count, ear in enumerate(list(self._alarms), 1):
            if alarm := self._alarms.get(ear):
                if alarm.until <= now or news.touches(alarm):
                    self._alarms[ear] = None
                    ear.ring()
                    # No faster than they look, so that a stream with news of its own finds a short queue.
                    await asyncio.sleep(0)
                    async with self._turns:
                        pass
                else:
                    self._soonest = min(self._soonest, alarm.until)
                    if alarm.last_event < news.last_event:
                        self._alarms[ear] = alarm._replace(last_event=news.last_event)
            if count % _CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)


class _News:
    """The present as last read, and where events have fallen since the first reading of this world."""

    def __init__(self) -> None:
        self._present: world.Present | None = None
        self._known_after = self.last_event = 0
        self._latest: dict[ChunkKey, int] = {}

    async def read(self, database: Database) -> bool:
        """True if anything but the clock has changed."""
        before, present = self._present and self._present.world, await world.present(database)
        if not (before and present.world and before.id == present.world.id):
            self._known_after, self._latest = present.last_event, {}
        elif present.last_event > self.last_event:
            unread = events.c.number.between(self.last_event + 1, present.last_event)
            for event in sorted(await events.all(database, unread), key=lambda event: event.number):
                self._latest |= dict.fromkeys(event.chunks(before.size), event.number)
        changed = (before, self.last_event) != (present.world, present.last_event)
        self._present, self.last_event = present, present.last_event
        return changed

    def now(self) -> int:
        return self._present.clock.now(world.real_ms()) if self._present else 0

    def touches(self, alarm: Alarm) -> bool:
        """A stream may have read a later present than this, which is no reason to wake it."""
        current = self._present and self._present.world
        if not current or current.id != alarm.world_id:
            return True
        if alarm.edition is not None and alarm.edition < current.atlas_edition:
            return True
        return alarm.last_event < self.last_event and any(
            self._latest.get(key, self._known_after) > alarm.last_event for key in alarm.chunks
        )
