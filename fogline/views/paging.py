"""Pages of lists that are worked out from a map, not read from a table."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import chain
from operator import itemgetter
from typing import Generic, TypeVar

from fogline import pacing
from fogline.storage.db.repository import Page, PageRequest

T = TypeVar("T")

SortKey = tuple[int, ...]
Batch = tuple[SortKey, Iterable[T]]  # a lower bound on the items' sort keys, and the items


class _PageBuilder(Generic[T]):
    """Keeps only the items that may still make the page, since each item may keep a chunk in memory."""

    def __init__(self, key: Callable[[T], SortKey], width: int, page_request: PageRequest) -> None:
        self._key, self._first, self._position = key, page_request.first, page_request.position([int] * width)
        self._end, self._from_end = page_request.end([int] * width), page_request.from_end
        self._best: list[tuple[SortKey, T]] = []  # from the end that the page is taken from
        self.seen = self._earlier = self._later = 0

    def offer(self, items: Iterable[T]) -> None:
        placed = [(self._key(item), item) for item in items]
        ahead = [each for each in placed if not self._position or each[0] > self._position]
        self.seen += len(placed)
        self._earlier += len(placed) - len(ahead)
        if end := self._end:
            self._later += sum(each[0] >= end for each in ahead)
            ahead = [each for each in ahead if each[0] < end]
        if len(self._best) > self._first and not self._from_end:
            ahead = [each for each in ahead if each[0] < self._best[-1][0]]
        if ahead:
            self._best = sorted(self._best + ahead, key=itemgetter(0), reverse=self._from_end)[
                : self._first + 1
            ]

    def ends_before(self, sort_key: SortKey) -> bool:
        return not self._from_end and len(self._best) > self._first and self._best[-1][0] < sort_key

    def page(self, count: Callable[[], Awaitable[int]]) -> Page[T]:
        from_end, has_more = self._from_end, len(self._best) > self._first
        shown = self._best[: self._first][:: -1 if from_end else 1]
        return Page(
            [item for _, item in shown],
            [sort_key for sort_key, _ in shown],
            self._later > 0 or (has_more and not from_end),
            self._earlier > 0 or (has_more and from_end),
            count,
        )


def page_of(
    items: Iterable[T], key: Callable[[T], SortKey], width: int, page_request: PageRequest
) -> Page[T]:
    """One page of the items, in order of `key`, which must give a unique tuple of `width` integers."""
    best = _PageBuilder(key, width, page_request)
    best.offer(items)

    async def count() -> int:
        return best.seen

    return best.page(count)


async def page_of_batches(
    batches: Iterable[Batch[T]], key: Callable[[T], SortKey], width: int, page_request: PageRequest
) -> Page[T]:
    """Like `page_of`, for batches in order of their lower bounds.

    Batches beyond the page are read only if the total count is asked for.
    """
    best, unread = _PageBuilder(key, width, page_request), iter(batches)
    for least, items in unread:
        if best.ends_before(least):
            unread = chain([(least, items)], unread)
            break
        best.offer(items)
        await pacing.step()
    counting = asyncio.Lock()  # aliased fields may ask for the count concurrently

    async def count() -> int:
        async with counting:
            for _, items in unread:
                best.seen += sum(1 for _ in items)
                await pacing.step()
        return best.seen

    return best.page(count)
