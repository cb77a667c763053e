"""Operations drawn from the live schema for a narrow key, mostly over the fields that its scopes allow."""

import json
from collections import defaultdict
from functools import cache

from graphql import (
    GraphQLEnumType,
    GraphQLInputObjectType,
    get_named_type,
    is_leaf_type,
    is_required_argument,
    is_required_input_field,
)

from fogline.gates.enforcing import policy_of
from tests.promise.lands import SIZE
from tests.promise.questions import Questions, owner, players_fields
from tests.scopes.walls import NEED_THE_MAP_TOO, TELL_OF_CONTENT, with_included

EVERY_FIELD = players_fields("Query", "Mutation", "Subscription")
LONGEST_WAY = 7
# How often an optional argument is given.
CHANCES = {
    None: 0.15,
    "after": 0.05,
    "before": 0.05,
    "id": 0.7,
    "areaId": 0.6,
    "mapId": 0.4,
    "filter": 0.4,
    "knownOnly": 0.95,
}


def type_of(name):
    return get_named_type(EVERY_FIELD[name].type)


def allows(scopes, field):
    declared = policy_of(field)
    return not (declared and declared.scope) or declared.scope.name in with_included(scopes)


def opens(scopes, name):
    if name in TELL_OF_CONTENT and "CONTENT_READ" not in scopes:
        return False
    return allows(scopes, EVERY_FIELD[name]) and (name not in NEED_THE_MAP_TOO or "MAP_READ" in scopes)


@cache
def fields_within(scopes, *roots):
    """Every `Type.field` that these scopes lead to from the roots, with how many fields lie before it."""
    allowed = [name for name in EVERY_FIELD if opens(scopes, name)]
    depths, kinds, depth = {}, set(roots), 0
    while more := [name for name in allowed if owner(name) in kinds and name not in depths]:
        depths |= dict.fromkeys(more, depth)
        kinds |= {type_of(name).name for name in more}
        depth += 1
    return depths


@cache
def parts_of(scopes, kind):
    """The names of a type's leaves, and of its branches."""
    fields = [name for name in EVERY_FIELD if owner(name) == kind and opens(scopes, name)]
    leaves = [name for name in fields if is_leaf_type(type_of(name))]
    return leaves, [name for name in fields if name not in leaves]


@cache
def all_that_is_small(scopes, kind):
    """Selects a type's leaves, and those of its branches that take no arguments and lead no further."""
    leaves, branches = parts_of(scopes, kind)
    small = [n for n in branches if not (EVERY_FIELD[n].args or parts_of(scopes, type_of(n).name)[1])]
    inner = [f"{short(name)} {{ {all_that_is_small(scopes, type_of(name).name)} }}" for name in small]
    if kind.endswith("Connection"):
        inner.append("nodes { __typename } edges { __typename cursor node { __typename } }")
    return " ".join(["__typename", *map(short, leaves), *inner])


def short(name):
    return name.split(".")[1]


def literal(kind, value):
    named = get_named_type(kind)
    if value is None:
        return "null"
    if isinstance(value, list):
        return f"[{', '.join(literal(named, each) for each in value)}]"
    if isinstance(value, dict):
        return (
            f"{{{', '.join(f'{key}: {literal(named.fields[key].type, it)}' for key, it in value.items())}}}"
        )
    return value if isinstance(named, GraphQLEnumType) else json.dumps(value)


