"""Writing to a map."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from fogline.commands.game import Act
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of, hex_in
from fogline.rules.memory import ChunkMemory
from fogline.rules.merging import Decision, MergeEntry, MergeKind
from fogline.rules.records import Record
from fogline.storage.ids import Kind, new_id
from fogline.storage.maps import merge_log, save_memories
from fogline.views.lessons import Lesson
from fogline.views.maps import KnownMap, Patch


async def rewrite(act: Act, holder_id: str, patch: Patch, records: Mapping[Hex, Record]) -> None:
    """Puts records on a map. `patch` holds their chunks, as loaded in this transaction."""
    changed: dict[ChunkKey, list[Record | None]] = {}
    for hex, record in records.items():
        key, cell = chunk_of(hex), cell_of(hex)
        if record != patch[key].memory.records[cell]:
            if key not in changed:
                changed[key] = list(patch[key].memory.records)
            changed[key][cell] = record
    await save_memories(
        act.tx,
        holder_id,
        {key: ChunkMemory.of(cells, patch[key].memory.leads) for key, cells in changed.items()},
    )


async def clear_leads(act: Act, character_id: str, hexes: Collection[Hex]) -> None:
    cleared = {}
    for key, chunk in (await KnownMap(act, character_id).around(hexes)).items():
        kept = tuple(cell for cell in chunk.memory.leads if hex_in(key, cell) not in hexes)
        if kept != chunk.memory.leads:
            cleared[key] = replace(chunk.memory, leads=kept)
    await save_memories(act.tx, character_id, cleared)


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
