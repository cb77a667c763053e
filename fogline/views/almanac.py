"""What a worker keeps between requests: only facts that are the same for everyone and never change.

An event is never altered, and neither is an edition of the atlas, so nothing here can go out of date.
"""

from collections import OrderedDict
from collections.abc import Collection, Sequence

from fogline.rules.atlas import Atlas
from fogline.rules.events import QUIET, HexHistory, WorldEvent
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, hex_in
from fogline.rules.world import World
from fogline.storage.database import Sql
from fogline.storage.events import events_in
from fogline.storage.world import load_atlas

MAX_CHUNKS_KEPT = 1024


class ChunkNews:
    """The events that touched a chunk. A hex's history is put together when it is first asked for."""

    __slots__ = ("_histories", "_key", "events")

    def __init__(self, key: ChunkKey, events: Sequence[WorldEvent]) -> None:
        self._key = key
        self.events = tuple(events)
        self._histories: list[HexHistory | None] = [None] * CHUNK_CELLS

    def at(self, cell: int) -> HexHistory:
        history = self._histories[cell]
        if history is None:
            hex = hex_in(self._key, cell)
            reached = [event for event in self.events if event.covers(hex)]
            history = self._histories[cell] = HexHistory(reached) if reached else QUIET
        return history

    def plus(self, events: Sequence[WorldEvent]) -> "ChunkNews":
        later = ChunkNews(self._key, [*self.events, *events])
        for cell, history in enumerate(self._histories):
            if history and not any(event.covers(hex_in(self._key, cell)) for event in events):
                later._histories[cell] = history
        return later


NO_NEWS = ChunkNews(ChunkKey(0, 0), ())


class Almanac:
    def __init__(self) -> None:
        # With each chunk's news, the number of the last event that it was checked against.
        self._news: OrderedDict[tuple[str, ChunkKey], tuple[int, ChunkNews]] = OrderedDict()
        self._atlas: tuple[World, Atlas] | None = None

    async def news(
        self, sql: Sql, world: World, keys: Collection[ChunkKey], last_event: int
    ) -> dict[ChunkKey, ChunkNews]:
        if not last_event:
            return dict.fromkeys(keys, NO_NEWS)
        kept = {key: self._news.get((world.id, key), (0, NO_NEWS)) for key in keys}
        if behind := {key: checked for key, (checked, _) in kept.items() if checked < last_event}:
            for key, events in (await events_in(sql, behind, min(behind.values()), last_event)).items():
                news = kept[key][1]
                if unheard := [event for event in events if event.number > behind[key]]:
                    news = news.plus(unheard) if news.events else ChunkNews(key, unheard)
                kept[key] = last_event, news
        for key, entry in kept.items():
            self._news[world.id, key] = entry
            self._news.move_to_end((world.id, key))
        while len(self._news) > MAX_CHUNKS_KEPT:
            self._news.popitem(last=False)
        return {key: news for key, (_, news) in kept.items()}

    async def atlas(self, sql: Sql, world: World) -> Atlas:
        if self._atlas is None or self._atlas[0] != world:
            self._atlas = world, await load_atlas(sql)
        return self._atlas[1]
