"""Chunks and tiles, with drift and events applied as they are read."""

from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec import Struct

from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, Size, cell_of, hex_in
from fogline.rules.map import drift, undeclared
from fogline.rules.map.digest import digest
from fogline.rules.map.drift import Quality
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import (
    CHARTED,
    EXPLORED,
    STALE,
    KnowledgeState,
    Record,
    SeenSite,
)
from fogline.rules.map.senses import PlacedSensing
from fogline.rules.world.events import HexHistory, WorldEvent
from fogline.views.context import ReadContext
from fogline.views.world.cache import ChunkEvents


class MapReading(NamedTuple):
    """Whose map is being read, when, and how deeply."""

    ctx: ReadContext
    holder_id: str
    map_id: str
    depth: KnowledgeState


class KnownSite(NamedTuple):
    reading: MapReading
    seen: SeenSite

    @property
    def id(self) -> str:
        hashed = blake2b(f"{self.reading.map_id}:{self.seen.mark}".encode(), digest_size=8)
        return f"site_{hashed.hexdigest()}"


class KnownTile(Struct, gc=False):
    """One hex of a map. It exposes all that its record holds: the gates decide who may read what."""

    chunk: "KnownChunk"  # a chunk keeps no tiles, so there is no reference cycle
    q: int
    r: int
    state: KnowledgeState
    record: Record
    freshness: int

    @property
    def id(self) -> str:
        return f"{self.chunk.reading.map_id}:{self.q},{self.r}"

    @property
    def hex(self) -> Hex:
        return Hex(self.q, self.r)

    @property
    def has_lead(self) -> bool:
        return cell_of(self.hex) in self.chunk.lead_cells

    @property
    def is_in_doubt(self) -> bool:
        return self.state is STALE or (self.record.disputed and self.chunk.reading.depth >= EXPLORED)

    @property
    def history(self) -> HexHistory:
        return self.chunk.chunk_events.at(cell_of(self.hex))

    @property
    def travel_minutes(self) -> int | None:
        ground = self.record.ground
        return ground and self.chunk.reading.ctx.rules.land.minutes_to_enter(ground)

    @property
    def passable(self) -> bool:
        return self.travel_minutes is not None

    @property
    def site(self) -> KnownSite | None:
        seen = self.record.site_at(self.chunk.reading.depth)
        return seen and KnownSite(self.chunk.reading, seen)

    @property
    def custom(self) -> "CustomValues":
        return CustomValues(self.state, self.record)

    @property
    def warnings(self) -> list[WorldEvent]:
        return self.chunk.warnings.get((self.q, self.r), [])

    @property
    def quality(self) -> Quality | None:
        quality = self.record.quality
        return quality and Quality(quality.confidence, self.freshness, quality.precision)

    @property
    def stale_at(self) -> int | None:
        quality, rules = self.record.quality, self.chunk.reading.ctx.rules
        return quality and drift.falls_below(quality, self.history, rules.drift.stale_below)


class CustomValues(Struct, gc=False):
    """The part of a tile that holds the game's own fields."""

    state: KnowledgeState
    record: Record


