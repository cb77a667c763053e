"""A chunk's records, stored by column: each distinct value once, and for each cell which one it has.

Four hundred hexes hold only a few dozen distinct values in each layer. So whatever depends on one layer alone
can be worked out for each distinct value, and not for each hex.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import compress
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.map.drift import RecordQuality
from fogline.rules.map.records import (
    BLANK,
    ChartScale,
    Content,
    Dispute,
    Ground,
    KnowledgeState,
    Record,
    Survey,
)
from fogline.rules.world.land import BiomeHint

T = TypeVar("T")
U = TypeVar("U")

Mask = bytes  # by cell: 1 for each that is in, and 0 for the rest
EVERY_CELL, NO_CELL = b"\1" * CHUNK_CELLS, bytes(CHUNK_CELLS)
_CELLS = range(CHUNK_CELLS)
_BYTES = bytes(range(256))


def both(a: Mask, b: Mask) -> Mask:
    return (int.from_bytes(a) & int.from_bytes(b)).to_bytes(CHUNK_CELLS)


def either(a: Mask, b: Mask) -> Mask:
    return (int.from_bytes(a) | int.from_bytes(b)).to_bytes(CHUNK_CELLS)


def cells_in(mask: Mask) -> Iterable[int]:
    return compress(_CELLS, mask) if 1 in mask else ()


def mask_of(cells: Iterable[int]) -> Mask:
    mask = bytearray(CHUNK_CELLS)
    for cell in cells:
        mask[cell] = 1
    return bytes(mask)


class Column(NamedTuple, Generic[T]):
    palette: tuple[T, ...]  # a stored one never has a value that no cell uses, since a map must really forget
    # By cell. Empty if the palette has one value, and bytes unless it has more than 255.
    indexes: bytes | tuple[int, ...] = b""

    def at(self, cell: int) -> T:
        return self.palette[self.indexes[cell] if self.indexes else 0]

    def spread(self, results: Sequence[U]) -> Sequence[U]:
        """By cell, given one result for each value of the palette."""
        return itemgetter(*self.indexes)(results) if self.indexes else [results[0]] * CHUNK_CELLS

    def values(self) -> Sequence[T]:
        return self.spread(self.palette)

    def each(self, work: Callable[[T], U]) -> Sequence[U]:
        """By cell, the result of `work`, which is called once for each distinct value."""
        return self.spread([work(value) for value in self.palette])

    def as_bytes(self, results: Iterable[int]) -> bytes:
        """As `spread`, and much quicker, for results from 0 to 255."""
        table = bytes(results)
        if type(self.indexes) is bytes:
            return (self.indexes or NO_CELL).translate(table.ljust(256))
        return bytes(self.spread(table))

    def where(self, test: Callable[[T], object]) -> Mask:
        return self.as_bytes([bool(test(value)) for value in self.palette])

    def cells_where(self, test: Callable[[T], object]) -> Iterable[int]:
        return cells_in(self.where(test))

    def mapped(self, change: Callable[[T], T]) -> "Column[T]":
        changed = tuple(map(change, self.palette))
        return self if changed == self.palette else column_of(self.spread(changed))

    def alike(self, keys: Iterable[Hashable]) -> "Column[T]":
        """Given a key for each value of the palette, lets one value stand for all that have its key."""
        numbers: dict[Hashable, int] = {}
        new = [numbers.setdefault(key, len(numbers)) for key in keys]
        if len(numbers) == len(new) or len(numbers) > 255:
            return self
        return Column(tuple(dict(zip(new, self.palette, strict=True)).values()), self.as_bytes(new))

    def at_each(self, cells: Collection[int]) -> Iterable[T]:
        if not self.indexes:
            return self.palette * len(cells)
        return map(self.palette.__getitem__, map(self.indexes.__getitem__, cells))

    def holding(self, cells: Collection[int], values: tuple[T, ...]) -> "Column[T]":
        """With these values in these cells. It is the very same column if nothing changes."""
        palette, indexes = self.palette, self.indexes or NO_CELL
        if tuple(self.at_each(cells)) == values:
            return self
        numbers = dict(zip(palette, range(len(palette)), strict=True))
        new = [numbers.setdefault(value, len(numbers)) for value in values]
        changed = bytearray(indexes) if len(numbers) <= 255 else list(indexes)
        for cell, number in zip(cells, new, strict=True):
            changed[cell] = number
        if isinstance(changed, list):
            return column_of(map(list(numbers).__getitem__, changed))
        return _without_unused(tuple(numbers), bytes(changed))


def _without_unused(palette: tuple[T, ...], indexes: bytes) -> Column[T]:
    every = _BYTES[: len(palette)]
    if unused := every.translate(None, indexes):
        used = every.translate(None, unused)
        palette = tuple(map(palette.__getitem__, used))
        indexes = indexes.translate(bytes.maketrans(used, _BYTES[: len(used)]))
    return Column(palette, indexes if len(palette) > 1 else b"")


def column_of(values: Iterable[T]) -> Column[T]:
    numbers: dict[T, int] = {}
    return _column(numbers, [numbers.setdefault(value, len(numbers)) for value in values])


def _column(palette: Collection[T], indexes: list[int]) -> Column[T]:
    if len(palette) == 1:
        return Column(tuple(palette))
    return Column(tuple(palette), bytes(indexes) if len(palette) <= 255 else tuple(indexes))


class Columns(NamedTuple):
    """A column for each field of `Record`, in its order. This is the stored format: only append."""

    state: Column[KnowledgeState] = Column((BLANK.state,))
    biome_hint: Column[BiomeHint | None] = Column((None,))
    first_hand: Column[bool] = Column((False,))
    ground: Column[Ground | None] = Column((None,))
    seen_at: Column[int] = Column((0,))
    survey: Column[Survey | None] = Column((None,))
    surveyed_at: Column[int] = Column((0,))
    content: Column[Content | None] = Column((None,))
    quality: Column[RecordQuality | None] = Column((None,))
    disputed: Column[bool] = Column((False,))
    route_hint: Column[bool] = Column((False,))
    imported: Column[bool] = Column((False,))
    own: Column[Record | None] = Column((None,))
    source_id: Column[str | None] = Column((None,))
    scale: Column[ChartScale] = Column((BLANK.scale,))
    dispute: Column[Dispute | None] = Column((None,))


def record_at(columns: Columns, cell: int) -> Record:
    values: list[Any] = [palette[indexes[cell] if indexes else 0] for palette, indexes in columns]
    return Record(*values)
