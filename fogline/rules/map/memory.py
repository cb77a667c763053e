"""A map's memory of one chunk: the unit in which knowledge is stored and read."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from fogline.rules.map.columns import Column, Columns, Mask, cells_in, column_of, either, record_at
from fogline.rules.map.leads import Lead, LeadSort
from fogline.rules.map.records import BLANK, EXPLORED, SURVEYED, KnowledgeState, Record, SeenSite, Survey
from fogline.rules.map.senses import Sensing
from fogline.rules.world.land import Value


class ChunkMemory(Struct, frozen=True, array_like=True, dict=True):
    columns: Columns = Columns()
    leads: tuple[Lead, ...] = ()  # a cell may have several: plain and concealed, and from players' rumors
    senses: tuple[tuple[int, Sensing], ...] = ()  # by cell, in order

    @classmethod
    def of(cls, records: Sequence[Record | None]) -> "ChunkMemory":
        return cls(Columns._make(map(column_of, _by_column(records))))

    @cached_property
    def records(self) -> list[Record]:
        """By cell. Where the map knows nothing, the record equals `BLANK`."""
        return list(map(Record, *(column.values() for column in self.columns)))

    def record(self, cell: int) -> Record:
        return record_at(self.columns, cell)

    def records_at(self, cells: Collection[int]) -> Iterable[Record]:
        return map(Record, *[column.at_each(cells) for column in self.columns])

    def holding(self, records: Mapping[int, Record | None]) -> "ChunkMemory":
        """A copy with these records, by cell, in place of the old ones. None erases a record."""
        if not records:
            return self
        columns: Iterable[Column[Any]] = self.columns
        changes = zip(columns, _by_column(records.values()), strict=True)
        renewed = Columns._make(old.holding(records, new) for old, new in changes)
        return replace(self, columns=renewed)

    def sites(self, depth: KnowledgeState) -> dict[int, SeenSite]:
        """By cell, the sites that a reader sees who may look no deeper than `depth`."""
        survey, content = self.columns.survey, self.columns.content
        concealed = content.where(lambda it: it and it.concealed_site)
        cells = cells_in(either(survey.where(lambda it: it and it.site), concealed))
        return {cell: site for cell in cells if (site := self.record(cell).site_at(depth))}

    def at_least(self, least: KnowledgeState) -> Mask:
        return self.columns.state.as_bytes([state >= least for state in self.columns.state.palette])

    def lead_cells(self, depth: KnowledgeState) -> list[int]:
        return sorted({lead.cell for lead in self.leads if lead.sort.shows_at(depth)})

    def with_leads(self, leads: Collection[Lead]) -> "ChunkMemory":
        """A copy whose leads are replaced by these."""
        return replace(self, leads=tuple(sorted(set(leads))))

    def with_senses(self, senses: Mapping[int, Sensing]) -> "ChunkMemory":
        return replace(self, senses=tuple(sorted({**dict(self.senses), **senses}.items())))


def _by_column(records: Iterable[Record | None]) -> Iterable[tuple[Any, ...]]:
    return zip(*[astuple(record or BLANK) for record in records], strict=True)


class FirstChunkMemory(Value, frozen=True):
    """A chunk in the first packed format, which had a whole record for each hex. It is only ever read."""

    records: tuple[Record | None, ...]
    surface_digest: bytes
    content_digest: bytes
    lead_cells: tuple[int, ...] = ()  # with no `LeadSort`
    senses: tuple[tuple[int, Sensing], ...] = ()
    digest_format: int = 0
    leads: tuple[Lead, ...] = ()

    def converted(self) -> ChunkMemory:
        leads = tuple(Lead(cell, _likeliest_sort(self.records[cell])) for cell in self.lead_cells)
        return replace(ChunkMemory.of(self.records), leads=leads or self.leads, senses=self.senses)


def _likeliest_sort(record: Record | None) -> LeadSort:
    nothing_in_sight = record and record.state >= SURVEYED and not record.site_at(SURVEYED)
    return LeadSort.CONCEALED if nothing_in_sight else LeadSort.PLAIN


class ChunkSummary(Value, frozen=True):
    """Kept beside a chunk's memory, so that questions about a whole map need not unpack it."""

    surveyed_by_area: dict[int, int]  # how many hexes of each area were surveyed in person
    site_marks: tuple[int, ...]

    @classmethod
    def of(cls, memory: ChunkMemory) -> "ChunkSummary":
        columns = memory.columns
        areas = columns.survey.each(_area_of)
        if any(columns.imported.palette):
            own = columns.own.each(lambda it: it and _area_of(it.survey))
            areas = [
                b if imported else a
                for a, b, imported in zip(areas, own, columns.imported.values(), strict=True)
            ]
        counts = {area: count for area, count in Counter(areas).items() if area is not None}
        return cls(counts, tuple(sorted({site.mark for site in memory.sites(EXPLORED).values()})))


def _area_of(survey: Survey | None) -> int | None:
    return survey and survey.area_id


NOTHING = ChunkMemory()
