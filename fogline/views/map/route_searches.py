"""A route that was searched for outside a transaction, and the check inside it that the route still holds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from fogline.rules.hexes import ChunkKey, Hex
from fogline.rules.map.routes import IMPASSABLE, Pace
from fogline.rules.refusals import Refusal
from fogline.storage.map.maps import PackedMemories, load_memories
from fogline.views.context import Outdated
from fogline.views.map.maps import KnownMap
from fogline.views.map.routes import Route, find_route, minutes_to_enter

Read = tuple[Collection[ChunkKey] | None, PackedMemories]
KEPT_UNPACKED = 9  # all that a short trip reads


@dataclass(frozen=True, slots=True, eq=False)
class _RecordingMap(KnownMap):
    """A map that records every chunk read from it, so that those chunks can later be checked for changes."""

    read: list[Read] = field(default_factory=list)

    async def memories(self, keys: Collection[ChunkKey] | None) -> PackedMemories:
        for read_keys, found in self.read:
            if read_keys is None or (keys is not None and set(keys) <= set(read_keys)):
                return found.only(keys)
        found = (await load_memories(self.ctx.sql, self.holder_id, keys)).keeping(KEPT_UNPACKED)
        self.read.append((keys, found))
        return found


@dataclass(frozen=True)
class Search:
    asked: tuple[str, Hex, Hex, Pace] | None = None
    path: Sequence[Hex] | None = None
    minutes: int = 0
    refusal: Refusal | None = None
    read: Sequence[Read] = ()
    # Set when the map keeps changing. The route then need only be still passable, and not still the quickest.
    insists: bool = False

    @classmethod
    async def made(cls, map: KnownMap, start: Hex, goal: Hex, pace: Pace, *, insist: bool) -> "Search":
        recording = _RecordingMap(map.ctx, map.holder_id, map.depth)
        search = cls((map.ctx.world.id, start, goal, pace), read=recording.read, insists=insist)
        try:
            route = await find_route(recording, start, goal, pace)
        except Refusal as refusal:
            return replace(search, refusal=refusal)
        return replace(search, path=route.hexes[1:], minutes=route.estimated_minutes) if route else search

    async def route(self, map: KnownMap, start: Hex, goal: Hex, pace: Pace) -> Route | None:
        """What `find_route` would return, without searching again. Raises `Outdated` if that may have
        changed.
        """
        if self.asked != (map.ctx.world.id, start, goal, pace):
            raise Outdated
        if not self.insists and not await self._knows_the_same(map):
            raise Outdated
        if self.refusal:
            raise self.refusal
        if self.path is None:
            return None
        # What was read for the search has just been found unchanged, so need not be read a third time.
        known = _RecordingMap(map.ctx, map.holder_id, map.depth, read=[] if self.insists else [*self.read])
        loaded = await known.around([start, *self.path])
        tiles = [loaded.tile(hex) for hex in self.path]
        if any(minutes_to_enter(tile, pace) == IMPASSABLE for tile in tiles):
            raise Outdated
        route = Route(loaded.tile(start), tiles, pace)
        # Time and events only make hexes less familiar, so a route that is no slower is still the quickest.
        if not self.insists and route.estimated_minutes != self.minutes:
            raise Outdated
        return route

    async def _knows_the_same(self, map: KnownMap) -> bool:
        for keys, found in self.read:
            if not found.is_same_as(await load_memories(map.ctx.sql, map.holder_id, keys)):
                return False
        return True
