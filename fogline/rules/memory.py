"""A map's memory of one chunk: the unit in which knowledge is stored and read."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.land import Value
from fogline.rules.records import EXPLORED, SURVEYED, KnowledgeState, Record
from fogline.rules.senses import Sensing


class ChunkMemory(Value, frozen=True):
    records: tuple[Record | None, ...]  # by cell
    # Digests of what a reader can see without and with the content layer, taken once, on writing.
    surface_digest: bytes
    content_digest: bytes
    leads: tuple[int, ...] = ()  # cells, in order
    senses: tuple[tuple[int, Sensing], ...] = ()  # by cell, in order

    @classmethod
    def of(cls, records: Sequence[Record | None]) -> "ChunkMemory":
        return cls(tuple(records), _digest(records, SURVEYED), _digest(records, EXPLORED))

    def holding(self, records: Mapping[int, Record]) -> "ChunkMemory":
        if all(self.records[cell] == record for cell, record in records.items()):
            return self
        renewed = self.of([records.get(cell, old) for cell, old in enumerate(self.records)])
        return replace(renewed, leads=self.leads, senses=self.senses)

    def with_leads(self, given: Collection[int], cleared: Collection[int]) -> "ChunkMemory":
        return replace(self, leads=tuple(sorted({*self.leads, *given}.difference(cleared))))

    def with_senses(self, senses: Mapping[int, Sensing]) -> "ChunkMemory":
        return replace(self, senses=tuple(sorted({**dict(self.senses), **senses}.items())))


class ChunkSummary(Value, frozen=True):
    """Kept beside a chunk's memory, so that questions about a whole map need not unpack it."""

    surveyed_by_area: dict[int, int]  # in person
    site_marks: tuple[int, ...]

    @classmethod
    def of(cls, memory: ChunkMemory) -> "ChunkSummary":
        records = [record for record in memory.records if record]
        areas = Counter(
            own.survey.area_id
            for own in (record.in_person for record in records)
            if own.state >= SURVEYED and own.survey and own.survey.area_id is not None
        )
        sites = {site.mark for record in records if (site := record.site_at(EXPLORED))}
        return cls(dict(areas), tuple(sorted(sites)))


def _digest(records: Sequence[Record | None], depth: KnowledgeState) -> bytes:
    readable = [
        (cell, record.state, _readable(record.cut_to(min(depth, record.state))))
        for cell, record in enumerate(records)
        if record and record.state
    ]
    return blake2b(msgspec.msgpack.encode(readable), digest_size=12).digest()


def _readable(record: Record) -> Record:
    # The event number counts events anywhere in the world.
    wear = record.wear and replace(record.wear, last_event=0, deducted=0)
    return replace(record, wear=wear, imported=False, own=None, source_id=None)


NOTHING = ChunkMemory.of([None] * CHUNK_CELLS)
