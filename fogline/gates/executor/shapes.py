"""A selection, reduced to what its code depends on. No text of the requester's is part of a shape."""

from typing import NamedTuple

from graphql import GraphQLObjectType, get_named_type, get_nullable_type, is_abstract_type, is_leaf_type

from fogline.gates.cost import weight_of
from fogline.gates.enforcing import facts_of
from fogline.gates.graphql_internals import BaseExecutor, Selection, first_node
from fogline.gates.strawberry_internals import has_own_type_check

# Bounds the size of generated code. The fields past it are run by the stock executor.
MAX_FIELDS = 100


class Shape(NamedTuple):
    type: GraphQLObjectType
    # By response key: the field's name in the schema and its own shape, or None if it is not compiled.
    fields: "tuple[tuple[str, Shape | None] | None, ...]"

    @property
    def size(self) -> int:
        return sum(1 + (each[1].size if each[1] else 0) for each in self.fields if each)


class Split(NamedTuple):
    """A selection, parted into what is compiled and what is not."""

    shape: Shape
    keys: list[str]  # every response key of the shape, depth first
    rest: Selection  # the fields that are not compiled


def select(run: BaseExecutor, kind: GraphQLObjectType, selection: Selection, room: int = MAX_FIELDS) -> Split:
    fields: list[tuple[str, Shape | None] | None] = []
    keys: list[str] = []
    rest: Selection = {}
    for key, nodes in selection.items():
        keys.append(key)
        name = first_node(nodes).name.value
        compiled, inner = room > 0 and _is_plain(kind, name), None
        if (
            compiled
            and name != "__typename"
            and isinstance(named := get_named_type(kind.fields[name].type), GraphQLObjectType)
        ):
            inner = select(run, named, run.selection_in(named, nodes), room - 1)
            compiled = not inner.rest
        if compiled:
            fields.append((name, inner.shape if inner else None))
            keys += inner.keys if inner else []
            room -= 1 + (inner.shape.size if inner else 0)
        else:
            fields.append(None)
            rest[key] = nodes
    return Split(Shape(kind, tuple(fields)), keys, rest)


def is_plain_leaf(kind: GraphQLObjectType, name: str) -> bool:
    field = kind.fields.get(name)
    return (
        field is not None
        and is_leaf_type(get_nullable_type(field.type))
        and bool(facts_of(field).reads)
        and _is_plain(kind, name)
    )


def _is_plain(kind: GraphQLObjectType, name: str) -> bool:
    """Whether a field only reads its object: no resolver, no arguments, no I/O, and no work to speak of."""
    if has_own_type_check(kind):  # which only the stock executor calls
        return False
    if name == "__typename":
        return True
    field = kind.fields.get(name)
    if field is None or is_abstract_type(get_named_type(field.type)):
        return False
    return bool(facts_of(field).reads) and not weight_of(field).points
