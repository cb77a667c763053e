"""Writing to a map."""

from collections.abc import Callable, Collection, Mapping

from fogline.commands.game import CommandContext
from fogline.rules.hexes import ChunkKey, Hex, by_chunk
from fogline.rules.map import undeclared
from fogline.rules.map.memory import NOTHING, ChunkMemory
from fogline.rules.map.merging import Decision, MergeEntry, MergeKind
from fogline.rules.map.records import Record
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import merge_log, save_memories
from fogline.views.map.maps import KnownMap, LoadedChunks
from fogline.views.map.merges import MergeResult


async def rewrite(
    ctx: CommandContext, holder_id: str, loaded: LoadedChunks, records: Mapping[Hex, Record | None]
) -> None:
    """Writes records on a map.

    A record of None erases its hex. `loaded` must hold their chunks, freshly read.
    """
    cells = by_chunk(records)
    await amend(ctx, holder_id, loaded, lambda key, memory: memory.holding(cells[key]))


async def write_new(ctx: CommandContext, holder_id: str, records: Mapping[Hex, Record]) -> None:
    """Writes the first records of a new map."""
    memories = {key: NOTHING.holding(cells) for key, cells in by_chunk(records).items()}
    await save_memories(ctx.tx, holder_id, memories)


async def clear_leads(ctx: CommandContext, character_id: str, hexes: Collection[Hex]) -> None:
    cells = by_chunk(dict.fromkeys(hexes))

    def cleared(key: ChunkKey, memory: ChunkMemory) -> ChunkMemory:
        return memory.with_leads([lead for lead in memory.leads if lead.cell not in cells[key]])

    await amend(ctx, character_id, await KnownMap(ctx, character_id).around(hexes), cleared)


async def amend(
    ctx: CommandContext,
    holder_id: str,
    loaded: LoadedChunks,
    change: Callable[[ChunkKey, ChunkMemory], ChunkMemory],
) -> None:
    """Applies `change` to each loaded chunk, and saves the chunks that differ as a result."""
    await save_memories(ctx.tx, holder_id, amended(ctx, loaded, change))


def amended(
    ctx: CommandContext, loaded: LoadedChunks, change: Callable[[ChunkKey, ChunkMemory], ChunkMemory]
) -> dict[ChunkKey, ChunkMemory]:
    """The chunks that `change` alters, ready to be saved."""
    return {
        key: new if old.stored is old.memory else undeclared.restored(new, old.stored, ctx.rules.fields)
        for key, old in loaded.items()
        if (new := change(key, old.memory)) != old.memory
    }


async def learn(
    ctx: CommandContext, holder_id: str, merged: MergeResult, kind: MergeKind, title: str
) -> None:
    """Writes a merge's result on a map, and logs the merge."""
    await rewrite(ctx, holder_id, merged.loaded, merged.records)
    await log_merge(ctx, holder_id, kind, (title,), merged.decisions)


async def log_merge(
    ctx: CommandContext,
    holder_id: str,
    kind: MergeKind,
    titles: tuple[str, ...],
    decisions: tuple[Decision, ...],
) -> None:
    entry = MergeEntry(
        id=new_id(Kind.MERGE),
        holder_id=holder_id,
        kind=kind,
        titles=titles,
        merged_at=ctx.now,
        decisions=decisions,
    )
    await merge_log.add(ctx.tx, entry)
