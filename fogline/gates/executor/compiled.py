"""The executor that answers lists of plain objects with generated code."""

import weakref
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from graphql import GraphQLError, GraphQLObjectType, get_nullable_type, is_introspection_type

from fogline.gates.enforcing import type_facts
from fogline.gates.executor.by_parts import ByParts
from fogline.gates.executor.codegen import Answer, compile_shape
from fogline.gates.executor.paced import FIELD, PacedExecutor, Steps
from fogline.gates.executor.shapes import Shape, is_plain_leaf, select
from fogline.gates.executor.size import VALUE_BYTES
from fogline.gates.graphql_internals import FieldNodes, Path, Selection, Selections, first_node, identity_of
from fogline.gates.strawberry_internals import has_own_type_check
from fogline.gates.tables import Patchwork, Table

MAX_PLANS, MAX_VARIANTS, MAX_SELECTED = 256, 4, 500  # for one document
BYTES_A_POINT = 1500  # of compiled values, which is about 100 of them

# How many lists have left each `Type.field` to the stock executor. `Type.*` counts objects done again,
# and `[Type]` the tables that were not answered by parts.
# This is for executors that are given no counter of their own.
fallbacks: Counter[str] = Counter()


class Plan(NamedTuple):
    answer: Answer
    rest: tuple[str, ...]  # the response keys that it leaves null, for the stock executor to fill in
    fallbacks: tuple[str, ...]
    by_parts: Callable[[], ByParts | None]  # made when a `Table` is first met


class Plans:
    """What executors work out about one document. It may be kept from run to run, for as long as that is."""

    def __init__(self) -> None:
        self.of_lists: dict[tuple[Any, ...], Plan] = {}
        self.selections: dict[tuple[Any, ...], Selections] = {}  # by operation and switches

    def selections_for(self, key: tuple[Any, ...]) -> Selections:
        """Fragments can multiply what is selected, so a memo that grows large lasts only for its run."""
        if key not in self.selections:
            if len(self.selections) >= MAX_VARIANTS:
                self.selections.clear()
            # Weakly, since a cycle would keep the document until a full garbage collection.
            self.selections[key] = Selections(MAX_SELECTED, partial(_forget, weakref.ref(self), key))
        return self.selections[key]


def _forget(kept: "weakref.ref[Plans]", key: tuple[Any, ...]) -> None:
    if plans := kept():
        plans.selections.pop(key, None)


class CompiledExecutor(PacedExecutor):
    plain_field_points = FIELD

    def __init__(
        self, *args: Any, plans: Plans | None = None, counter: Counter[str] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._kept, self._plans = plans, plans.of_lists if plans else {}
        self._fallbacks = fallbacks if counter is None else counter
        # @skip and @include are all that lets one document select different things.
        self._switches = tuple([each for each in self.variables.items() if type(each[1]) is bool])
        self._in_lists: dict[int, Plan] = {}

    def execute_operation(self, serially: bool | None = None) -> Any:
        if self._kept is None or self.is_part or serially is not None:
            return super().execute_operation(serially)
        self.keep_selections_in(self._kept.selections_for((id(self.operation), self._switches)))
        return self.run_with_kept_root()

    def run_field(self, kind: GraphQLObjectType, source: Any, nodes: FieldNodes, path: Path) -> Any:
        if (answer := _leaf(kind, first_node(nodes).name.value)) and not self.middleware_manager:
            try:
                (row,), _ = answer((source,), self.requester)
            except Exception:
                pass  # the stock executor words the error
            else:
                self.meter.charge(FIELD)
                self.size.add(len(str(path.key)) + VALUE_BYTES)
                self.on_leaf(row[""])
                return row[""]
        return super().run_field(kind, source, nodes, path)

    def plain_object_type(self, kind: Any, value: Any) -> GraphQLObjectType | None:
        named, cls = _object_type(kind)
        return named if type(value) is cls else None

    def run_list(self, item_kind: Any, nodes: FieldNodes, info: Any, path: Path, items: Iterable[Any]) -> Any:
        if isinstance(items, Patchwork):
            results: list[Any] = []
            return self._complete(
                results, self._patchwork_steps(results, item_kind, nodes, info, path, items)
            )
        if isinstance(items, Table):
            if items and self._may_write:
                written = None
                with suppress(Exception):  # the items are then answered one by one, which finds the fault
                    by_parts = self._plan(get_nullable_type(item_kind), nodes).by_parts()
                    written = by_parts and by_parts.written(items, self.requester)
                if written:
                    self.meter.charge(len(written) / BYTES_A_POINT)
                    return self.size.written(written)
                self._fallbacks[f"[{get_nullable_type(item_kind).name}]"] += 1
            items = list(items)
        return super().run_list(item_kind, nodes, info, path, items)

    @property
    def _may_write(self) -> bool:
        """Only a bounded answer may hold JSON that is already written. Middleware must see every field."""
        return self.size.is_bounded and not self.has_middleware

    def _patchwork_steps(
        self, results: list[Any], kind: Any, nodes: FieldNodes, info: Any, path: Path, items: Patchwork[Any]
    ) -> Steps:
        named, first = get_nullable_type(kind), 0
        for band in items.bands:
            written = None
            with suppress(Exception):  # as for a lone table
                if self._may_write and (by_parts := self._plan(named, nodes).by_parts()):
                    tables = []
                    for table in band.tables:
                        tables.append(by_parts.pieces(table, self.requester))
                        yield None
                    written = by_parts.across(tables, band.lines)
            if written:
                self.meter.charge(len(written) / BYTES_A_POINT)
                results.append(self.size.written(written))
            else:
                self._fallbacks.update([f"[{named.name}]"] * self._may_write)
                yield from self.list_steps(results, kind, nodes, info, path, band.items(), first)
            first += sum(map(len, band.tables))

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
            done = 0
            while not plan.rest and done < len(items):
                try:
                    rows, size = plan.answer(items[done:], self.requester)
                except Exception:
                    break  # object by object, below, finds the one at fault
                done += len(rows)
                self.meter.charge(size / BYTES_A_POINT)
                results += self.size.rows(rows, size)
                yield None
            if not (items := items[done:]):
                return
            first += done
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
            plan = Plan(
                compile_shape(shape)(keys), tuple(rest), names, cache(partial(ByParts.of, shape, keys))
            )
            if len(self._plans) < MAX_PLANS:
                self._plans[key] = plan
        return plan


@lru_cache(maxsize=4096)
def _leaf(kind: GraphQLObjectType, name: str) -> Answer | None:
    """The generated function for one field of a lone object, if its value is a scalar that is only read."""
    return compile_shape(Shape(kind, ((name, None),)))([""]) if is_plain_leaf(kind, name) else None


@lru_cache(maxsize=4096)
def _object_type(kind: Any) -> tuple[GraphQLObjectType | None, type | None]:
    """With the class of its values, if `kind` is an object type that needs no check of its own."""
    named = get_nullable_type(kind)
    if (
        isinstance(named, GraphQLObjectType)
        and (facts := type_facts(named))
        and not has_own_type_check(named)
    ):
        return named, facts.cls
    return None, None
