"""What is written on a chart, as one reader can read it."""

import sys
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from msgspec.structs import replace
from sqlalchemy import select

from fogline import pacing
from fogline.auth import access
from fogline.auth.tokens import Requester
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.charts import Annotation
from fogline.rules.charts.drawings import Drawing
from fogline.rules.charts.names import ChartName
from fogline.rules.charts.plans import Plan
from fogline.rules.hexes import ChunkKey
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import KnowledgeState, SeenSite
from fogline.storage.characters.characters import characters
from fogline.storage.charts.charts import charts
from fogline.storage.db.columns import Packed
from fogline.storage.db.database import Sql
from fogline.storage.db.long_values import packed_values
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap

_NOTE_BYTES = 300  # a note's size in memory, apart from its text
_HEX_BYTES = 80


class Note(NamedTuple):
    id: str
    annotation: Annotation
    legible: bool


class DrawingOnChart(NamedTuple):
    drawing: Drawing
    legible: bool


class Name(NamedTuple):
    text: str
    language: str
    legible: bool


class NameOnChart(NamedTuple):
    written: ChartName
    name: Name


async def literacy_of(sql: Sql, requester: Requester) -> Literacy:
    """The languages that the requester can read. A key limited to a guild has its owner's."""
    if requester.is_game_master:
        return Literacy(boundless=True)
    rows = await sql.rows(select(characters.c.languages).where(characters.c.id == requester.owner_id))
    return Literacy(rows[0][0] if rows else ())


async def notes_on_charts(
    ctx: ReadContext, requester: Requester, reader: Literacy, chart_ids: Collection[str]
) -> dict[str, list[Note]]:
    """Each chart's notes. They can run to megabytes, so they count against the operation's memory limit."""
    found: dict[str, list[Note]] = {id: [] for id in chart_ids}
    async for id, annotations in _writing(ctx, requester, "annotations", chart_ids):
        found[id] = notes_on(id, annotations, reader)
        pacing.current().keep(sum(sys.getsizeof(note.annotation.text) + _NOTE_BYTES for note in found[id]))
    return found


async def drawings_on_charts(
    ctx: ReadContext, requester: Requester, reader: Literacy, chart_ids: Collection[str]
) -> dict[str, list[DrawingOnChart]]:
    found: dict[str, list[DrawingOnChart]] = {id: [] for id in chart_ids}
    async for id, drawings in _writing(ctx, requester, "drawings", chart_ids):
        found[id] = drawings_on(drawings, reader)
        pacing.current().keep(sum(_NOTE_BYTES + _HEX_BYTES * len(each.hexes) for each in drawings))
    return found


async def plans_on_charts(
    ctx: ReadContext, requester: Requester, chart_ids: Collection[str]
) -> dict[str, Plan]:
    found: dict[str, Plan] = {}
    async for id, plan in _writing(ctx, requester, "plan", chart_ids):
        found[id] = plan
        texts = [*(plan.grid or ()), *(token.tooltip for token in plan.tokens)]
        pacing.current().keep(sum(sys.getsizeof(text) + _NOTE_BYTES for text in texts))
    return found


async def writing_on(
    ctx: ReadContext, requester: Requester, column: str, chart_ids: Collection[str]
) -> dict[str, tuple[Any, ...]]:
    found = {id: written async for id, written in _writing(ctx, requester, column, chart_ids)}
    return dict.fromkeys(chart_ids, ()) | found


async def _writing(
    ctx: ReadContext, requester: Requester, column: str, chart_ids: Collection[str]
) -> AsyncIterator[tuple[str, Any]]:
    """Yields each chart's value in one of the columns that `bare_charts` leaves out.

    Access is checked again, and a chart that the requester may no longer read is skipped.
    """
    # Archived charts pass too: they are never rewritten, and a contributor is shown one on submitting it.
    still = access.readable_charts(requester, ctx.now) | charts.c.archive_id.is_not(None)
    where = [] if column == "alterations" else [still]  # alterations never change once a chart is made
    unpack = cast(Packed, charts.c[column].type).packing.unpack
    async for id, packed in packed_values(ctx.sql, charts.c[column], chart_ids, *where):
        yield id, unpack(packed)


def notes_on(chart_id: str, annotations: Iterable[Annotation], reader: Literacy) -> list[Note]:
    """A chart's notes, with unreadable text blanked, so that no size limit reveals that text's length."""
    return [
        Note(f"{chart_id}#{index}", each if legible else replace(each, text=""), legible)
        for index, each in enumerate(annotations)
        for legible in [reader.reads(each.language)]
    ]


def drawings_on(drawings: Iterable[Drawing], reader: Literacy) -> list[DrawingOnChart]:
    return [
        DrawingOnChart(each if legible else replace(each, name=None), legible)
        for each in drawings
        for legible in [each.language is None or reader.reads(each.language)]
    ]


def names_on(names: Iterable[ChartName], reader: Literacy, depth: KnowledgeState) -> list[NameOnChart]:
    return [
        NameOnChart(each, Name(each.text, each.language, reader.reads(each.language)))
        for each in names
        if each.shows_at(depth)
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartMap(KnownMap):
    """A chart's map, on which sites have the names that the chart gives them. Chunk versions reflect that."""

    reader: Requester

    async def memories(self, keys: Collection[ChunkKey] | None) -> Mapping[ChunkKey, ChunkMemory]:
        sql, memories = self.ctx.sql, await KnownMap.memories(self, keys)
        rows = await sql.rows(select(charts.c.names).where(charts.c.id == self.holder_id))
        names = {each.site.mark: each for (names,) in rows for each in names if each.site}
        if not names:
            return memories
        reader = await literacy_of(sql, self.reader)
        called = {mark: each.text if reader.reads(each.language) else None for mark, each in names.items()}
        return {key: _renamed(memories[key], called) async for (key,) in pacing.in_steps(memories)}


def _renamed(memory: ChunkMemory, called: Mapping[int, str | None]) -> ChunkMemory:
    def renamed(site: SeenSite | None) -> SeenSite | None:
        return site and replace(site, name=called.get(site.mark, site.name))

    survey = memory.columns.survey.mapped(lambda it: it and replace(it, site=renamed(it.site)))
    content = memory.columns.content.mapped(
        lambda it: it and replace(it, concealed_site=renamed(it.concealed_site))
    )
    return replace(memory, columns=memory.columns._replace(survey=survey, content=content))
