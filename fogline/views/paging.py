"""Pages of lists that are worked out from a map, not read from a table."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import TypeVar

from fogline.storage.repository import Page, Slice

T = TypeVar("T")


def page_of(items: Iterable[T], key: Callable[[T], tuple[int, ...]], width: int, slice: Slice) -> Page[T]:
    """In order of `key`, which gives `width` numbers and tells every two items apart."""
    position = slice.position([int] * width)
    ordered = sorted(items, key=key)
    start = bisect_right(ordered, position, key=key) if position else 0
    shown = ordered[start : start + slice.first]

    async def count() -> int:
        return len(ordered)

    return Page(shown, [key(item) for item in shown], start + len(shown) < len(ordered), start > 0, count)
