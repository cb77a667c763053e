"""A map's memory of one chunk: the unit in which knowledge is stored and read."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.map.leads import Lead, LeadSort
from fogline.rules.map.records import EXPLORED, SURVEYED, TRAVERSED, KnowledgeState, Record
from fogline.rules.map.senses import Sensing
from fogline.rules.world.land import Value

# The first release's digests included values that no reader can see. A chunk with an older format has its
# digests recomputed when it is read.
DIGEST_FORMAT = 1


class ChunkMemory(Value, frozen=True):
    records: tuple[Record | None, ...]  # by cell
    # Digests of what a reader can see, without and with the content layer. They are computed on writing.
    surface_digest: bytes
    content_digest: bytes
    first_release_leads: tuple[int, ...] = ()  # cells only: the first release stored no `LeadSort`
    senses: tuple[tuple[int, Sensing], ...] = ()  # by cell, in order
    digest_format: int = 0
    sorted_leads: tuple[Lead, ...] = ()

    @classmethod
    def of(cls, records: Sequence[Record | None]) -> "ChunkMemory":
        digests = digest(records, SURVEYED), digest(records, EXPLORED)
        return cls(tuple(records), *digests, digest_format=DIGEST_FORMAT)

    def holding(self, records: Mapping[int, Record | None]) -> "ChunkMemory":
        """A copy with these records, by cell, in place of the old ones."""
        if all(self.records[cell] == record for cell, record in records.items()):
            return self
        renewed = self.of([records.get(cell, old) for cell, old in enumerate(self.records)])
        return replace(renewed, sorted_leads=self.leads, senses=self.senses)

    @property
    def leads(self) -> tuple[Lead, ...]:
        """A cell may have several leads: plain and concealed, and from several players' rumors."""
        if not self.first_release_leads:
            return self.sorted_leads
        return tuple(Lead(cell, _likeliest_sort(self.records[cell])) for cell in self.first_release_leads)

    def lead_cells(self, depth: KnowledgeState) -> list[int]:
        return sorted({lead.cell for lead in self.leads if lead.sort.shows_at(depth)})

    def with_leads(self, leads: Collection[Lead]) -> "ChunkMemory":
        """A copy whose leads are replaced by these."""
        return replace(self, first_release_leads=(), sorted_leads=tuple(sorted(set(leads))))

    def with_senses(self, senses: Mapping[int, Sensing]) -> "ChunkMemory":
        return replace(self, senses=tuple(sorted({**dict(self.senses), **senses}.items())))


class ChunkSummary(Value, frozen=True):
    """Kept beside a chunk's memory, so that questions about a whole map need not unpack it."""

    surveyed_by_area: dict[int, int]  # how many hexes of each area were surveyed in person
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


def digest(records: Sequence[Record | None], depth: KnowledgeState) -> bytes:
    readable = [(cell, _readable(it, depth)) for cell, it in enumerate(records) if it and it.state]
    return blake2b(msgspec.msgpack.encode(readable), digest_size=12).digest()


def _readable(record: Record, depth: KnowledgeState) -> list[object]:
    """The stored values that a tile's fields show.

    They are listed explicitly, so that a hidden value added later does not enter the digest. Quality is left
    to `KnownChunk.version`, since time and events decide whether it shows.
    """
    depth, survey, content = min(depth, record.state), record.survey, record.content
    shown: list[object] = [record.state, record.biome_hint, record.route_hint]
    if depth >= TRAVERSED:
        shown += record.ground, record.first_hand, record.seen_at
    if depth >= SURVEYED and survey:
        shown += record.scale, record.site_at(depth), survey.area_id, survey.elevation_band
        shown += survey.water_coverage, survey.hazard_tags, survey.visibility_tags
    if depth >= EXPLORED and content and record.quality:
        shown += content.resources, content.creatures, content.treasure_flags, content.drift_tier
        shown += content.drift_score, record.quality.explored_at, record.open_dispute
    return shown


def _likeliest_sort(record: Record | None) -> LeadSort:
    nothing_in_sight = record and record.state >= SURVEYED and not record.site_at(SURVEYED)
    return LeadSort.CONCEALED if nothing_in_sight else LeadSort.PLAIN


NOTHING = ChunkMemory.of([None] * CHUNK_CELLS)
