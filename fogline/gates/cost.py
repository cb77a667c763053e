"""What an operation costs, worked out before it runs from the query, its variables and the data's size.

It is an estimate that reads no one's data, so it tells nothing of what the answer will hold.
"""

from functools import lru_cache
from math import ceil, prod
from typing import Any, NamedTuple, cast

from graphql import (
    FieldNode,
    GraphQLField,
    GraphQLInterfaceType,
    GraphQLList,
    GraphQLObjectType,
    GraphQLSchema,
    IntValueNode,
    ListValueNode,
    ObjectValueNode,
    SchemaMetaFieldDef,
    SelectionSetNode,
    TypeMetaFieldDef,
    ValueNode,
    VariableNode,
    get_named_type,
    get_nullable_type,
    introspection_types,
)

from fogline.gates.enforcing import facts_of, object_fields, policy_of, type_facts
from fogline.gates.gate import Amount, Weight
from fogline.gates.graphql_internals import BaseExecutor, field_of
from fogline.gates.scopes import fragment_of

# In points. A resolver's estimate is low, since most lie behind a null. Those that do run are charged more.
VALUE, RESOLVER, INPUT_ITEM = 0.01, 0.5, 1
USUAL_LENGTH, LONGEST_PAGE = 4, 500
PAGE = Weight(points=50)  # a field that takes `first`, and so reads the database

_NO_WEIGHT = Weight()
_BUILT_IN = {
    id(SchemaMetaFieldDef): Weight(points=3000),
    id(TypeMetaFieldDef): Weight(points=3000),
    id(cast(GraphQLObjectType, introspection_types["__Schema"]).fields["types"]): Weight(length=300),
}


class Cost(NamedTuple):
    points: int
    depth: int


def estimate(run: BaseExecutor, scale: int = 1) -> Cost:
    """`scale` is the size of the data, for the weights that depend on it."""
    root = run.schema.get_root_type(run.operation.operation)
    points, depth = _Estimator(run, scale).selection(root, run.operation.selection_set, 0)
    return Cost(ceil(round(min(points, 2**53), 2)), depth)


def weight_of(field: GraphQLField) -> Weight:
    return policy_of(field).weight or (
        PAGE if "first" in field.args else _BUILT_IN.get(id(field), _NO_WEIGHT)
    )


@lru_cache(maxsize=8)
def sizing_arguments(schema: GraphQLSchema) -> frozenset[str]:
    """The names of all the arguments that a query's cost can depend on."""
    weights = [weight_of(field) for _, field in object_fields(schema)]
    return frozenset(
        {"first", "last", *(name for it in weights for name in (it.length_of, *it.page_of) if name)}
    )


class _Estimator:
    def __init__(self, run: BaseExecutor, scale: int) -> None:
        self._run, self._schema, self._variables, self._scale = run, run.schema, run.variables, scale
        # Spreads within spreads can multiply without end, so each is weighed once.
        self._weighed: dict[tuple[Any, int, int], tuple[float, int]] = {}

    def _amount(self, amount: Amount) -> float:
        return amount(self._scale) if callable(amount) else amount

    def selection(self, parent: Any, selection_set: SelectionSetNode, page: int) -> tuple[float, int]:
        """Its points and its depth. `page` is the length asked of the field that it lies in."""
        if (key := (parent, id(selection_set), page)) not in self._weighed:
            names = {each.name.value for each in selection_set.selections if isinstance(each, FieldNode)}
            parts = []
            for node in selection_set.selections:
                if isinstance(node, FieldNode):
                    parts.append(self._field(parent, node, page, names))
                else:
                    parts.append(self.selection(*fragment_of(self._run, parent, node), page))
            self._weighed[key] = (
                sum(each[0] for each in parts),
                max(each[1] for each in parts),
            )
        return self._weighed[key]

    def _field(self, parent: Any, node: FieldNode, page: int, siblings: set[str]) -> tuple[float, int]:
        if isinstance(parent, GraphQLInterfaceType) and (kinds := self._schema.get_possible_types(parent)):
            # Any type that implements the interface may be the one to answer.
            return max(self._field(kind, node, page, siblings) for kind in kinds)
        field = field_of(self._schema, parent, node.name.value)
        weight = weight_of(field)
        own = 0 if weight.free_with in siblings else self._amount(weight.points)
        own = own or (RESOLVER if facts_of(field).has_resolver else VALUE)
        if parent is self._schema.mutation_type:
            own += INPUT_ITEM * sum(self._items(each.value) for each in node.arguments or ())
        if node.selection_set is None:
            return own, 1
        kind = get_named_type(field.type)
        inner, depth = self.selection(kind, node.selection_set, self._page(node, field))
        inner += (facts.row_points if (facts := type_facts(kind)) else 0) + weight.each
        if not isinstance(get_nullable_type(field.type), GraphQLList):
            length: float = 1
        elif weight.length_of:
            length = self._asked(node, field, weight.length_of)
        elif weight.is_page or parent.name.endswith("Connection"):
            length = page
        else:
            length = USUAL_LENGTH if weight.length is None else self._amount(weight.length)
        return own + length * inner, depth + 1

    def _page(self, node: FieldNode, field: GraphQLField) -> int:
        if sides := weight_of(field).page_of:
            return prod(self._asked(node, field, side) for side in sides)
        last = self._asked(node, field, "last", otherwise=0) if "last" in field.args else 0
        return last or (self._asked(node, field, "first") if "first" in field.args else 0)

    def _asked(self, node: FieldNode, field: GraphQLField, argument: str, otherwise: int = 1) -> int:
        """The length that the field's own argument asks for."""
        given = next((each.value for each in node.arguments or () if each.name.value == argument), None)
        asked = size_of(field.args[argument].default_value) or otherwise
        if isinstance(given, VariableNode):
            # A null costs as a variable left out does, since a kept estimate serves for both.
            size = size_of(self._variables.get(given.name.value))
            asked = asked if size is None else size
        elif isinstance(given, IntValueNode):
            asked = int(given.value)
        elif isinstance(given, ListValueNode):
            asked = len(given.values)
        # Past its limit a page is refused by name, which is more use than being told what it would cost.
        return max(0, min(asked, LONGEST_PAGE))

    def _items(self, node: ValueNode) -> int:
        """As `_items_in`, for a value that is written in the query."""
        if isinstance(node, VariableNode):
            return _items_in(self._variables.get(node.name.value))
        if isinstance(node, ObjectValueNode):
            return sum(self._items(each.value) for each in node.fields)
        if isinstance(node, ListValueNode):
            return sum(self._items(each) if isinstance(each, ListValueNode) else 1 for each in node.values)
        return 0


def _items_in(value: Any) -> int:
    """How many items an input's lists hold. It does not look inside them."""
    if isinstance(value, dict):
        return sum(map(_items_in, value.values()))
    if isinstance(value, list):
        return sum(map(len, value)) if value and isinstance(value[0], list) else len(value)
    return 0


def size_of(value: Any) -> int | None:
    """None for any other value: another operation of the document may use the same name for anything."""
    if isinstance(value, list):
        return len(value)
    return value if isinstance(value, int) else None
