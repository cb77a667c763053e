"""Writing to a map."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TypeVar

from fogline.commands.game import Act
from fogline.rules.findings import Findings
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of
from fogline.rules.merging import Decision, MergeEntry, MergeKind
from fogline.rules.records import Record
from fogline.storage.ids import Kind, new_id
from fogline.storage.maps import merge_log, save_memories
from fogline.views.lessons import Lesson
from fogline.views.maps import KnownMap, Patch

T = TypeVar("T")


async def rewrite(act: Act, holder_id: str, patch: Patch, records: Mapping[Hex, Record]) -> None:
    """Puts records on a map. `patch` holds their chunks, as loaded in this transaction."""
    await enter(act, holder_id, patch, Findings(dict(records)))


async def clear_leads(act: Act, character_id: str, hexes: Collection[Hex]) -> None:
    await enter(act, character_id, await KnownMap(act, character_id).around(hexes), Findings(), hexes)


async def enter(
    act: Act, holder_id: str, patch: Patch, findings: Findings, cleared_leads: Collection[Hex] = ()
) -> None:
    records, senses = _by_chunk(findings.records), _by_chunk(findings.senses)
    given, cleared = _by_chunk(dict.fromkeys(findings.leads)), _by_chunk(dict.fromkeys(cleared_leads))
    changed = {}
    for key, chunk in patch.items():
        memory = chunk.memory.holding(records[key]).with_leads(given[key], cleared[key])
        if (memory := memory.with_senses(senses[key])) != chunk.memory:
            changed[key] = memory
    await save_memories(act.tx, holder_id, changed)


def _by_chunk(values: Mapping[Hex, T]) -> dict[ChunkKey, dict[int, T]]:
    chunks: dict[ChunkKey, dict[int, T]] = defaultdict(dict)
    for hex, value in values.items():
        chunks[chunk_of(hex)][cell_of(hex)] = value
    return chunks


async def learn(act: Act, holder_id: str, lesson: Lesson, kind: MergeKind, title: str) -> None:
    await rewrite(act, holder_id, lesson.patch, lesson.records)
    await log_merge(act, holder_id, kind, (title,), lesson.decisions)


async def log_merge(
    act: Act, holder_id: str, kind: MergeKind, titles: tuple[str, ...], decisions: tuple[Decision, ...]
) -> None:
    entry = MergeEntry(
        id=new_id(Kind.MERGE),
        holder_id=holder_id,
        kind=kind,
        titles=titles,
        merged_at=act.now,
        decisions=decisions,
    )
    await merge_log.add(act.tx, entry)
