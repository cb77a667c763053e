"""Detects changes that a map's reader can see. It compares chunk versions, so hidden changes never show."""

from collections.abc import Awaitable, Callable, Collection
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from fogline.rules.hexes import ChunkKey, Hex, cell_of
from fogline.rules.map.records import CHARTED, EXPLORED
from fogline.rules.world.events import FOREVER
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownChunk

_CHUNKS_AT_ONCE = 8


class ChunkRef(NamedTuple):
    key: ChunkKey
    version: str


class MapChange(NamedTuple):
    chunks: list[ChunkRef]
    resync: bool


class _Seen(NamedTuple):
    version: str
    events: int
    holds_until: int  # when time alone may next change it


class MapWatch:
    def __init__(self, pause: Callable[[], Awaitable[None]]) -> None:
        """`look` reads one chunk at a time, and awaits `pause` between chunks."""
        self._pause = pause
        self._seen: dict[ChunkKey, _Seen] = {}
        self.edition = self.last_event = -1

    @property
    def chunks(self) -> Collection[ChunkKey]:
        """The chunks in which the reader can see anything."""
        return self._seen.keys()

    @property
    def holds_until(self) -> int:
        return min((seen.holds_until for seen in self._seen.values()), default=FOREVER)

    async def look(self, map: KnownMap, written: Collection[ChunkKey] | None) -> list[ChunkRef]:
        """Returns the chunks whose version has changed since the last call.

        `written` is the chunks that were written since then, or None if any may have been. Chunks that time,
        an event or a new atlas may have changed are read again too.
        """
        ctx = map.ctx
        if written is None or ctx.world.atlas_edition != self.edition:
            keys = set(await map.chunk_keys())
        else:
            keys = {*written, *(key for key, seen in self._seen.items() if seen.holds_until <= ctx.now)}
            if ctx.last_event != self.last_event:
                keys |= await self._with_new_events(ctx)
        self.edition, self.last_event = ctx.world.atlas_edition, ctx.last_event
        changed = []
        for key in sorted(keys):
            await self._pause()
            before, chunk = self._seen.get(key), (await map.load([key]))[key]
            if before is None and not chunk.is_known:
                continue  # it holds nothing that this reader can see
            self._seen[key] = seen = _Seen(chunk.version, len(chunk.chunk_events.events), _holds_until(chunk))
            if before is None or before.version != seen.version:
                changed.append(ChunkRef(key, seen.version))
            if not chunk.is_known:
                del self._seen[key]
        return changed

    async def _with_new_events(self, ctx: ReadContext) -> set[ChunkKey]:
        keys, found = list(self._seen), set()
        # A few at a time, since the worker may have to read all their events again.
        for start in range(0, len(keys), _CHUNKS_AT_ONCE):
            chunk_events = await ctx.chunk_events(keys[start : start + _CHUNKS_AT_ONCE])
            found |= {key for key, each in chunk_events.items() if len(each.events) != self._seen[key].events}
            await self._pause()
        return found


def _holds_until(chunk: KnownChunk) -> int:
    fresh, known = chunk.ageing.in_states(EXPLORED, CHARTED), chunk.cells(known_only=True)
    ageing = compress(chunk.ageing.stale_at.each(itemgetter(1)), fresh) if 1 in fresh else ()
    warned = (events for hex, events in chunk.warnings.items() if known[cell_of(Hex(*hex))])
    return min(
        (*filter(None, ageing), *(it.warns_until for events in warned for it in events)), default=FOREVER
    )
