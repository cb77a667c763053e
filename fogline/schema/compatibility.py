"""Compares two schemas for changes that would break existing programs or expose guarded data."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphql import (
    BreakingChangeType,
    DangerousChangeType,
    GraphQLEnumType,
    GraphQLSchema,
    find_breaking_changes,
    find_dangerous_changes,
    get_named_type,
)

from fogline.auth.gates import GAME_MASTER, knows
from fogline.auth.scopes import INCLUDED_IN
from fogline.gates import INHERITED
from fogline.gates.sdl import FieldAccess, FurtherScope, access_by_field, further_scopes
from fogline.rules.map.records import KnowledgeState

_KNOWLEDGE = [knows(state).rule for state in KnowledgeState]
# Every key that had the first scope of a pair has the second, and no older key gains anything.
_NARROWED = {(wide.name, narrow.name) for narrow, wide in INCLUDED_IN.items()}
_DEFAULTS = (
    DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
    DangerousChangeType.INPUT_FIELD_DEFAULT_VALUE_CHANGE,
)
BREAKING = "breaking change"
# graphql-core says what has changed only in a sentence.
_COORDINATE = re.compile(r"(@\w+|\w+\.\w+)(\(\w+:\))?")
_NOW_REQUIRED = (
    BreakingChangeType.REQUIRED_ARG_ADDED,
    BreakingChangeType.REQUIRED_DIRECTIVE_ARG_ADDED,
    BreakingChangeType.REQUIRED_INPUT_FIELD_ADDED,
)
_BETWEEN_TYPES = (
    BreakingChangeType.TYPE_REMOVED_FROM_UNION,
    BreakingChangeType.IMPLEMENTED_INTERFACE_REMOVED,
)


class Change(NamedTuple):
    kind: str
    coordinate: str  # what has changed, such as `Type.field(argument:)`
    message: str
    concerns: tuple[str, ...] = ()  # an operation is affected if it uses all of these coordinates
    need: FurtherScope | None = None  # and, with this, may give the argument that it names


def breaches(old: GraphQLSchema, new: GraphQLSchema) -> list[str]:
    """One line for each of `breaking_changes`, starting with the kind of change."""
    return [f"{change.kind}: {change.message}" for change in breaking_changes(old, new)]


def breaking_changes(old: GraphQLSchema, new: GraphQLSchema) -> list[Change]:
    found = [_described(BREAKING, *change) for change in find_breaking_changes(old, new)]
    before = access_by_field(old)
    for name, access in access_by_field(new).items():
        if access.rule is None:
            found.append(Change("missing gate", name, f"{name} has no gate.", (name,)))
        elif name in before:
            lines = (line.partition(": ") for line in _differences(name, before[name], access))
            found += [Change(kind, name, message, (name,)) for kind, _, message in lines]
    return [*found, *_further_differences(old, new)]


def default_changes(old: GraphQLSchema, new: GraphQLSchema) -> list[Change]:
    """Changes of default values. Every operation still runs, but some may get a different answer."""
    changes = find_dangerous_changes(old, new)
    return [_described("changed default", *change) for change in changes if change.type in _DEFAULTS]


def _described(kind: str, type: BreakingChangeType | DangerousChangeType, sentence: str) -> Change:
    words = sentence.removeprefix("Standard scalar ").rstrip(".").split()
    coordinate = found[0] if (found := _COORDINATE.search(sentence)) else words[0]
    if type in _NOW_REQUIRED or type in _DEFAULTS:  # these affect whoever leaves it out
        return Change(kind, coordinate, sentence, (re.split(r"[.(](?=[^.(]*$)", coordinate)[0],))
    return Change(kind, coordinate, sentence, (coordinate, *words[-1:] * (type in _BETWEEN_TYPES)))


def _further_differences(old: GraphQLSchema, new: GraphQLSchema) -> Iterator[Change]:
    before, after = further_scopes(old), further_scopes(new)
    if before is None or after is None:
        return
    for name in sorted(before.keys() & after.keys()):
        was, now = before[name], after[name]
        for need in now:
            kept = any(_stands_for(it.scope, need.scope) and _applies_whenever(it, need) for it in was)
            if not kept and _can_arise(old, name, need):
                yield Change("new scope", name, f"{name} now also needs {need}.", (name,), need)
        for need in was:
            if not any(_stands_for(need.scope, it.scope) and _applies_whenever(it, need) for it in now):
                yield Change("missing scope", name, f"{name} no longer needs {need}.", (name,), need)


def _stands_for(old_scope: str, new_scope: str) -> bool:
    return old_scope == new_scope or (old_scope, new_scope) in _NARROWED


def _applies_whenever(wider: FurtherScope, need: FurtherScope) -> bool:
    return wider.argument in (None, need.argument) and wider.matching in (None, need.matching)


def _can_arise(schema: GraphQLSchema, name: str, need: FurtherScope) -> bool:
    """An argument or an enum value that the old schema lacked is an addition, whatever it needs."""
    kind_name, field_name = name.split(".")
    members, kind = getattr(schema.type_map[kind_name], "fields", {})[field_name].args, None
    for step in need.argument.split(".") if need.argument else ():
        if step not in members:
            return False
        kind = get_named_type(members[step].type)
        members = getattr(kind, "fields", {})
    return not isinstance(kind, GraphQLEnumType) or need.matching in (None, *kind.values)


def _differences(name: str, old: FieldAccess, new: FieldAccess) -> Iterator[str]:
    was, now = old.rule or INHERITED.rule, new.rule or INHERITED.rule
    if was != now:
        how = "loosened" if _is_looser(now, was) else "tightened" if _is_looser(was, now) else "changed"
        yield f"{how} gate: {name} was `{was}` and is `{now}`."
    if old.scope == new.scope or (old.scope, new.scope) in _NARROWED:
        return
    if new.scope is None:
        yield f"missing scope: {name} no longer needs {old.scope}."
    elif old.scope is None:
        yield f"new scope: {name} now needs {new.scope}."
    else:
        yield f"changed scope: {name} needed {old.scope} and needs {new.scope}."


def _is_looser(rule: str, than: str) -> bool:
    if rule in _KNOWLEDGE and than in _KNOWLEDGE:
        return _KNOWLEDGE.index(rule) < _KNOWLEDGE.index(than)
    return rule == INHERITED.rule or than == GAME_MASTER.rule
