"""The executor that answers lists of plain objects with generated code."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from graphql import GraphQLError, GraphQLObjectType, get_nullable_type, is_introspection_type

from fogline.gates.executor.codegen import Answer, compile_shape
from fogline.gates.executor.paced import FIELD, PacedExecutor, Steps
from fogline.gates.executor.shapes import select
from fogline.gates.graphql_internals import FieldNodes, Path, Selection, first_node, identity_of

MAX_PLANS = 256  # for one document
BYTES_A_POINT = 1500  # of compiled values, which is about 100 of them

# How many lists have left each `Type.field` to the stock executor. `Type.*` counts objects done again.
# This is for executors that are given no counter of their own.
fallbacks: Counter[str] = Counter()


class Plan(NamedTuple):
    answer: Answer
    rest: tuple[str, ...]  # the response keys that it leaves null, for the stock executor to fill in
    fallbacks: tuple[str, ...]


Plans = dict[tuple[Any, ...], Plan]


class CompiledExecutor(PacedExecutor):
    plain_field_points = FIELD

    def __init__(
        self, *args: Any, plans: Plans | None = None, counter: Counter[str] | None = None, **kwargs: Any
    ) -> None:
        """`plans` may be kept from one run to the next, for as long as their document is."""
        super().__init__(*args, **kwargs)
        self._plans = {} if plans is None else plans
        self._fallbacks = fallbacks if counter is None else counter
        # @skip and @include are all that lets one document select different things.
        self._switches = tuple(each for each in self.variables.items() if type(each[1]) is bool)
        self._in_lists: dict[int, Plan] = {}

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
        named = get_nullable_type(kind)
        is_ours = isinstance(named, GraphQLObjectType) and not is_introspection_type(named)
        plan = None
        # Middleware must see every field.
        if is_ours and isinstance(items, list | tuple) and items and not self.has_middleware:
            # On a null for @skip or @include, which the stock executor reports item by item.
            with suppress(GraphQLError):
                plan = self._plan(named, nodes)
        if plan:
            while not plan.rest and first < len(items):
                try:
                    rows, size = plan.answer(items[first:], self.requester)
                except Exception:
                    break  # object by object, below, finds the one at fault
                first += len(rows)
                self.meter.charge(size / BYTES_A_POINT)
                results += self.size.rows(rows, size)
                yield None
            if not (items := items[first:]):
                return
            self._fallbacks.update(plan.fallbacks)
            self._in_lists[id(self.selection_in(named, nodes))] = plan
        yield from super().list_steps(results, kind, nodes, info, path, items, first)

    def run_object(
        self, kind: GraphQLObjectType, source: Any, path: Path | None, selection: Selection
    ) -> Any:
        if plan := self._in_lists.get(id(selection)):
            try:
                (row,), size = plan.answer((source,), self.requester)
            except Exception:
                self._fallbacks[f"{kind.name}.*"] += 1
            else:
                self.meter.charge(size / BYTES_A_POINT)
                self.size.add(size)
                return self.fill_in(row, kind, source, path, {key: selection[key] for key in plan.rest})
        return self.fill_in({}, kind, source, path, selection)

    def _plan(self, kind: GraphQLObjectType, nodes: FieldNodes) -> Plan:
        key = (self._switches, *identity_of(nodes))
        plan = self._plans.get(key)
        if plan is None:
            shape, keys, rest = select(self, kind, self.selection_in(kind, nodes))
            names = tuple(f"{kind.name}.{first_node(each).name.value}" for each in rest.values())
            plan = Plan(compile_shape(shape)(keys), tuple(rest), names)
            if len(self._plans) < MAX_PLANS:
                self._plans[key] = plan
        return plan
