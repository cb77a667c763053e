"""graphql-core's executor, made to share the event loop and to keep within bounds.

An ordinary operation runs just as it would there. A long one pauses between fields and between items.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import orjson
from graphql import GraphQLError, GraphQLObjectType, GraphQLSchema, Undefined, is_non_null_type
from graphql.execution.collect_fields import GroupedFieldSet
from graphql.pyutils import Path, gather_with_cancel
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from fogline.pacing import Meter, TooMuchKept
from fogline.schema.enforcing import declaration
from fogline.server.cost import VALUE, has_resolver, weight_of
from fogline.server.executor.answers import VALUE_BYTES, AnswerSize, AnswerTooLarge

# Points: what graphql-core takes for a plain field, and for one with a resolver.
FIELD, RESOLVER_CALL = 0.5, 3
# Until an operation has done this much, it pauses only if it must, since a pause can split a loader's batch.
LONG_POINTS, PATIENCE_SECONDS = 5000, 0.02
MOST_POINTS = 2_000_000
MOST_UNFINISHED = 1000  # fields of a long operation; past that, each list or object starts one at a time
HEAVY_AT_ONCE = 2
MOST_ERRORS = 1000

# Runs one field or item at each step, and gives its place in the results if it is yet to be awaited.
Steps = Iterator[str | int | None]


class TooMuchWork(Exception):
    pass


class _Price(NamedTuple):
    points: float  # none for a plain field
    is_heavy: bool


@cache
def _price(schema: GraphQLSchema, kind: GraphQLObjectType, name: str) -> _Price:
    field = schema.get_field(kind, name)
    assert field
    weight, declared = weight_of(field), declaration(field)
    fixed = 0 if callable(weight.points) else weight.points
    waits = bool(declared and declared.is_async) and kind is not schema.mutation_type
    is_heavy = waits and bool(weight.points or weight.each) and not weight.batched
    return _Price(fixed or (RESOLVER_CALL if has_resolver(field) else 0), is_heavy)


class PacedExecutor(StrawberryGraphQLCoreExecutionContext):
    # What a requester pays for a plain field that graphql-core runs. It is not their fault if all are.
    plain_field_points = VALUE

    def __init__(self, *args: Any, meter: Meter, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.meter, self.size = meter, AnswerSize()
        self._unfinished = 0
        # One for each depth, so that a heavy field never waits for one that it lies within.
        self._heavy: defaultdict[int, asyncio.Semaphore] = defaultdict(_heavy_turns)
        self._kinds_of_error: set[type] = set()

    def execute_field(self, kind: Any, source: Any, details: Any, path: Any, position: Any) -> Any:
        price = _price(self.schema, kind, details[0].node.name.value)
        self.size.add(len(path.key) + VALUE_BYTES)
        if price.points:
            self.meter.charge(price.points)
            if self.meter.charged > MOST_POINTS:
                raise TooMuchWork
        else:
            self.meter.charge(self.plain_field_points)
        if price.is_heavy:
            result: Any = self._in_turn(kind, source, details, path, position)
        else:
            result = super().execute_field(kind, source, details, path, position)
            if not self.is_awaitable(result):
                return result
        self._unfinished += 1
        return self._counted(result)

    async def _counted(self, result: Awaitable[Any]) -> Any:
        try:
            return await result
        finally:
            self._unfinished -= 1

    async def _in_turn(self, kind: Any, source: Any, details: Any, path: Path, position: Any) -> Any:
        """Hundreds at once would fill the database's pool, and hold all that they load at the same time."""
        async with self._heavy[len(path.as_list())]:
            self.size.add(0)
            if self._must_pause():
                await self.meter.give_way()
            result: Any = super().execute_field(kind, source, details, path, position)
            return await result if self.is_awaitable(result) else result

    def complete_leaf_value(self, kind: Any, result: Any) -> Any:  # type: ignore[override]
        value = super().complete_leaf_value(kind, result)
        if isinstance(value, str | dict | list):
            self.size.add(len(orjson.dumps(value)))
        return value

    def handle_field_error(self, error: Exception, kind: Any, details: Any, path: Any) -> None:
        if isinstance(error, AnswerTooLarge | TooMuchWork | TooMuchKept):
            raise error
        is_one_too_many = (
            len(self.collected_errors.errors) >= MOST_ERRORS and type(error) in self._kinds_of_error
        )
        if not is_one_too_many or is_non_null_type(kind):
            self._kinds_of_error.add(type(error))
            self.size.add(len(str(path.as_list())))
            super().handle_field_error(error, kind, details, path)

    def build_response(self, data: Any) -> Any:
        # Otherwise their order would depend on where the operation paused.
        self.collected_errors.errors.sort(key=_place_of)
        return super().build_response(data)

    def execute_fields(self, kind: Any, source: Any, path: Any, grouped: Any, position: Any) -> Any:
        return self.complete_object({}, kind, source, path, grouped)

    def complete_object(
        self, results: dict[str, Any], kind: Any, source: Any, path: Path | None, grouped: GroupedFieldSet
    ) -> Any:
        """Adds these fields to `results`."""

        def steps() -> Steps:
            for key, details in grouped.items():
                result = self.execute_field(kind, source, details, Path(path, key, kind.name), None)
                if result is not Undefined:
                    results[key] = result
                yield key if self.is_awaitable(result) else None

        return self._complete(results, steps(), is_root=path is None)

    def complete_iterable_value(
        self, kind: Any, details: Any, info: Any, path: Any, items: Iterable[Any], position: Any
    ) -> Any:
        results: list[Any] = []
        return self._complete(results, self.list_steps(results, kind, details, info, path, items))

    def list_steps(
        self, results: list[Any], kind: Any, details: Any, info: Any, path: Path, items: Any, first: int = 0
    ) -> Steps:
        for index, item in enumerate(items, first):
            self.size.add(1)
            where = kind, details, info, path.add_key(index, None), None
            if waits := self.is_awaitable(item):
                results.append(self.complete_awaitable_list_item_value(item, *where))
            else:
                waits = self.complete_list_item_value(item, results, *where)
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
                self.settle_in_background([results[place] for place in begun])
            raise
        return True

    def _must_pause(self) -> bool:
        meter = self.meter
        return meter.slice_is_over and (self._is_long() or meter.slice_cpu > PATIENCE_SECONDS)

    def _is_long(self) -> bool:
        return self.meter.points > LONG_POINTS


def _place_of(error: GraphQLError) -> tuple[Any, ...]:
    return error.positions or [], [(isinstance(key, str), key) for key in error.path or ()]


def _heavy_turns() -> asyncio.Semaphore:
    return asyncio.Semaphore(HEAVY_AT_ONCE)
