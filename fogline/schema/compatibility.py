"""Compares two schemas for changes that would break existing programs or expose guarded data."""

from collections.abc import Iterator

from graphql import DangerousChangeType, GraphQLSchema, find_breaking_changes, find_dangerous_changes

from fogline.auth.gates import GAME_MASTER, knows
from fogline.gates import INHERITED
from fogline.gates.sdl import FieldAccess, access_by_field
from fogline.rules.map.records import KnowledgeState

_KNOWLEDGE = [knows(state).rule for state in KnowledgeState]
_DEFAULTS = (
    DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
    DangerousChangeType.INPUT_FIELD_DEFAULT_VALUE_CHANGE,
)


def breaches(old: GraphQLSchema, new: GraphQLSchema) -> list[str]:
    """One line for each such change, starting with the kind of change."""
    found = [f"breaking change: {change.description}" for change in find_breaking_changes(old, new)]
    before = access_by_field(old)
    for name, access in access_by_field(new).items():
        if access.rule is None:
            found.append(f"missing gate: {name} has no gate.")
        elif name in before:
            found += _differences(name, before[name], access)
    return found


def changed_defaults(old: GraphQLSchema, new: GraphQLSchema) -> list[str]:
    """Changes of default values. Every operation still runs, but some may get a different answer."""
    return [change.description for change in find_dangerous_changes(old, new) if change.type in _DEFAULTS]


def _differences(name: str, old: FieldAccess, new: FieldAccess) -> Iterator[str]:
    was, now = old.rule or INHERITED.rule, new.rule or INHERITED.rule
    if was != now:
        how = "loosened" if _is_looser(now, was) else "tightened" if _is_looser(was, now) else "changed"
        yield f"{how} gate: {name} was `{was}` and is `{now}`."
    if old.scope == new.scope:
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
