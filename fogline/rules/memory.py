"""A map's memory of one chunk: the unit in which knowledge is stored and read."""

from collections import Counter
from collections.abc import Collection, Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.land import Value
from fogline.rules.records import EXPLORED, SURVEYED, KnowledgeState, Record


class ChunkMemory(Value, frozen=True):
    records: tuple[Record | None, ...]  # by cell
    # Digests of what a reader can see without and with the content layer, taken once, on writing.
    surface_digest: bytes
    content_digest: bytes
    leads: tuple[int, ...] = ()  # cells, in order

    @classmethod
    def of(cls, records: Sequence[Record | None], leads: Collection[int] = ()) -> "ChunkMemory":
        return cls(
            tuple(records), _digest(records, SURVEYED), _digest(records, EXPLORED), tuple(sorted(leads))
        )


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
    wear = record.wear and replace(record.wear, last_event=0)
    return replace(record, wear=wear, imported=False, own=None, source_id=None)


NOTHING = ChunkMemory.of([None] * CHUNK_CELLS)
