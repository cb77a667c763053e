"""Hooks compiled plans into graphql-core's executor."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from graphql import GraphQLError, GraphQLObjectType, get_nullable_type, is_introspection_type
from graphql.execution.collect_fields import GroupedFieldSet
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from fogline.server.executor.codegen import Answer, compile_shape
from fogline.server.executor.shapes import select

MAX_PLANS = 256  # for one document

# How many lists have left each `Type.field` to the stock executor. `Type.*` counts objects done again.
fallbacks: Counter[str] = Counter()


class Plan(NamedTuple):
    answer: Answer
    rest: tuple[str, ...]  # the response keys that it leaves null, for the stock executor to fill in
    fallbacks: tuple[str, ...]


Plans = dict[tuple[Any, ...], Plan]


class CompiledExecutor(StrawberryGraphQLCoreExecutionContext):
    def __init__(self, *args: Any, plans: Plans | None = None, **kwargs: Any) -> None:
        """`plans` may be kept from one run to the next, for as long as their document is."""
        super().__init__(*args, **kwargs)
        self._plans = {} if plans is None else plans
        # @skip and @include are all that lets one document select different things.
        self._switches = tuple(each for each in self.variable_values.coerced.items() if type(each[1]) is bool)
        self._in_lists: dict[int, Plan] = {}

    def complete_iterable_value(
        self, item_type: Any, details: Any, info: Any, path: Any, items: Iterable[Any], position: Any
    ) -> Any:
        kind = get_nullable_type(item_type)
        is_ours = isinstance(kind, GraphQLObjectType) and not is_introspection_type(kind)
        if is_ours and isinstance(items, list | tuple) and items:
            try:
                plan = self._plan(kind, details)
            except (
                GraphQLError
            ):  # a null for @skip or @include, which the stock executor reports item by item
                return super().complete_iterable_value(item_type, details, info, path, items, position)
            if not plan.rest:
                try:
                    return plan.answer(items, self.context_value.requester)
                except Exception:
                    pass  # object by object, below, finds the one at fault
            fallbacks.update(plan.fallbacks)
            self._in_lists[id(self.collect_subfields(kind, details)[0])] = plan
        return super().complete_iterable_value(item_type, details, info, path, items, position)

    def execute_collected_subfields(
        self,
        kind: GraphQLObjectType,
        source: Any,
        path: Any,
        grouped: GroupedFieldSet,
        defers: Any,
        position: Any,
    ) -> Any:
        plan = self._in_lists.get(id(grouped))
        try:
            row = plan.answer((source,), self.context_value.requester)[0] if plan else None
        except Exception:
            fallbacks[f"{kind.name}.*"] += 1
            row = None
        if plan is None or row is None:
            return self.execute_fields(kind, source, path, grouped, None)
        rest: Any = self.execute_fields(kind, source, path, {key: grouped[key] for key in plan.rest}, None)
        return _filled(row, rest) if self.is_awaitable(rest) else row | rest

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


async def _filled(row: dict[str, Any], rest: Any) -> dict[str, Any]:
    row.update(await rest)
    return row
