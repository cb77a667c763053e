"""A request's context, with a DataLoader for each field. They share one read of the chunk."""

import os
from collections.abc import Callable
from functools import cached_property, partial

import asyncpg
import orjson
from strawberry.dataloader import DataLoader
from strawberry.fastapi import BaseContext

RULES = orjson.loads(os.environ["PEER_RULES"])
CHUNK = "SELECT records FROM peer_chunks WHERE holder_id = $1 AND x = $2 AND y = $3"

# Places in a record, as `packing` lays it out.
STATE, BIOME, TERRAIN, MOVEMENT, HAZARD, ELEVATION, WATER, TAGS = 0, 1, 3, 4, 5, 9, 10, 11
RESOURCES, CREATURES, TREASURE, EXPLORED_AT, RATE, CONFIDENCE, PRECISION = range(15, 22)

Place = tuple[tuple[int, int], int]  # a chunk and a cell

READERS: dict[str, Callable[[list], object]] = {
    "biome_hint": lambda record: record[BIOME],
    "terrain": lambda record: record[TERRAIN],
    "movement_class": lambda record: record[MOVEMENT],
    "travel_minutes": lambda record: RULES["minutes"][record[TERRAIN]][record[MOVEMENT]],
    "hazard_level": lambda record: record[HAZARD],
    "elevation_band": lambda record: record[ELEVATION],
    "water_coverage": lambda record: record[WATER],
    "hazard_tags": lambda record: record[TAGS],
    "resources": lambda record: record[RESOURCES],
    "creatures": lambda record: record[CREATURES],
    "treasure_flags": lambda record: record[TREASURE],
    "quality": lambda record: (record[CONFIDENCE], record[PRECISION]),
}


class Context(BaseContext):
    def __init__(self, pool: asyncpg.Pool, arrival: asyncpg.Record, now: int) -> None:
        super().__init__()
        self.pool, self.arrival, self.now = pool, arrival, now
        self.scopes = set(arrival["scopes"].split())
        self.chunks = DataLoader(self._load_chunks)

    @cached_property
    def fields(self) -> dict[str, DataLoader]:
        return {name: DataLoader(partial(self._load_field, read)) for name, read in READERS.items()}

    async def _load_chunks(self, keys: list[tuple[int, int]]) -> list[list]:
        packed = [await self.pool.fetchval(CHUNK, self.arrival["character_id"], *key) for key in keys]
        return [orjson.loads(each) if each else [None] * 400 for each in packed]

    async def _load_field(self, read: Callable[[list], object], places: list[Place]) -> list[object]:
        chunks = {key: await self.chunks.load(key) for key in {key for key, _ in places}}
        return [read(chunks[key][cell]) for key, cell in places]
