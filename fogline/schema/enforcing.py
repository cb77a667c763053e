"""The second wall: every field's resolver goes behind its gate, and a field with no gate stops the build."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from graphql import (
    GraphQLEnumType,
    GraphQLField,
    GraphQLInputField,
    GraphQLObjectType,
    GraphQLSchema,
    is_non_null_type,
)
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types.field import StrawberryField

from fogline.auth.gates import REACHED, Gate
from fogline.schema.declaring import Rule, rule_of


class UngatedField(Exception):
    pass


def declaration(field: GraphQLField | GraphQLInputField) -> StrawberryField | None:
    """None for the fields of introspection."""
    return field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)


def rule(field: GraphQLField | GraphQLInputField) -> Rule | None:
    declared = declaration(field)
    return rule_of(declared) if declared else None


def reader_of(field: GraphQLField) -> str | Callable[[Any], Any]:
    """For a field with no resolver: the dotted path to its value, or the function that gives it."""
    declared, its = declaration(field), rule(field)
    assert declared and its
    return its.at or declared.python_name


def presented_class(kind: GraphQLObjectType | GraphQLEnumType) -> Any:
    definition = kind.extensions[GraphQLCoreConverter.DEFINITION_BACKREF]
    if isinstance(kind, GraphQLEnumType):
        return definition.wrapped_cls
    return (definition.concrete_of or definition).origin


def object_fields(schema: GraphQLSchema) -> Iterator[tuple[str, GraphQLField]]:
    for name, kind in schema.type_map.items():
        if isinstance(kind, GraphQLObjectType) and not name.startswith("__"):
            yield from ((f"{name}.{field_name}", field) for field_name, field in kind.fields.items())


def enforce_gates(schema: GraphQLSchema) -> None:
    for name, field in object_fields(schema):
        declared, its = declaration(field), rule(field)
        if declared is None or its is None:
            raise UngatedField(f"{name} has no gate. Declare it with `field` or `extends`.")
        if its.gate is not REACHED and is_non_null_type(field.type):
            raise UngatedField(f"{name} can be denied, so it must be nullable.")
        if its.gate is not REACHED and field.subscribe:
            raise UngatedField(f"{name} is a stream, which must check access itself before every event.")
        if declared.base_resolver is None:
            at = reader_of(field)
            field.resolve = _reading(attrgetter(at) if isinstance(at, str) else at)
        if its.gate is not REACHED and field.resolve:
            field.resolve = _behind(its.gate, field.resolve)


def _reading(read: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda source, info: read(source)


def _behind(gate: Gate, resolve: Callable[..., Any]) -> Callable[..., Any]:
    # Synchronous even for an async resolver, whose coroutine is then never made.
    def gated(source: Any, info: Any, /, **arguments: Any) -> Any:
        return resolve(source, info, **arguments) if gate.opens(source, info.context.requester) else None

    return gated
