"""Hooks compiled plans into graphql-core's executor."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from graphql import GraphQLError, GraphQLObjectType, get_nullable_type, is_introspection_type
from graphql.execution.collect_fields import GroupedFieldSet
from graphql.pyutils import Path

from fogline.server.executor.codegen import Answer, compile_shape
from fogline.server.executor.paced import FIELD, PacedExecutor, Steps
from fogline.server.executor.shapes import select

MAX_PLANS = 256  # for one document
BYTES_A_POINT = 1500  # of compiled values, which is about 100 of them

# How many lists have left each `Type.field` to the stock executor. `Type.*` counts objects done again.
fallbacks: Counter[str] = Counter()


class Plan(NamedTuple):
    answer: Answer
    rest: tuple[str, ...]  # the response keys that it leaves null, for the stock executor to fill in
    fallbacks: tuple[str, ...]


Plans = dict[tuple[Any, ...], Plan]


class CompiledExecutor(PacedExecutor):
    plain_field_points = FIELD

    def __init__(self, *args: Any, plans: Plans | None = None, **kwargs: Any) -> None:
        """`plans` may be kept from one run to the next, for as long as their document is."""
        super().__init__(*args, **kwargs)
        self._plans = {} if plans is None else plans
        # @skip and @include are all that lets one document select different things.
        self._switches = tuple(each for each in self.variable_values.coerced.items() if type(each[1]) is bool)
        self._in_lists: dict[int, Plan] = {}

    def list_steps(
        self, results: list[Any], kind: Any, details: Any, info: Any, path: Path, items: Any, first: int = 0
    ) -> Steps:
        named = get_nullable_type(kind)
        is_ours = isinstance(named, GraphQLObjectType) and not is_introspection_type(named)
        plan = None
        if is_ours and isinstance(items, list | tuple) and items:
            # On a null for @skip or @include, which the stock executor reports item by item.
            with suppress(GraphQLError):
                plan = self._plan(named, details)
        if plan:
            while not plan.rest and first < len(items):
                try:
                    rows, size = plan.answer(items[first:], self.context_value.requester)
                except Exception:
                    break  # object by object, below, finds the one at fault
                first += len(rows)
                self.meter.charge(size / BYTES_A_POINT)
                results += self.size.rows(rows, size)
                yield None
            if not (items := items[first:]):
                return
            fallbacks.update(plan.fallbacks)
            self._in_lists[id(self.collect_subfields(named, details)[0])] = plan
        yield from super().list_steps(results, kind, details, info, path, items, first)

    def execute_collected_subfields(
        self,
        kind: GraphQLObjectType,
        source: Any,
        path: Any,
        grouped: GroupedFieldSet,
        defers: Any,
        position: Any,
    ) -> Any:
        if plan := self._in_lists.get(id(grouped)):
            try:
                (row,), size = plan.answer((source,), self.context_value.requester)
            except Exception:
                fallbacks[f"{kind.name}.*"] += 1
            else:
                self.meter.charge(size / BYTES_A_POINT)
                self.size.add(size)
                return self.complete_object(row, kind, source, path, {key: grouped[key] for key in plan.rest})
        return self.complete_object({}, kind, source, path, grouped)

    def _plan(self, kind: GraphQLObjectType, details: Any) -> Plan:
        key = (self._switches, *(id(each.node) for each in details))
        plan = self._plans.get(key)
        if plan is None:
            shape, keys, rest = select(self, kind, self.collect_subfields(kind, details)[0])
            names = tuple(f"{kind.name}.{each[0].node.name.value}" for each in rest.values())
            plan = Plan(compile_shape(shape)(keys), tuple(rest), names)
            if len(self._plans) < MAX_PLANS:
                self._plans[key] = plan
        return plan