class KnownChunk:
    key: ChunkKey

    def __init__(
        self, reading: MapReading, key: ChunkKey, stored: ChunkMemory, chunk_events: ChunkEvents
    ) -> None:
        self.reading, self.key, self.stored, self.chunk_events = reading, key, stored, chunk_events
        self.memory = undeclared.hidden(stored, reading.ctx.rules.fields)

    @property
    def id(self) -> str:
        return f"{self.reading.map_id}/{self.key.x},{self.key.y}"

    @property
    def is_known(self) -> bool:
        return bool(self.lead_cells) or any(self.memory.columns.state.palette)

    @cached_property
    def lead_cells(self) -> list[int]:
        return self.memory.lead_cells(self.reading.depth)

    @property
    def leads(self) -> list[Hex]:
        return [hex_in(self.key, cell) for cell in self.lead_cells]

    @property
    def senses(self) -> list[PlacedSensing]:
        return [PlacedSensing(hex_in(self.key, cell), sensing) for cell, sensing in self.memory.senses]

    @cached_property
    def warnings(self) -> dict[tuple[int, int], list[WorldEvent]]:
        now = self.reading.ctx.now
        by_hex: dict[tuple[int, int], list[WorldEvent]] = {}
        for event in self.chunk_events.events if now < self.chunk_events.warns_until else ():
            if event.raised_at <= now < event.warns_until:
                for cell in event.cells(self.key):
                    by_hex.setdefault(hex_in(self.key, cell), []).append(event)
        return by_hex

    def tile(self, cell: int) -> KnownTile:
        return self._tiles([(cell, *hex_in(self.key, cell))], {cell: self.memory.record(cell)})[0]

    def tiles(self, known_only: bool = False) -> list[KnownTile]:
        """The chunk's tiles, row by row."""
        tiles = self._tiles(_cells(self.key, self.reading.ctx.world.size), self.memory.records)
        return [tile for tile in tiles if tile.state] if known_only else tiles

    @cached_property
    def version(self) -> str:
        """A hash of what this reader can see in the chunk.

        A count of writes would not do: a hex goes stale with no write, and a write may be hidden from the
        reader.
        """
        deep, tiles = self.reading.depth >= EXPLORED, self.tiles(known_only=True)
        readable = (
            digest(self.memory, self.reading.depth),
            [(tile.q, tile.r) for tile in tiles if tile.state is STALE],
            [(it.q, it.r, event.id) for it in (tiles if self.warnings else ()) for event in it.warnings],
            self._qualities() if deep else (),
            self.lead_cells,
            self.memory.senses if deep else (),
            self.reading.ctx.world.atlas_edition,
        )
        return blake2b(msgspec.msgpack.encode(readable), digest_size=8).hexdigest()

    def _qualities(self) -> list[tuple[int, int, int | None, int]]:
        """For the version: the quality of each hex that shows one.

        Freshness falls with time, and would change the version all day. So the time of going stale is used
        instead, and freshness itself only for a hex that does not drift.
        """
        ctx, found = self.reading.ctx, []
        now, stale_below = ctx.now, ctx.rules.drift.stale_below
        for record, history in zip(self.memory.records, self.chunk_events.histories, strict=True):
            if record and record.state >= EXPLORED and (quality := record.quality):
                stale_at = drift.falls_below(quality, history, stale_below)
                if record.state is CHARTED or (stale_at is not None and stale_at <= now):
                    fixed_freshness = drift.freshness(quality, history, now) if not quality.rate else 0
                    found.append((quality.confidence, quality.precision, stale_at, fixed_freshness))
        return found

    def _tiles(
        self, cells: list[tuple[int, int, int]], records: list[Record] | dict[int, Record]
    ) -> list[KnownTile]:
        ctx, histories = self.reading.ctx, self.chunk_events.histories
        now, stale_below = ctx.now, ctx.rules.drift.stale_below
        tiles, freshness_of = [], drift.freshness
        for cell, q, r in cells:
            record = records[cell]
            if record.quality is None or record.state < EXPLORED:
                tiles.append(KnownTile(self, q, r, record.state, record, 0))
            else:
                freshness = freshness_of(record.quality, histories[cell], now)
                tiles.append(
                    KnownTile(
                        self, q, r, STALE if freshness < stale_below else record.state, record, freshness
                    )
                )
        return tiles


@lru_cache(maxsize=512)
def _cells(key: ChunkKey, size: Size) -> list[tuple[int, int, int]]:
    """(cell, q, r) for each of a chunk's hexes that lies in the world."""
    return [(cell, *hex) for cell in range(CHUNK_CELLS) if size.holds(hex := hex_in(key, cell))]
