"""Pages of lists that are worked out from a map, not read from a table."""

from collections.abc import Callable, Iterable
from functools import cache
from heapq import nsmallest
from itertools import chain
from operator import itemgetter
from typing import TypeVar

from fogline.storage.repository import Page, Slice

T = TypeVar("T")

SortKey = tuple[int, ...]
Batch = tuple[SortKey, Iterable[T]]  # with a place that none of its items comes before


def page_of(items: Iterable[T], key: Callable[[T], SortKey], width: int, slice: Slice) -> Page[T]:
    """In order of `key`, which gives `width` numbers and tells every two items apart."""
    return page_of_batches([((), items)], key, width, slice)


def page_of_batches(
    batches: Iterable[Batch[T]], key: Callable[[T], SortKey], width: int, slice: Slice
) -> Page[T]:
    """The batches come in order of their places. Those beyond the page are read only to be counted."""
    position, wanted = slice.position([int] * width), slice.first + 1
    seen = earlier = 0

    def ahead(items: Iterable[T]) -> Iterable[tuple[SortKey, T]]:
        nonlocal seen, earlier
        for item in items:
            seen += 1
            place = key(item)
            if position and place <= position:
                earlier += 1
            else:
                yield place, item

    # Only the best so far are held, and with them their chunks.
    best: list[tuple[SortKey, T]] = []
    unread = iter(batches)
    for least, items in unread:
        if len(best) == wanted and best[-1][0] < least:
            unread = chain([(least, items)], unread)
            break
        best = nsmallest(wanted, chain(best, ahead(items)), key=itemgetter(0))
    shown = best[: slice.first]

    @cache
    def total() -> int:
        return seen + sum(1 for _, items in unread for _ in items)

    async def count() -> int:
        return total()

    return Page(
        [item for _, item in shown], [place for place, _ in shown], len(best) > len(shown), earlier > 0, count
    )
