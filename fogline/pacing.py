"""Sharing one event loop: long work runs in slices of a few milliseconds, and is counted as it goes.

Work is counted in points, the unit of an operation's cost. Reading a chunk of the map takes about a hundred.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from time import perf_counter, thread_time
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

SLICE_SECONDS = 0.002
_RESUMED_AT_ONCE = 32
MOST_KEPT_BYTES = 96 * 2**20


class MemoryLimitExceeded(Exception):
    """An operation holds more than `MOST_KEPT_BYTES` of long values in memory."""


class FairQueue:
    """Where paused work waits for its next slice. Owners take turns, however much each has waiting."""

    def __init__(self) -> None:
        self._front = asyncio.Lock()
        self._owners: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def wait(self, owner: str) -> None:
        async with self._owners.setdefault(owner, asyncio.Lock()), self._front:
            await asyncio.sleep(0)


class Meter:
    """Counts and paces the work of one operation, across all its tasks."""

    def __init__(self, queue: FairQueue | None = None, owner: str = "") -> None:
        self.charged = 0.0  # the part that the requester pays for
        self.points = 0.0
        self._kept = 0
        self._queue, self._owner = queue or FairQueue(), owner
        self._slice_began: float | None = None  # a slice ends at the event loop's next iteration
        self._cpu_before: float | None = None
        self._paused: list[asyncio.Future[None]] = []
        self._resuming: asyncio.Task[None] | None = None

    def count(self, points: float) -> None:
        self.points += points
        if self._slice_began is None:
            self._slice_began, self._cpu_before = perf_counter(), None
            asyncio.get_running_loop().call_soon(self._end_slice)

    def charge(self, points: float) -> None:
        """Counts work that the requester pays for.

        The requester sees the total in their rate limit, so `points` must depend only on what they may read.
        """
        self.charged += points
        self.count(points)

    def keep(self, size: int) -> None:
        """Counts the bytes of long values that stay loaded until the operation ends."""
        self._kept += size
        if self.is_overloaded:
            raise MemoryLimitExceeded

    @property
    def is_overloaded(self) -> bool:
        return self._kept > MOST_KEPT_BYTES

    @property
    def slice_is_over(self) -> bool:
        return self._slice_began is not None and perf_counter() - self._slice_began > SLICE_SECONDS

    @property
    def slice_cpu(self) -> float:
        """CPU seconds used since this slice was first asked about. Other load does not affect it.

        It takes a system call to read, which a short operation is so spared.
        """
        if self._cpu_before is None:
            self._cpu_before = thread_time()
        return thread_time() - self._cpu_before

    async def give_way(self) -> None:
        """Returns at once while the slice lasts, and otherwise when it is this operation's turn again."""
        while self.slice_is_over:
            self._paused.append(paused := asyncio.get_running_loop().create_future())
            if self._resuming is None or self._resuming.done():
                self._resuming = asyncio.create_task(self._resume())
            await paused

    def _end_slice(self) -> None:
        self._slice_began = None

    async def _resume(self) -> None:
        while self._paused:
            await (asyncio.sleep(0) if _is_urgent.get() else self._queue.wait(self._owner))
            # Resume the newest tasks first: they are the most deeply nested, and finishing them frees memory.
            for paused in reversed(self._paused[-_RESUMED_AT_ONCE:]):
                if not paused.done():
                    paused.set_result(None)
            del self._paused[-_RESUMED_AT_ONCE:]


_current: ContextVar[Meter] = ContextVar("meter")
_is_urgent = ContextVar("is_urgent", default=False)


@contextmanager
def metered(meter: Meter) -> Iterator[None]:
    """Counts on `meter` all work done in this block, and in the tasks that the block starts."""
    token = _current.set(meter)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def urgent() -> Iterator[None]:
    """Marks work that others are waiting on. It still pauses, but skips its owner's queue."""
    token = _is_urgent.set(True)
    try:
        yield
    finally:
        _is_urgent.reset(token)


def current() -> Meter:
    """The running operation's meter. Outside an operation, each task has a meter of its own."""
    meter = _current.get(None)
    if meter is None:
        _current.set(meter := Meter())
    return meter


async def step(points: float = 0) -> None:
    """Call before each part of a long job. It lets other requests run if this one has had its slice."""
    meter = current()
    await meter.give_way()
    meter.count(points)


async def in_steps(items: Iterable[T], at_once: int = 1) -> AsyncIterator[list[T]]:
    """Yields the items in batches of `at_once`, with a `step` before each batch."""
    rest = iter(items)
    while some := list(islice(rest, at_once)):
        await step()
        yield some


async def paid_step(points: float) -> None:
    """A `step` that counts against the requester's rate. See `Meter.charge`."""
    meter = current()
    await meter.give_way()
    meter.charge(points)
