"""What a worker keeps between requests: only facts that are the same for everyone and never change.

An event is never altered, and neither is an edition of the atlas, so nothing here can go out of date.
"""

from bisect import bisect_right
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Sequence
from operator import attrgetter

from fogline import pacing
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.events import QUIET, HexHistory, WorldEvent
from fogline.rules.world.world import World
from fogline.storage.db.database import Sql
from fogline.storage.world.events import events_in
from fogline.storage.world.world import load_atlas

# Bounds a worker's memory: each event that is kept for a chunk costs about 2 KB, with its totals.
MAX_EVENTS_KEPT = 90_000
_READ_AHEAD_AT_ONCE = 48
_NUMBER = attrgetter("number")
_QUIET_CHUNK: Sequence[HexHistory] = (QUIET,) * CHUNK_CELLS


class ChunkEvents:
    """The events that touched a chunk, and the history of each of its hexes."""

    __slots__ = ("_first", "_histories", "_key", "_placed", "events", "warns_until")

    def __init__(self, key: ChunkKey, events: tuple[WorldEvent, ...]) -> None:
        self.events, self._key = events, key
        self.warns_until = max((event.warns_until for event in events), default=0)
        # `_histories` holds the events from the index `_first` up to `_placed`.
        self._histories, self._first, self._placed = _QUIET_CHUNK, len(events), len(events)

    def has_any_after(self, number: int) -> bool:
        return bool(self.events) and self.events[-1].number > number

    def histories_after(self, number: int) -> Sequence[HexHistory]:
        """Each cell's history, with at least the events after this one.

        Computed lazily, and only as far back as is asked: most records are newer than most events.
        """
        if not self.has_any_after(number):
            return _QUIET_CHUNK
        if (first := bisect_right(self.events, number, key=_NUMBER)) < self._first:
            # At least twice as far back, so that it is seldom done again.
            self._first = self._placed = max(0, min(first, 2 * self._first - len(self.events)))
            self._histories = _QUIET_CHUNK
        if self._placed < len(self.events):
            self._place(self.events[self._placed :])
        return self._histories

    def _place(self, events: Sequence[WorldEvent]) -> None:
        reached: defaultdict[int, list[WorldEvent]] = defaultdict(list)
        for event in events:
            for cell in event.cells(self._key):
                reached[cell].append(event)
        histories = list(self._histories)
        alike: dict[tuple[int, ...], HexHistory] = {}  # neighbours share one, so that it is worked out once
        for cell, added in reached.items():
            old = self._histories[cell]
            if (key := (id(old), *map(id, added))) not in alike:
                alike[key] = HexHistory([*old.events, *added])
            histories[cell] = alike[key]
        self._histories, self._placed = tuple(histories), len(self.events)

    @property
    def histories(self) -> Sequence[HexHistory]:
        return self.histories_after(0)

    def at(self, cell: int) -> HexHistory:
        return self.histories_after(0)[cell]

    def plus(self, key: ChunkKey, events: Sequence[WorldEvent]) -> "ChunkEvents":
        more = ChunkEvents(key, (*self.events, *events))
        if self._first < self._placed:
            more._histories, more._first, more._placed = self._histories, self._first, self._placed
        return more


NO_EVENTS = ChunkEvents(ChunkKey(0, 0), ())  # valid for any chunk, whatever its key


class WorldCache:
    def __init__(self) -> None:
        # For each chunk: the number of the latest event when the chunk was last updated, and its events.
        self._chunk_events: OrderedDict[tuple[str, ChunkKey], tuple[int, ChunkEvents]] = OrderedDict()
        self._events_kept = 0
        self._atlas: tuple[World, Atlas] | None = None

    async def chunk_events(
        self, sql: Sql, world: World, keys: Collection[ChunkKey], last_event: int
    ) -> dict[ChunkKey, ChunkEvents]:
        if not last_event:
            return dict.fromkeys(keys, NO_EVENTS)
        kept = {key: self._chunk_events.get((world.id, key), (0, NO_EVENTS)) for key in keys}
        if behind := {key: checked for key, (checked, _) in kept.items() if checked < last_event}:
            for key, events in (await events_in(sql, behind, min(behind.values()), last_event)).items():
                if events:
                    await pacing.step()
                chunk_events = kept[key][1]
                if new_events := [event for event in events if event.number > behind[key]]:
                    chunk_events = chunk_events.plus(key, new_events)
                kept[key] = last_event, chunk_events
                self._store((world.id, key), kept[key])
        return {key: chunk_events for key, (_, chunk_events) in kept.items()}

    async def read_ahead(self, sql: Sql, world: World, last_event: int) -> None:
        """Reads the events of as many chunks as fit, so that no player waits for that on a new worker."""
        async for keys in pacing.in_steps(world.size.chunks() if last_event else (), _READ_AHEAD_AT_ONCE):
            if self._events_kept > MAX_EVENTS_KEPT * 0.9:
                return
            await self.chunk_events(sql, world, keys, last_event)

    def _store(self, key: tuple[str, ChunkKey], entry: tuple[int, ChunkEvents]) -> None:
        """Caches a chunk's events. If there is no room, evicts the least recently updated chunks."""
        if replaced := self._chunk_events.pop(key, None):
            self._events_kept -= 1 + len(replaced[1].events)
        self._chunk_events[key] = entry
        self._events_kept += 1 + len(entry[1].events)
        while self._events_kept > MAX_EVENTS_KEPT:
            self._events_kept -= 1 + len(self._chunk_events.popitem(last=False)[1][1].events)

    async def atlas(self, sql: Sql, world: World) -> Atlas:
        if self._atlas is None or self._atlas[0] != world:
            self._atlas = world, await load_atlas(sql)
        return self._atlas[1]
