"""Putting each field of a built schema behind its gate, and noting what the executor needs to know of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from graphql import (
    GraphQLField,
    GraphQLInputField,
    GraphQLInputObjectType,
    GraphQLInterfaceType,
    GraphQLNamedType,
    GraphQLObjectType,
    GraphQLSchema,
    is_non_null_type,
)

from fogline.gates import strawberry_internals as internals
from fogline.gates.checking import SchemaError, check_path
from fogline.gates.declaring import POLICY
from fogline.gates.gate import INHERITED, Gate, Policy

_OPEN = Policy()


@dataclass(frozen=True)
class FieldFacts:
    policy: Policy = _OPEN
    has_resolver: bool = False
    is_async: bool = False
    # For a field that does nothing but read its object: the dotted path to its value, or a function.
    reads: str | Callable[[Any], Any] | None = None
    null_is_a_value: bool = False  # for an input field: whether null differs from leaving it out


class TypeFacts(NamedTuple):
    cls: type  # of the objects that resolvers return for it
    row_points: float


class SchemaFacts(NamedTuple):
    requester_of: Callable[[Any], Any]  # given the operation's context
    max_cost: int | None


_NO_FACTS = FieldFacts()  # of introspection's fields


def facts_of(field: GraphQLField | GraphQLInputField) -> FieldFacts:
    facts: FieldFacts = field.extensions.get(POLICY, _NO_FACTS)
    return facts


def policy_of(field: GraphQLField | GraphQLInputField) -> Policy:
    return facts_of(field).policy


def type_facts(kind: GraphQLNamedType) -> TypeFacts | None:
    """None for anything but an object type of the schema's own."""
    return kind.extensions.get(POLICY)


def schema_facts(schema: GraphQLSchema) -> SchemaFacts:
    facts: SchemaFacts = schema.extensions[POLICY]
    return facts


def object_fields(schema: GraphQLSchema) -> Iterator[tuple[str, GraphQLField]]:
    """Each with its name, as `Type.field`."""
    for name, kind in schema.type_map.items():
        if isinstance(kind, GraphQLObjectType) and not name.startswith("__"):
            yield from ((f"{name}.{field_name}", field) for field_name, field in kind.fields.items())


def enforce(
    schema: GraphQLSchema, facts: SchemaFacts, *, require_gates: bool, reads_attributes: bool
) -> None:
    schema.extensions[POLICY] = facts
    kinds = [kind for name, kind in schema.type_map.items() if not name.startswith("__")]
    for kind in kinds:
        if isinstance(kind, GraphQLInputObjectType | GraphQLInterfaceType):
            for name, each in kind.fields.items():
                declared = internals.declared(each)
                policy = declared.metadata.get(POLICY, _OPEN)
                if policy.gate is not INHERITED and isinstance(each, GraphQLInputField):
                    raise SchemaError(f"{kind.name}.{name} is an input, so it can have a scope but no gate.")
                each.extensions[POLICY] = FieldFacts(policy, null_is_a_value=declared.null_is_a_value)
    for kind in kinds:
        if isinstance(kind, GraphQLObjectType):
            kind.extensions[POLICY] = TypeFacts(*internals.class_and_row_points(kind))
            for name, field in kind.fields.items():
                field.extensions[POLICY] = _read(kind, name, require_gates, reads_attributes)
                _check(kind, name)
                field.resolve = internals.direct_resolver(schema, field) or field.resolve
                if (gate := policy_of(field).gate) is not INHERITED and field.resolve:
                    field.resolve = _behind(gate, field.resolve, facts.requester_of)


def _read(kind: GraphQLObjectType, name: str, require_gates: bool, reads_attributes: bool) -> FieldFacts:
    field = kind.fields[name]
    declared = internals.declared(field)
    policy: Policy | None = declared.metadata.get(POLICY)
    if policy is None and require_gates:
        raise SchemaError(f"{kind.name}.{name} has no gate. Declare it with `field` or `extends`.")
    at = policy and policy.at
    if declared.has_resolver:
        if at:
            raise SchemaError(f"{kind.name}.{name} has a resolver, so it cannot also have an `at`.")
        return FieldFacts(policy or _OPEN, True, declared.is_async)
    reads = at or (declared.python_name if reads_attributes else None)
    if policy and isinstance(reads, str):
        check_path(f"{kind.name}.{name}", kind.extensions[POLICY].cls, reads)
    if declared.is_customized or not reads:
        return FieldFacts(policy or _OPEN)
    if policy:
        read = attrgetter(reads) if isinstance(reads, str) else reads
        field.resolve = lambda source, info: read(source)
    return FieldFacts(policy or _OPEN, reads=reads)


def _check(kind: GraphQLObjectType, name: str) -> None:
    field, where = kind.fields[name], f"{kind.name}.{name}"
    policy = policy_of(field)
    if policy.gate is not INHERITED and is_non_null_type(field.type):
        raise SchemaError(f"{where} can be denied, so it must be nullable.")
    if policy.gate is not INHERITED and field.subscribe:
        raise SchemaError(f"{where} is a stream, which must check access itself before every event.")
    for interface in kind.interfaces:
        promised = policy_of(interface.fields[name]) if name in interface.fields else _OPEN
        if promised.gate not in (INHERITED, policy.gate) or promised.scope not in (None, policy.scope):
            raise SchemaError(f"{where} must have the gate and the scope of {interface.name}.{name}.")


def _behind(
    gate: Gate, resolve: Callable[..., Any], requester_of: Callable[[Any], Any]
) -> Callable[..., Any]:
    # Synchronous even for an async resolver, whose coroutine is then never made.
    def gated(source: Any, info: Any, /, **arguments: Any) -> Any:
        return resolve(source, info, **arguments) if gate.opens(source, requester_of(info.context)) else None

    return gated
