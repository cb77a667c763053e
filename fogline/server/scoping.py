"""The scopes that an operation needs, worked out before it runs."""

from collections.abc import Iterator
from typing import Any

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentSpreadNode,
    GraphQLField,
    GraphQLIncludeDirective,
    GraphQLInputObjectType,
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
from graphql.execution import Executor

from fogline.auth.scopes import PLAYER_SCOPES, Scope
from fogline.schema.bulk import scopes_within
from fogline.schema.enforcing import rule


def possible_scopes(schema: GraphQLSchema, document: DocumentNode) -> frozenset[Scope]:
    """All that a document could need, whatever its variables. A token with these needs no further check."""
    possible: set[Scope | None] = set()
    types = TypeInfo(schema)

    class Fields(Visitor):
        def enter_field(self, node: FieldNode, *_: Any) -> None:
            if (field := types.get_field_def()) and (declared := rule(field)):
                possible.update([declared.scope, *(PLAYER_SCOPES if declared.scope_for else ())])
                for argument in field.args.values():
                    possible.update(scopes_within(get_named_type(argument.type)))

    visit(document, TypeInfoVisitor(types, Fields()))
    return frozenset(scope for scope in possible if scope)


def needed_scopes(run: Executor[Any]) -> set[Scope]:
    """Those of its fields and of the filters given to them, whether literal or in variables."""
    needed: set[Scope | None] = set()
    for node, field in selected_fields(run):
        if declared := rule(field):
            arguments = get_argument_values(field, node, run.variable_values)
            needed.update((declared.scope, declared.scope_for and declared.scope_for(arguments)))
            for name, value in arguments.items():
                needed.update(_input_scopes(field.args[name].type, value))
    return {scope for scope in needed if scope}


def selected_fields(run: Executor[Any]) -> Iterator[tuple[FieldNode, GraphQLField]]:
    """Every field selected. A fragment is read once, however often it is spread."""
    pending: list[tuple[Any, SelectionSetNode]] = [
        (run.schema.get_root_type(run.operation.operation), run.operation.selection_set)
    ]
    spread = set()
    while pending:
        parent, selection_set = pending.pop()
        for node in filter(lambda node: _included(node, run), selection_set.selections):
            if isinstance(node, FieldNode) and (field := run.schema.get_field(parent, node.name.value)):
                yield node, field
                if node.selection_set:
                    pending.append((get_named_type(field.type), node.selection_set))
            elif isinstance(node, InlineFragmentNode):
                # The schema has no interfaces or unions, so a fragment is always on its parent's type.
                pending.append((parent, node.selection_set))
            elif isinstance(node, FragmentSpreadNode) and node.name.value not in spread:
                spread.add(node.name.value)
                pending.append((parent, run.fragment_definitions[node.name.value].selection_set))


def _included(node: SelectionNode, run: Executor[Any]) -> bool:
    if not node.directives:
        return True
    skip = get_directive_values(GraphQLSkipDirective, node, run.variable_values)
    include = get_directive_values(GraphQLIncludeDirective, node, run.variable_values)
    return not (skip and skip["if"]) and not (include and not include["if"])


def _input_scopes(kind: Any, value: Any) -> Iterator[Scope | None]:
    named = get_named_type(kind)
    if not any(scopes_within(named)):
        return
    if isinstance(named, GraphQLInputObjectType) and isinstance(value, list):
        for item in value:
            yield from _input_scopes(named, item)
    elif isinstance(named, GraphQLInputObjectType) and value:
        for name, part in value.items():
            if part is not None:
                declared = rule(named.fields[name])
                yield declared.scope if declared else None
                yield from _input_scopes(named.fields[name].type, part)
