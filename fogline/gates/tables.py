"""A list whose items are alike in parts, such as rows that are stored by column.

A resolver may return a `Table` for a list. If every selected field says which `part` it reads, the compiled
executor answers each distinct value of a part once, and not once for each item.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# The `part` of an object that is only another view of the same item. Its own fields name their parts.
SAME_ITEM = "*"
NO_PART = ""  # which every item has alike: `__typename` reads it


class Part(NamedTuple, Generic[T]):
    # For each item, a number that is the same wherever the part is. As bytes, which are quickest,
    # they must be below 255.
    indexes: Sequence[int]
    # For each of these numbers, an item that has that value of the part. The rest of the item is never read.
    items: Callable[[Iterable[int]], list[T]]
    # For a part that is no one's data, such as coordinates: tables that give the same key have the same part.
    key: Hashable = None


class Table(ABC, Generic[T]):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[T]:
        """The whole items, for a selection that cannot be answered by parts."""

    @abstractmethod
    def part(self, name: str) -> Part[T]:
        """The names are those that fields give as `part` and gates as `depends_on`, and `NO_PART`."""


class Band(NamedTuple, Generic[T]):
    """Tables that lie side by side, and are read across, a line at a time."""

    tables: Sequence[Table[T]]
    lines: Sequence[Sequence[int]]  # for each line, how many items each table has in it

    def items(self) -> list[T]:
        unread = [iter(table) for table in self.tables]
        return [
            item
            for line in self.lines
            for rest, count in zip(unread, line, strict=True)
            for item in islice(rest, count)
        ]


class Patchwork(Generic[T]):
    """One list that is cut from several tables. Each table is answered by parts, with pauses between."""

    def __init__(self, bands: Iterable[Band[T]]) -> None:
        self.bands = bands

    def __iter__(self) -> Iterator[T]:
        return (item for band in self.bands for item in band.items())
