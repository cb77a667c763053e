"""Writing to a map."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from fogline.commands.game import Act
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.merging import Decision, MergeEntry, MergeKind
from fogline.rules.map.records import Record
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import merge_log, save_memories
from fogline.views.map.maps import KnownMap, Patch
from fogline.views.map.merges import Lesson

T = TypeVar("T")


async def rewrite(act: Act, holder_id: str, patch: Patch, records: Mapping[Hex, Record | None]) -> None:
    """Puts records on a map, or with None takes them off. `patch` holds their chunks, as loaded just now."""
    cells = by_chunk(records)
    await amend(act, holder_id, patch, lambda key, memory: memory.holding(cells[key]))


async def clear_leads(act: Act, character_id: str, hexes: Collection[Hex]) -> None:
    cells = by_chunk(dict.fromkeys(hexes))

    def cleared(key: ChunkKey, memory: ChunkMemory) -> ChunkMemory:
        return memory.with_leads([lead for lead in memory.leads if lead.cell not in cells[key]])

    await amend(act, character_id, await KnownMap(act, character_id).around(hexes), cleared)


async def amend(
    act: Act, holder_id: str, patch: Patch, change: Callable[[ChunkKey, ChunkMemory], ChunkMemory]
) -> None:
    """Saves those chunks of the patch that `change` makes different."""
    changed = {key: new for key, old in patch.items() if (new := change(key, old.memory)) != old.memory}
    await save_memories(act.tx, holder_id, changed)


def by_chunk(values: Mapping[Hex, T]) -> dict[ChunkKey, dict[int, T]]:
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
