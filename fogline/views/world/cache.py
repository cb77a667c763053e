"""What a worker keeps between requests: only facts that are the same for everyone and never change.

An event is never altered, and neither is an edition of the atlas, so nothing here can go out of date.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Collection, Sequence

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


class ChunkEvents:
    """The events that touched a chunk, and the history of each of its hexes."""

    __slots__ = ("_histories", "_key", "_placed", "events", "warns_until")

    def __init__(
        self, key: ChunkKey, events: tuple[WorldEvent, ...], histories: list[HexHistory], placed: int
    ) -> None:
        """`histories` already includes the first `placed` of `events`."""
        self.events, self._key, self._histories, self._placed = events, key, histories, placed
        self.warns_until = max((event.warns_until for event in events), default=0)

    @property
    def histories(self) -> list[HexHistory]:
        """Each cell's history. Computed lazily: a search loads every chunk's events but reads few of them."""
        if self._placed < len(self.events):
            reached: defaultdict[int, list[WorldEvent]] = defaultdict(list)
            for event in self.events[self._placed :]:
                for cell in event.cells(self._key):
                    reached[cell].append(event)
            histories = self._histories.copy()
            for cell, added in reached.items():
                histories[cell] = HexHistory([*histories[cell].events, *added])
            self._histories, self._placed = histories, len(self.events)
        return self._histories

    def at(self, cell: int) -> HexHistory:
        return self.histories[cell]

    def plus(self, key: ChunkKey, events: Sequence[WorldEvent]) -> "ChunkEvents":
        return ChunkEvents(key, (*self.events, *events), self._histories, self._placed)


NO_EVENTS = ChunkEvents(ChunkKey(0, 0), (), [QUIET] * CHUNK_CELLS, 0)  # valid for any chunk, whatever its key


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
