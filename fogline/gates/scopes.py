"""The scopes that an operation needs, worked out before it runs."""

from collections.abc import Collection, Iterator, Set
from enum import Enum
from functools import lru_cache
from typing import Any

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLField,
    GraphQLIncludeDirective,
    GraphQLInputObjectType,
    GraphQLInterfaceType,
    GraphQLSchema,
    GraphQLSkipDirective,
    InlineFragmentNode,
    SelectionNode,
    SelectionSetNode,
    TypeInfo,
    TypeInfoVisitor,
    Visitor,
    get_argument_values,
    get_directive_values,
    get_named_type,
    visit,
)

from fogline.gates.enforcing import facts_of, policy_of, schema_facts
from fogline.gates.graphql_internals import BaseExecutor, field_of


def possible_scopes(
    schema: GraphQLSchema, document: DocumentNode, by_arguments: Collection[Enum]
) -> set[Enum]:
    """All that a document could need, whatever its variables. A requester with these needs no further check.

    `by_arguments` are those that a field's `scope_for` can return.
    """
    possible: set[Enum | None] = set()
    types = TypeInfo(schema)

    class Fields(Visitor):
        def enter_field(self, node: FieldNode, *_: Any) -> None:
            for field in _fields_meant(schema, types.get_parent_type(), node):
                policy = policy_of(field)
                possible.update([policy.scope, *(by_arguments if policy.scope_for else ())])
                for argument in field.args.values():
                    possible.update(scopes_within(get_named_type(argument.type)))

    visit(document, TypeInfoVisitor(types, Fields()))
    return {scope for scope in possible if scope is not None}


def lacking_scopes(run: BaseExecutor) -> list[Enum]:
    """Of those that its fields need, and the inputs given to them. In their enum's order."""
    needed: set[Enum | None] = set()
    for node, field in selected_fields(run):
        policy, arguments = policy_of(field), get_argument_values(field, node, run.variable_values)
        more = policy.scope_for(arguments) if policy.scope_for else None
        needed.update([policy.scope], more if isinstance(more, Set) else [more])
        for name, value in arguments.items():
            needed.update(_input_scopes(field.args[name].type, value))
    if not (scopes := [scope for scope in needed if scope is not None]):
        return []  # without asking for a requester, so that `Schema.introspect` works
    held = schema_facts(run.schema).requester_of(run.context_value).scopes
    lacking = [scope for scope in scopes if scope not in held]
    return sorted(lacking, key=lambda scope: list(type(scope).__members__).index(scope.name))


def selected_fields(run: BaseExecutor) -> Iterator[tuple[FieldNode, GraphQLField]]:
    """Every field selected. A fragment is read once, however often it is spread."""
    schema = run.schema
    pending: list[tuple[Any, SelectionSetNode]] = [
        (schema.get_root_type(run.operation.operation), run.operation.selection_set)
    ]
    seen = set()
    while pending:
        parent, selection_set = pending.pop()
        if (key := (parent, id(selection_set))) in seen:
            continue
        seen.add(key)
        for node in filter(lambda node: _included(node, run), selection_set.selections):
            if isinstance(node, FieldNode):
                for field in _fields_meant(schema, parent, node):
                    yield node, field
                    if node.selection_set:
                        pending.append((get_named_type(field.type), node.selection_set))
            else:
                pending.append(fragment_of(run, parent, node))


def fragment_of(run: BaseExecutor, parent: Any, node: SelectionNode) -> tuple[Any, SelectionSetNode]:
    """The type that an inline fragment or a spread is on, and what it selects."""
    fragment = run.fragment_definitions[node.name.value] if isinstance(node, FragmentSpreadNode) else node
    assert isinstance(fragment, InlineFragmentNode | FragmentDefinitionNode)
    condition = fragment.type_condition
    return run.schema.get_type(condition.name.value) if condition else parent, fragment.selection_set


@lru_cache(maxsize=1024)
def scopes_within(kind: object) -> frozenset[Enum]:
    """Those that any field of an input type can need, however deep it lies."""
    found, seen, pending = set(), {kind}, [kind]
    while pending:
        each = pending.pop()
        for field in each.fields.values() if isinstance(each, GraphQLInputObjectType) else ():
            found.add(policy_of(field).scope)
            if (inner := get_named_type(field.type)) not in seen:
                seen.add(inner)
                pending.append(inner)
    return frozenset(scope for scope in found if scope is not None)


def _fields_meant(schema: GraphQLSchema, parent: Any, node: FieldNode) -> list[GraphQLField]:
    """On an interface, that of each type that implements it: any of them may be the one to answer."""
    kinds = schema.get_possible_types(parent) if isinstance(parent, GraphQLInterfaceType) else [parent]
    return [field_of(schema, kind, node.name.value) for kind in kinds]


def _included(node: SelectionNode, run: BaseExecutor) -> bool:
    if not node.directives:
        return True
    skip = get_directive_values(GraphQLSkipDirective, node, run.variable_values)
    include = get_directive_values(GraphQLIncludeDirective, node, run.variable_values)
    return not (skip and skip["if"]) and not (include and not include["if"])


def _input_scopes(kind: Any, value: Any) -> Iterator[Enum | None]:
    named = get_named_type(kind)
    if not (scopes_within(named) and isinstance(named, GraphQLInputObjectType)):
        return
    if isinstance(value, list):
        for item in value:
            yield from _input_scopes(named, item)
    elif value:
        for name, part in value.items():
            if part is not None or facts_of(named.fields[name]).null_is_a_value:
                yield policy_of(named.fields[name]).scope
                yield from _input_scopes(named.fields[name].type, part)