class NarrowQuestions(Questions):
    """A path is a list of fields from a root, each with its arguments."""

    def __init__(self, rng, scopes, hexes):
        super().__init__(rng, (), hexes, SIZE)
        self.scopes, self.cursors = frozenset(scopes), []
        self.readable = fields_within(self.scopes, "Query")
        self.branches = [name for name in self.readable if not is_leaf_type(type_of(name))]
        # The paths that have led to each type, so that most questions are about something that is there.
        self._ways = defaultdict(list)

    def path_to(self, name):
        rng, kind = self.rng, owner(name)
        if kind == "Query":
            return [self.step(name)]
        if self._ways[kind] and rng.random() < 0.7:
            paths, weights = zip(*self._ways[kind][-30:], strict=True)
            return [*rng.choices(paths, weights)[0], self.step(name)]
        return [*self.path_to(self.way_to(name)), self.step(name)]

    def way_to(self, name):
        """A field that leads to this one's type, and mostly one that lies nearer to the root."""
        ways = [way for way in self.branches if type_of(way).name == owner(name)]
        nearer = [way for way in ways if self.readable[way] < self.readable[name]]
        return self.rng.choice(ways if self.rng.random() < 0.3 else nearer)

    def further(self, path, steps):
        for _ in range(steps):
            branches = [
                n for n in parts_of(self.scopes, type_of(path[-1][0]).name)[1] if short(n) != "errors"
            ]
            if branches:
                path = [*path, self.step(self.rng.choice(branches))]
        return path

    def step(self, name, chances=CHANCES):
        arguments = {
            key: self._value(argument.type, key, name)
            for key, argument in EVERY_FIELD[name].args.items()
            if is_required_argument(argument) or self.rng.random() < chances.get(key, chances[None])
        }
        if "q" in arguments:
            arguments["q"], arguments["r"] = self._hex()
        return name, arguments

    def _value(self, kind, name, asked):
        if name in ("after", "before") and self.cursors:
            return self.rng.choice(self.cursors[-10:])
        if name == "knownOnly":
            return self.rng.random() < 0.9
        if name in ("first", "last", "columns", "rows"):
            return self.rng.choice([1, 2, 5, 5, 30, 0])
        value = super()._value(kind, name, asked)
        if isinstance(kind, GraphQLInputObjectType) and self.rng.random() < 0.95:
            fields = kind.fields
            return {
                key: part
                for key, part in value.items()
                if is_required_input_field(fields[key]) or allows(self.scopes, fields[key])
            }
        return value

    def selection(self, path, variables=None, tips=()):
        """Arguments go in `variables` if it is given, each with its type, and are otherwise written out.

        `tips` are further steps, side by side at the path's end.
        """
        inner = " ".join(self.selection([tip], variables) for tip in tips)
        for index, (name, arguments) in enumerate(reversed(path)):
            field, kind, given = EVERY_FIELD[name], type_of(name), []
            for key, value in arguments.items():
                if variables is None:
                    given.append(f"{key}: {literal(field.args[key].type, value)}")
                else:
                    given.append(f"{key}: $v{len(variables)}")
                    variables[f"v{len(variables)}"] = field.args[key].type, value
            changed = owner(name).endswith("Payload") and "id" in kind.fields
            if changed and not inner and self.rng.random() < 0.4:
                beside = "id"  # all that a key is shown of a thing that it changed and may not read
            elif not index or "errors" in kind.fields or self.rng.random() < 0.15:
                beside = all_that_is_small(self.scopes, kind.name)
            else:
                beside = "__typename"
            inner = f"{short(name)}{in_brackets(given)} {{ {beside} {inner} }}"
        return inner

    def operation(self, path, tips=()):
        variables = {} if self.rng.random() < 0.85 else None
        selection, variables = self.selection(path, variables, tips), variables or {}
        declared = in_brackets([f"${name}: {kind}" for name, (kind, _) in variables.items()])
        root = owner([*path, *tips][0][0]).lower()
        return f"{root}{declared} {{ __typename {selection} }}", {
            name: it for name, (_, it) in variables.items()
        }

    def learn(self, answer, path):
        found = [answer.get("data") or {}]
        for length, (name, _) in enumerate(path[:LONGEST_WAY], 1):
            found = list(_objects([each.get(short(name)) for each in found]))
            self.cursors += filter(None, (each.get("pageInfo", {}).get("endCursor") for each in found))
            # An empty list is no way to anything.
            if any(each.get("totalCount") != 0 for each in found):
                self._ways[type_of(name).name].append((path[:length], min(len(found), 20) / length**2))


def in_brackets(parts):
    return f"({', '.join(parts)})" if parts else ""


def _objects(value):
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)
    elif value:
        yield value
