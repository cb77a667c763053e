"""What a field's `scope_for` asks for, found by calling it, so that the SDL cannot say something else."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any

from graphql import (
    GraphQLArgument,
    GraphQLEnumType,
    GraphQLField,
    get_named_type,
    get_nullable_type,
    is_list_type,
    is_required_argument,
)

from fogline.gates.enforcing import policy_of
from fogline.gates.gate import AlsoNeeds


def found_by_trying(field: GraphQLField, id_forms: Sequence[str]) -> list[AlsoNeeds]:
    """Tries each form of id, enum value and boolean in each argument, one argument at a time."""
    bare = {name: _blank(argument) for name, argument in field.args.items()}
    always = _scopes(field, bare)
    found = [AlsoNeeds(scope) for scope in always]
    for name, argument in field.args.items():
        tried = {
            matching: _scopes(field, bare | {name: [value] if _is_list(argument) else value})
            for matching, value in _samples(get_named_type(argument.type), id_forms)
        }
        for matching, scopes in tried.items():
            for scope in scopes:
                need = AlsoNeeds(scope, name, None if all(scope in it for it in tried.values()) else matching)
                if scope not in always and need not in found:
                    found.append(need)
    return found


def _scopes(field: GraphQLField, arguments: dict[str, Any]) -> list[Enum]:
    policy = policy_of(field)
    try:
        found: Any = policy.scope_for and policy.scope_for(arguments)
    except Exception:  # a host's function need not accept made-up values, and is enforced all the same
        return []
    scopes = {found} if isinstance(found, Enum) else set(found or ())
    return sorted(scopes - {policy.scope}, key=lambda scope: scope.name)


def _samples(kind: Any, id_forms: Sequence[str]) -> Iterator[tuple[str, Any]]:
    if isinstance(kind, GraphQLEnumType):
        yield from ((name, each.value) for name, each in kind.values.items())
    elif kind.name == "Boolean":
        yield from (("true", True), ("false", False))
    elif kind.name == "ID":
        yield from ((form, form.replace("*", "0")) for form in id_forms)


def _blank(argument: GraphQLArgument) -> Any:
    if not is_required_argument(argument):
        return None
    return [] if _is_list(argument) else ""


def _is_list(argument: GraphQLArgument) -> bool:
    return is_list_type(get_nullable_type(argument.type))
