"""Writing to a map."""

from collections.abc import Mapping

from fogline.commands.game import Act
from fogline.rules.hexes import ChunkKey, Hex, cell_of, chunk_of
from fogline.rules.memory import ChunkMemory
from fogline.rules.records import Record
from fogline.storage.maps import save_memories
from fogline.views.maps import Patch


async def rewrite(act: Act, holder_id: str, patch: Patch, records: Mapping[Hex, Record]) -> None:
    """Puts records on a map. `patch` holds their chunks, as loaded in this transaction."""
    changed: dict[ChunkKey, list[Record | None]] = {}
    for hex, record in records.items():
        key, cell = chunk_of(hex), cell_of(hex)
        if record != patch[key].memory.records[cell]:
            if key not in changed:
                changed[key] = list(patch[key].memory.records)
            changed[key][cell] = record
    await save_memories(act.tx, holder_id, {key: ChunkMemory.of(cells) for key, cells in changed.items()})
