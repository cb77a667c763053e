"""graphql-core's executor, made to share the event loop and to keep within bounds.

An ordinary operation runs just as it would there. A long one pauses between fields and between items.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import orjson
from graphql import GraphQLObjectType, GraphQLSchema, is_non_null_type

from fogline.gates.cost import VALUE, weight_of
from fogline.gates.enforcing import facts_of, schema_facts
from fogline.gates.executor.size import VALUE_BYTES, AnswerSize, AnswerTooLarge
from fogline.gates.graphql_internals import (
    BaseExecutor,
    FieldNodes,
    Path,
    Selection,
    field_of,
    first_node,
    gather_with_cancel,
)

# Points: what graphql-core takes for a plain field, and for one with a resolver.
FIELD, RESOLVER_CALL = 0.5, 3
# Until an operation has done this much, it pauses only if it must, since a pause can split a loader's batch.
LONG_POINTS, PATIENCE_SECONDS = 5000, 0.005
MOST_POINTS = 5_000_000
MOST_UNFINISHED = 1000  # fields of a long operation; past that, each list or object starts one at a time
HEAVY_AT_ONCE = 2
MOST_ERRORS = 1000

# Runs one field or item at each step, and gives its place in the results if it is yet to be awaited.
Steps = Iterator[str | int | None]


class TooMuchWork(Exception):
    pass


class Meter(Protocol):
    """Counts one operation's work, and pauses it. Fogline's is `fogline.pacing.Meter`."""

    points: float
    charged: float

    @property
    def is_overloaded(self) -> bool: ...
    @property
    def slice_is_over(self) -> bool: ...
    @property
    def slice_cpu(self) -> float: ...
    def count(self, points: float) -> None: ...
    def charge(self, points: float) -> None: ...
    async def give_way(self) -> None: ...


class _NoMeter:
    """Never pauses, so that the executor also runs without an event loop."""

    points = charged = slice_cpu = 0.0
    is_overloaded = slice_is_over = False

    def count(self, points: float) -> None: ...
    def charge(self, points: float) -> None: ...
    async def give_way(self) -> None: ...


class _Price(NamedTuple):
    points: float  # none for a plain field
    is_heavy: bool


@lru_cache(maxsize=4096)
def _price(schema: GraphQLSchema, kind: GraphQLObjectType, name: str) -> _Price:
    field = field_of(schema, kind, name)
    weight, facts = weight_of(field), facts_of(field)
    fixed = 0 if callable(weight.points) else weight.points
    runs_with_others = facts.is_async and kind is not schema.mutation_type
    is_heavy = runs_with_others and bool(weight.points or weight.each) and not weight.batched
    return _Price(fixed or (RESOLVER_CALL if facts.has_resolver else 0), is_heavy)


class PacedExecutor(BaseExecutor):
    """Without a `meter` it never pauses, and its answer is unbounded and made of plain values."""

    # What a requester pays for a plain field that graphql-core runs. Here that is all of them, which is the
    # server's choice and not theirs.
    plain_field_points = VALUE

    def __init__(self, *args: Any, meter: Meter | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.meter: Meter = meter or _NoMeter()
        self.size = AnswerSize(bounded=meter is not None)
        self._unfinished, self._points_before = 0, 0.0
        # One for each depth, so that a heavy field never waits for one that it lies within.
        self._heavy: defaultdict[int, asyncio.Semaphore] = defaultdict(_heavy_turns)
        self._kinds_of_error: set[type] = set()

    def follows(self, points: float, size: int) -> None:
        """Counts the work and the bytes of earlier operations against this one's limits."""
        self._points_before = points
        self.size.leave_room(size)

    @property
    def requester(self) -> Any:
        return schema_facts(self.schema).requester_of(self.context_value)

    def run_field(self, kind: GraphQLObjectType, source: Any, nodes: FieldNodes, path: Path) -> Any:
        price = _price(self.schema, kind, first_node(nodes).name.value)
        self.size.add(len(str(path.key)) + VALUE_BYTES)
        self.meter.charge(price.points or self.plain_field_points)
        if price.points and self._points_before + self.meter.charged > MOST_POINTS:
            raise TooMuchWork
        if price.is_heavy:
            self._unfinished += 1
            return self._in_turn(kind, source, nodes, path)
        result = self.stock_field(kind, source, nodes, path)
        if not self.is_awaitable(result):
            return result
        self._unfinished += 1
        return self._counted(result)

    async def _counted(self, result: Awaitable[Any]) -> Any:
        try:
            return await result
        finally:
            self._unfinished -= 1

    async def _in_turn(self, kind: GraphQLObjectType, source: Any, nodes: FieldNodes, path: Path) -> Any:
        """Hundreds at once would fill the database's pool, and hold all that they load at the same time."""
        try:
            async with self._heavy[len(path.as_list())]:
                self.size.add(0)  # which raises if the answer has grown too large meanwhile
                if self._must_pause():
                    await self.meter.give_way()
                result = self.stock_field(kind, source, nodes, path)
                return await result if self.is_awaitable(result) else result
        finally:
            self._unfinished -= 1

    def on_leaf(self, value: Any) -> None:
        if isinstance(value, str | dict | list) and self.size.is_bounded:
            self.size.add(len(orjson.dumps(value)))

    def reports(self, error: Exception, kind: Any, path: Path) -> bool:
        if isinstance(error, AnswerTooLarge | TooMuchWork) or self.meter.is_overloaded:
            raise error
        if (
            len(self.errors) >= MOST_ERRORS
            and type(error) in self._kinds_of_error
            and not is_non_null_type(kind)
        ):
            return False
        self._kinds_of_error.add(type(error))
        self.size.add(len(str(path.as_list())))
        return True

    def run_object(
        self, kind: GraphQLObjectType, source: Any, path: Path | None, selection: Selection
    ) -> Any:
        return self.fill_in({}, kind, source, path, selection)

    def fill_in(
        self,
        results: dict[str, Any],
        kind: GraphQLObjectType,
        source: Any,
        path: Path | None,
        selection: Selection,
    ) -> Any:
        """Adds the selected fields to `results`."""

        def steps() -> Steps:
            for key, nodes in selection.items():
                results[key] = result = self.run_field(kind, source, nodes, Path(path, key, kind.name))
                yield key if self.is_awaitable(result) else None

        return self._complete(results, steps(), is_root=path is None)

    def run_list(self, item_kind: Any, nodes: FieldNodes, info: Any, path: Path, items: Iterable[Any]) -> Any:
        results: list[Any] = []
        return self._complete(results, self.list_steps(results, item_kind, nodes, info, path, items))

    def list_steps(
        self,
        results: list[Any],
        kind: Any,
        nodes: FieldNodes,
        info: Any,
        path: Path,
        items: Any,
        first: int = 0,
    ) -> Steps:
        for index, item in enumerate(items, first):
            self.size.add(1)
            waits = self.stock_item(item, results, kind, nodes, info, path.add_key(index, None))
            yield len(results) - 1 if waits else None

    def _complete(self, results: Any, steps: Steps, is_root: bool = False) -> Any:
        begun: list[str | int] = []
        is_done = self._advance(results, steps, begun)
        if begun or not is_done:
            return self._finish(results, steps, begun, is_done, is_root)
        return self.size.finished(results) if self.size.is_large and not is_root else results

    async def _finish(
        self, results: Any, steps: Steps, begun: list[str | int], is_done: bool, is_root: bool
    ) -> Any:
        while True:
            # Before going on: the last may itself have paused, and may yet fail and end this one too.
            if len(begun) == 1:
                results[begun[0]] = await results[begun[0]]
            elif begun:
                values = await gather_with_cancel(*(results[place] for place in begun))
                for place, value in zip(begun, values, strict=True):
                    results[place] = value
            begun.clear()
            if is_done:
                return self.size.finished(results) if self.size.is_large and not is_root else results
            await self.meter.give_way()
            is_done = self._advance(results, steps, begun)

    def _advance(self, results: Any, steps: Steps, begun: list[str | int]) -> bool:
        """Takes steps until it must pause. True once there are none left."""
        if self._must_pause():
            return False
        self.meter.count(0)
        try:
            for place in steps:
                if place is not None:
                    begun.append(place)
                if self._must_pause() or (begun and self._unfinished > MOST_UNFINISHED and self._is_long()):
                    return False
        except Exception:
            if begun:
                self.abandon([results[place] for place in begun])
            raise
        return True

    def _must_pause(self) -> bool:
        meter = self.meter
        return meter.slice_is_over and (self._is_long() or meter.slice_cpu > PATIENCE_SECONDS)

    def _is_long(self) -> bool:
        return self.meter.points > LONG_POINTS


def _heavy_turns() -> asyncio.Semaphore:
    return asyncio.Semaphore(HEAVY_AT_ONCE)
