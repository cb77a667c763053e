"""One moment of the game, fixed for the length of an operation."""

from collections.abc import Collection
from dataclasses import dataclass

from fogline.rules.hexes import ChunkKey
from fogline.rules.ruleset import Rules
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.world import World
from fogline.storage.db.database import Sql
from fogline.views.world.cache import ChunkEvents, WorldCache


class Outdated(Exception):
    """A result computed from an earlier `ReadContext` no longer holds, and must be computed again."""


@dataclass(frozen=True, eq=False, slots=True)
class ReadContext:
    """What a view reads with: the database, the rules, and the world and game time as of one moment."""

    sql: Sql
    rules: Rules
    world_cache: WorldCache
    world: World
    now: int
    clock_speed: float
    last_event: int

    async def chunk_events(self, keys: Collection[ChunkKey]) -> dict[ChunkKey, ChunkEvents]:
        return await self.world_cache.chunk_events(self.sql, self.world, keys, self.last_event)

    async def atlas(self) -> Atlas:
        return await self.world_cache.atlas(self.sql, self.world)
