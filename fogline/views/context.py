"""One moment of the game, fixed for the length of an operation."""

from collections.abc import Collection
from dataclasses import dataclass

from fogline.rules.hexes import ChunkKey
from fogline.rules.ruleset import Rules
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.world import World
from fogline.storage.db.database import Sql
from fogline.views.world.cache import Almanac, ChunkNews


class Outdated(Exception):
    """What was worked out in an earlier scene no longer holds, and must be worked out again."""


@dataclass(frozen=True, eq=False, slots=True)
class Scene:
    sql: Sql
    rules: Rules
    almanac: Almanac
    world: World
    now: int
    clock_speed: float
    last_event: int

    async def news(self, keys: Collection[ChunkKey]) -> dict[ChunkKey, ChunkNews]:
        return await self.almanac.news(self.sql, self.world, keys, self.last_event)

    async def atlas(self) -> Atlas:
        return await self.almanac.atlas(self.sql, self.world)
