"""A chunk's tiles as a table, from which the executor answers each distinct value of a field only once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from operator import attrgetter
from typing import Any, cast

from msgspec.structs import astuple

from fogline.gates.tables import Part, Table
from fogline.rules.hexes import CHUNK_CELLS, Hex, cell_of, hex_in
from fogline.rules.map.columns import EVERY_CELL, NO_CELL, Column, Mask, cells_in, column_of, mask_of
from fogline.rules.map.records import BLANK, UNKNOWN, Content, Ground, Record, Survey
from fogline.views.map.tiles import KnownChunk, KnownTile, coordinates

Items = Callable[[Iterable[int]], list[KnownTile]]


class TileTable(Table[KnownTile]):
    """Its parts are a `Record`'s columns, a layer's `extra` as `ground.extra`, and those in `_part`.

    The tile that stands for a value has nothing else, so a field that names the wrong part finds nothing.
    """

    def __init__(self, chunk: KnownChunk, cells: Mask) -> None:
        self._chunk, self._cells = chunk, cells

    def __len__(self) -> int:
        return self._cells.count(1)

    def __iter__(self) -> Iterator[KnownTile]:
        return iter(self._chunk.tiles_in(self._cells))

    def part(self, name: str) -> Part[KnownTile]:
        indexes, items = self._part(name)
        indexes = indexes or NO_CELL
        if self._cells != EVERY_CELL:
            indexes = type(indexes)(compress(indexes, self._cells))  # type: ignore[call-arg]
        elif name in ("q", "r"):
            return Part(indexes, items, getattr(hex_in(self._chunk.key, 0), name))
        return Part(indexes, items)

    def _part(self, name: str) -> tuple[Sequence[int], Items]:
        chunk = self._chunk
        columns = chunk.memory.columns
        match name:
            case "":
                return NO_CELL, lambda wanted: [KnownTile(chunk, 0, 0, UNKNOWN, BLANK, 0) for _ in wanted]
            case "q":
                qs, indexes = coordinates(chunk.key)[0]
                return indexes, lambda wanted: [
                    KnownTile(chunk, qs[it], 0, UNKNOWN, BLANK, 0) for it in wanted
                ]
            case "r":
                rs, indexes = coordinates(chunk.key)[1]
                return indexes, lambda wanted: [
                    KnownTile(chunk, 0, rs[it], UNKNOWN, BLANK, 0) for it in wanted
                ]
            case "place":
                q, r = (each.values() for each in coordinates(chunk.key))
                return _OWN_CELL, lambda wanted: [
                    KnownTile(chunk, q[it], r[it], UNKNOWN, BLANK, 0) for it in wanted
                ]
            case "state":
                states, indexes = chunk.ageing.states
                return indexes, lambda wanted: [KnownTile(chunk, 0, 0, states[it], BLANK, 0) for it in wanted]
            case "freshness":
                aged, indexes = chunk.ageing.freshness
                return indexes, lambda wanted: [
                    KnownTile(chunk, 0, 0, UNKNOWN, Record(UNKNOWN, quality=aged[it][0]), aged[it][1])
                    for it in wanted
                ]
            case "stale_at":
                return self._first_with(chunk.ageing.stale_at)
            case "site":
                return self._first_with(_sparse(chunk.memory.sites(chunk.reading.depth)))
            case "site_presence":
                has_site = mask_of(chunk.memory.sites(chunk.reading.depth))
                return self._first_with(
                    column_of(zip(has_site, columns.state.values(), columns.scale.values(), strict=True))
                )
            case "dispute":
                disputed = cells_in(columns.disputed.where(bool))
                return self._first_with(
                    _sparse({it: chunk.memory.record(it).open_dispute for it in disputed})
                )
            case "warnings":
                warned = {
                    cell_of(Hex(*hex)): tuple(map(id, events)) for hex, events in chunk.warnings.items()
                }
                return self._first_with(_sparse(warned))
        name, _, extra = name.partition(".")
        column, record_with = getattr(chunk.memory.columns, name), _RECORD_WITH[name]
        # A layer's `extra` and the rest of it vary apart, so each has far fewer values than the two together.
        if chunk.reading.ctx.rules.fields.keys.get(name):
            column = column.alike(
                [it and (it.extra if extra else _OWN_VALUES[name](it)) for it in column.palette]
            )
        values, indexes = column
        return indexes, lambda wanted: [
            KnownTile(chunk, 0, 0, UNKNOWN, record_with(values[it]), 0) for it in wanted
        ]

    def _first_with(self, column: Column[Any]) -> tuple[Sequence[int], Items]:
        """For a value that is worked out from several columns: the first real tile that has it."""
        indexes = column.indexes or NO_CELL
        return indexes, lambda wanted: [self._chunk.tile(indexes.index(each)) for each in wanted]


_OWN_CELL = tuple(range(CHUNK_CELLS))
# For each column, a function from its value to a record that is otherwise blank.
_RECORD_WITH = {
    name: partial(cast(Any, Record), *astuple(BLANK)[:index])
    for index, name in enumerate(Record.__struct_fields__)
}
_OWN_VALUES = {
    name: attrgetter(*(each for each in layer.__struct_fields__ if each != "extra"))
    for name, layer in (("ground", Ground), ("survey", Survey), ("content", Content))
}


def _sparse(by_cell: dict[int, Any]) -> Column[Any]:
    return column_of(map(by_cell.get, _OWN_CELL)) if by_cell else Column((None,))
