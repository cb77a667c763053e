"""The values of fields that the game no longer declares. They stay stored, and nothing may depend on them.

So they are taken out as a chunk is loaded, and put back as it is saved.
"""

from functools import partial
from typing import Any

from msgspec.structs import replace

from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import Dispute, Record
from fogline.rules.world.tile_fields import TileFields


def hidden(stored: ChunkMemory, fields: TileFields) -> ChunkMemory:
    """The chunk without them. It is the very same object if it has none, as is usual."""
    columns, changes = stored.columns, {}
    for layer, keys in fields.keys.items():
        column = getattr(columns, layer)
        if not keys.issuperset([key for it in column.palette if it and it.extra for key, _ in it.extra]):
            changes[layer] = column.mapped(partial(_layer, keys))
    for name, without in ("own", _record), ("dispute", _dispute):
        column = getattr(columns, name)
        if any(column.palette) and (shown := column.mapped(partial(without, fields))) is not column:
            changes[name] = shown
    return replace(stored, columns=columns._replace(**changes)) if changes else stored


def restored(changed: ChunkMemory, stored: ChunkMemory, fields: TileFields) -> ChunkMemory:
    """A changed chunk, with what was hidden put back in every layer that no new look has replaced."""
    pairs = enumerate(zip(changed.records, stored.records, strict=True))
    return changed.holding({cell: _restored(new, old, fields) for cell, (new, old) in pairs})


def _restored(new: Record, old: Record, fields: TileFields) -> Record:
    if new == _record(fields, old):
        return old
    kept: dict[str, Any] = {
        layer: getattr(old, layer)
        for layer, then in old.dates.items()
        if then == new.dates[layer] and getattr(new, layer) == _layer(fields.keys[layer], getattr(old, layer))
    }
    return replace(new, **kept, own=new.own and _restored(new.own, old.in_person, fields))


def _record(fields: TileFields, record: Record | None) -> Record | None:
    if record is None:
        return None
    layers = {name: _layer(keys, getattr(record, name)) for name, keys in fields.keys.items()}
    return replace(
        record, **layers, own=_record(fields, record.own), dispute=_dispute(fields, record.dispute)
    )


def _layer(keys: frozenset[str], layer: Any) -> Any:
    if layer is None or not layer.extra:
        return layer
    return replace(layer, extra=tuple(each for each in layer.extra if each[0] in keys))


def _dispute(fields: TileFields, dispute: Dispute | None) -> Dispute | None:
    if dispute is None or not dispute.fields:
        return dispute
    known = {"site", *(each.shown_as for each in fields)}
    return replace(dispute, fields=tuple(name for name in dispute.fields if name in known))
