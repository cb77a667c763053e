"""Pages of lists that are worked out from a map, not read from a table."""

from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from operator import itemgetter
from typing import TypeVar

from fogline.storage.repository import Page, Slice

T = TypeVar("T")


def page_of(items: Iterable[T], key: Callable[[T], tuple[int, ...]], width: int, slice: Slice) -> Page[T]:
    """In order of `key`, which gives `width` numbers and tells every two items apart."""
    position = slice.position([int] * width)
    total = earlier = 0

    def ahead() -> Iterator[tuple[tuple[int, ...], T]]:
        nonlocal total, earlier
        for item in items:
            total += 1
            place = key(item)
            if position and place <= position:
                earlier += 1
            else:
                yield place, item

    # Only the best so far are held, and with them their chunks.
    best = nsmallest(slice.first + 1, ahead(), key=itemgetter(0))
    shown = best[: slice.first]

    async def count() -> int:
        return total

    return Page(
        [item for _, item in shown], [place for place, _ in shown], len(best) > len(shown), earlier > 0, count
    )
