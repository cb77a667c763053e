"""A request's context, with the DataLoader for its chunks."""

import os

import asyncpg
import orjson
from strawberry.dataloader import DataLoader
from strawberry.fastapi import BaseContext

RULES = orjson.loads(os.environ["PEER_RULES"])
CHUNK = "SELECT records FROM peer_chunks WHERE holder_id = $1 AND x = $2 AND y = $3"

# Places in a record, as `packing` lays it out.
STATE, BIOME, TERRAIN, MOVEMENT, HAZARD, ELEVATION, WATER, TAGS = 0, 1, 3, 4, 5, 9, 10, 11
RESOURCES, CREATURES, TREASURE, EXPLORED_AT, RATE, CONFIDENCE, PRECISION = range(15, 22)


class Context(BaseContext):
    def __init__(self, pool: asyncpg.Pool, arrival: asyncpg.Record, now: int) -> None:
        super().__init__()
        self.pool, self.arrival, self.now = pool, arrival, now
        self.scopes = set(arrival["scopes"].split())
        self.chunks = DataLoader(self._load_chunks)

    async def _load_chunks(self, keys: list[tuple[int, int]]) -> list[list]:
        packed = [await self.pool.fetchval(CHUNK, self.arrival["character_id"], *key) for key in keys]
        return [orjson.loads(each) if each else [None] * 400 for each in packed]
