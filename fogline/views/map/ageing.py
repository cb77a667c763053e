"""What time and events have made of one chunk's records, worked out once for each distinct quality."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.map import drift
from fogline.rules.map.columns import Column, Mask, cells_in, column_of
from fogline.rules.map.drift import RecordQuality
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import EXPLORED, STALE, KnowledgeState
from fogline.rules.world.events import FOREVER, QUIET, HexHistory
from fogline.views.context import ReadContext
from fogline.views.world.cache import ChunkEvents

T = TypeVar("T")

_STATES = tuple(KnowledgeState)
# By a stored state, plus 8 if its record has gone stale.
_AS_READ = bytes(STALE if each >= 8 + EXPLORED else each % 8 for each in range(16)).ljust(256)


class Ageing:
    def __init__(self, ctx: ReadContext, memory: ChunkMemory, events: ChunkEvents) -> None:
        self._memory, self._events = memory, events
        self._now, self._stale_below = ctx.now, ctx.rules.drift.stale_below

    @cached_property
    def freshness(self) -> Column[tuple[RecordQuality | None, int]]:
        """Each cell's quality, with its freshness."""
        now, qualities = self._now, self._memory.columns.quality
        by_time = [drift.freshness(it, QUIET, now) if it else 0 for it in qualities.palette]
        # Events only take freshness away, so they do not matter where time has left none.
        return self._with_events(by_time, by_time, lambda it, history: drift.freshness(it, history, now))

    @cached_property
    def stale_at(self) -> Column[tuple[RecordQuality | None, int | None]]:
        """Each cell's quality, with the time at which it goes or went stale."""
        points, qualities = self._stale_below, self._memory.columns.quality.palette
        by_time = [it and drift.falls_below(it, QUIET, points) for it in qualities]
        return self._with_events(
            by_time, qualities, lambda it, history: drift.falls_below(it, history, points)
        )

    @cached_property
    def states(self) -> Column[KnowledgeState]:
        """Each cell's state as it reads now. Its palette has every state, so an index is the state."""
        stored = self._memory.columns.state
        states = stored.as_bytes(stored.palette)
        if max(stored.palette) >= EXPLORED:
            below = self._stale_below
            stale = self.freshness.as_bytes(
                [8 if it and left < below else 0 for it, left in self.freshness.palette]
            )
            states = (
                (int.from_bytes(states) | int.from_bytes(stale)).to_bytes(CHUNK_CELLS).translate(_AS_READ)
            )
        return Column(_STATES, states)

    def in_states(self, *states: KnowledgeState) -> Mask:
        return self.states.where(states.__contains__)

    def _with_events(
        self,
        by_time: Sequence[T],
        may_change: Sequence[object],
        work: Callable[[RecordQuality, HexHistory], T],
    ) -> Column[tuple[RecordQuality | None, T]]:
        """`by_time` has a result for each quality. Where events have reached a cell, `work` gives its own."""
        qualities = self._memory.columns.quality
        quiet = Column(tuple(zip(qualities.palette, by_time, strict=True)), qualities.indexes)
        if not self._events.events:
            return quiet
        since = [
            it.last_event if it and may else FOREVER
            for it, may in zip(qualities.palette, may_change, strict=True)
        ]
        if not self._events.has_any_after(min(since)):
            return quiet
        histories = self._events.histories_after(min(since))
        reached = qualities.as_bytes(map(self._events.has_any_after, since))
        results = list(qualities.spread(list(enumerate(by_time))))
        done: dict[tuple[int, HexHistory], tuple[int, T]] = {}
        for cell in cells_in(reached):
            index, history = results[cell][0], histories[cell]
            if history.events and (quality := qualities.palette[index]):
                if (index, history) not in done:
                    done[index, history] = index, work(quality, history)
                results[cell] = done[index, history]
        distinct = column_of(results)
        return Column(
            tuple((qualities.palette[index], it) for index, it in distinct.palette), distinct.indexes
        )
