"""Chunks and tiles, with drift and events applied as they are read."""

from enum import Enum, auto
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import compress, repeat
from operator import itemgetter
from typing import NamedTuple

import msgspec
from msgspec import Struct

from fogline.rules.hexes import CHUNK_CELLS, CHUNK_SIZE, ChunkKey, Hex, Size, cell_of, hex_in
from fogline.rules.map import drift, undeclared
from fogline.rules.map.columns import EVERY_CELL, Column, Mask, both, column_of
from fogline.rules.map.digest import digest
from fogline.rules.map.drift import Quality
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import (
    CHARTED,
    EXPLORED,
    RUMORED,
    STALE,
    KnowledgeState,
    Record,
    SeenSite,
)
from fogline.rules.map.senses import PlacedSensing
from fogline.rules.world.events import HexHistory, WorldEvent
from fogline.views.context import ReadContext
from fogline.views.map.ageing import Ageing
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


class SitePresence(Enum):
    PRESENT = auto()
    NONE = auto()
    NONE_IN_SIGHT = auto()
    NOT_RECORDED = auto()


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
    def site_presence(self) -> SitePresence:
        """With no site to show, it tells only how well the hex was looked at, and not what is there."""
        reading, record = self.chunk.reading, self.record
        if record.site_at(reading.depth):
            return SitePresence.PRESENT
        if reading.ctx.rules.scales.may_omit_sites(record.scale):
            return SitePresence.NOT_RECORDED
        return (
            SitePresence.NONE if min(reading.depth, record.state) >= EXPLORED else SitePresence.NONE_IN_SIGHT
        )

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
    def shown_quality(self) -> Quality | None:
        return self.quality if self.state >= CHARTED else None

    @property
    def stale_at(self) -> int | None:
        if (quality := self.record.quality) is None:
            return None
        history = self.chunk.chunk_events.histories_after(quality.last_event)[cell_of(self.hex)]
        return drift.falls_below(quality, history, self.chunk.reading.ctx.rules.drift.stale_below)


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

    @cached_property
    def ageing(self) -> Ageing:
        return Ageing(self.reading.ctx, self.memory, self.chunk_events)

    def cells(self, known_only: bool = False) -> Mask:
        """Those that lie in the world, or only those of them that are known."""
        in_world = _in_world(self.key, self.reading.ctx.world.size)
        return both(in_world, self.memory.at_least(RUMORED)) if known_only else in_world

    def tile(self, cell: int) -> KnownTile:
        record, (q, r) = self.memory.record(cell), hex_in(self.key, cell)
        if record.quality is None or record.state < EXPLORED:
            return KnownTile(self, q, r, record.state, record, 0)
        ctx, history = self.reading.ctx, self.chunk_events.histories_after(record.quality.last_event)[cell]
        freshness = drift.freshness(record.quality, history, ctx.now)
        state = STALE if freshness < ctx.rules.drift.stale_below else record.state
        return KnownTile(self, q, r, state, record, freshness)

    def tiles(self, known_only: bool = False) -> list[KnownTile]:
        """The chunk's tiles, row by row."""
        return self.tiles_in(self.cells(known_only))

    def tiles_in(self, cells: Mask) -> list[KnownTile]:
        (q, r), ageing = coordinates(self.key), self.ageing
        parts = q.values(), r.values(), ageing.states.values(), self.memory.records
        every = map(KnownTile, repeat(self), *parts, ageing.freshness.each(itemgetter(1)))
        return list(compress(every, cells))

    @cached_property
    def version(self) -> str:
        """A hash of what this reader can see in the chunk.

        A count of writes would not do: a hex goes stale with no write, and a write may be hidden from the
        reader.
        """
        deep, known = self.reading.depth >= EXPLORED, self.cells(known_only=True)
        rules = self.reading.ctx.rules
        readable = (
            digest(self.memory, self.reading.depth),
            self.ageing.states.indexes,
            sorted(
                (*hex, [it.id for it in events])
                for hex, events in self.warnings.items()
                if known[cell_of(Hex(*hex))]
            ),
            self._qualities() if deep else (),
            self.lead_cells,
            self.memory.senses if deep else (),
            self.reading.ctx.world.atlas_edition,
            # The same memory reads differently after a restart with other declarations.
            *((field.key, field.is_list, field.known_from) for field in rules.fields.custom),
            *((name, it.is_passable, it.minutes, it.hint) for name, it in rules.terrains.items()),
        )
        return blake2b(msgspec.msgpack.encode(readable), digest_size=8).hexdigest()

    def _qualities(self) -> list[object]:
        """For the version: the quality of each hex that shows one.

        Freshness falls with time, and would change the version all day. So the time of going stale is used
        instead, and freshness itself only for a hex that does not drift.
        """
        shown = self.ageing.in_states(CHARTED, STALE)
        if 1 not in shown:
            return []
        dated = self.ageing.stale_at.each(lambda it: it[0] and (it[0].confidence, it[0].precision, it[1]))
        fixed = self.ageing.freshness.each(lambda it: it[1] if it[0] and not it[0].rate else 0)
        return [*compress(dated, shown), *compress(fixed, shown)]


@lru_cache(maxsize=4096)
def coordinates(key: ChunkKey) -> tuple[Column[int], Column[int]]:
    """Each cell's `q`, and its `r`."""
    west, north = hex_in(key, 0)
    return (
        Column(tuple(west + each for each in _Q.palette), _Q.indexes),
        Column(tuple(north + each for each in _R.palette), _R.indexes),
    )


# Every chunk starts on an even column, so all have the shape of the first.
_Q, _R = (
    column_of(each) for each in zip(*(hex_in(ChunkKey(0, 0), it) for it in range(CHUNK_CELLS)), strict=True)
)


def _in_world(key: ChunkKey, size: Size) -> Mask:
    columns, rows = size.columns - key.x * CHUNK_SIZE, size.rows - key.y * CHUNK_SIZE
    if columns >= CHUNK_SIZE and rows >= CHUNK_SIZE:
        return EVERY_CELL
    return ((b"\1" * columns)[:CHUNK_SIZE].ljust(CHUNK_SIZE, b"\0") * rows)[:CHUNK_CELLS].ljust(
        CHUNK_CELLS, b"\0"
    )
