"""A selection, reduced to what its code depends on. No text of the requester's is part of a shape."""

from typing import Any, NamedTuple

from graphql import GraphQLObjectType, get_named_type, is_leaf_type
from graphql.execution import Executor
from graphql.execution.collect_fields import GroupedFieldSet

from fogline.schema.enforcing import declaration
from fogline.server.cost import has_resolver, weight_of

# Bounds the size of generated code. The fields past it are run by the stock executor.
MAX_FIELDS = 100


class Shape(NamedTuple):
    type: GraphQLObjectType
    # By response key: the field's name in the schema and its own shape, or None if it is not compiled.
    fields: "tuple[tuple[str, Shape | None] | None, ...]"

    @property
    def size(self) -> int:
        return sum(1 + (each[1].size if each[1] else 0) for each in self.fields if each)


class Selection(NamedTuple):
    shape: Shape
    keys: list[str]  # every response key of the shape, depth first
    rest: GroupedFieldSet  # the fields that are not compiled


def select(
    run: Executor[Any], kind: GraphQLObjectType, grouped: GroupedFieldSet, room: int = MAX_FIELDS
) -> Selection:
    fields: list[tuple[str, Shape | None] | None] = []
    keys: list[str] = []
    rest: GroupedFieldSet = {}
    for key, details in grouped.items():
        keys.append(key)
        name = details[0].node.name.value
        compiled, inner = room > 0 and _is_plain(kind, name), None
        if (
            compiled
            and name != "__typename"
            and not is_leaf_type(named := get_named_type(kind.fields[name].type))
        ):
            assert isinstance(named, GraphQLObjectType)
            inner = select(run, named, run.collect_subfields(named, details)[0], room - 1)
            compiled = not inner.rest
        if compiled:
            fields.append((name, inner.shape if inner else None))
            keys += inner.keys if inner else []
            room -= 1 + (inner.shape.size if inner else 0)
        else:
            fields.append(None)
            rest[key] = details
    return Selection(Shape(kind, tuple(fields)), keys, rest)


def _is_plain(kind: GraphQLObjectType, name: str) -> bool:
    """Whether a field only reads its object: no resolver, no arguments, no I/O, and no work to speak of."""
    if name == "__typename":
        return True
    field = kind.fields.get(name)
    return bool(field and declaration(field) and not has_resolver(field) and not weight_of(field).points)
