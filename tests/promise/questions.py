"""Operations drawn from the live schema, so that a new field is asked about without anyone remembering to."""

from collections import defaultdict
from functools import lru_cache

from graphql import (
    GraphQLEnumType,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLNonNull,
    get_named_type,
    is_leaf_type,
    is_required_argument,
    is_required_input_field,
)

from fogline.auth.scopes import PLAYER_SCOPES_IN_EFFECT
from fogline.gates.enforcing import object_fields, policy_of
from fogline.resolvers.build import default_schema

ROOTS = ("Query", "Mutation")
WORDS = ["iron", "wolf", "ruin", "bog", "note", "", "\0"]


def owner(name):
    return name.split(".")[0]


class Catalog:
    """What a player can ask of one schema, and the ways to each field."""

    def __init__(self, schema):
        self.schema = schema
        self.fields = self.players_fields(*ROOTS)
        self.leading_to = defaultdict(list)
        for name, field in self.fields.items():
            self.leading_to[get_named_type(field.type).name].append(name)
        self.by_query, self.by_any = self._steps_from("Query"), self._steps_from(*ROOTS)
        # Asking for one of these asks for every leaf of its type as well.
        self.branches = [
            name for name, it in self.fields.items() if not is_leaf_type(get_named_type(it.type))
        ]

    def players_fields(self, *roots):
        """Every `Type.field` that a player's token could reach."""
        open_to_players = [
            (name, field)
            for name, field in object_fields(self.schema)
            if policy_of(field).scope in (None, *PLAYER_SCOPES_IN_EFFECT)
        ]
        reached, fields = set(roots), {}
        while more := {n: f for n, f in open_to_players if owner(n) in reached and n not in fields}:
            fields |= more
            reached |= {get_named_type(field.type).name for field in more.values()}
        return dict(sorted(fields.items()))

    def _steps_from(self, *roots):
        """How many fields deep each type lies."""
        steps = dict.fromkeys(roots, 0)
        while more := [
            k
            for k, names in self.leading_to.items()
            if k not in steps and any(owner(n) in steps for n in names)
        ]:
            steps |= dict.fromkeys(more, 1 + max(steps.values()))
        return steps


catalog_of = lru_cache(8)(Catalog)

# Of a game that declares nothing.
SCHEMA = default_schema().graphql_schema
USUAL = Catalog(SCHEMA)
players_fields, FIELDS, BY_QUERY, BRANCHES = (
    USUAL.players_fields,
    USUAL.fields,
    USUAL.by_query,
    USUAL.branches,
)
# Empty in such a game. `declared.play` reaches them.
ONLY_DECLARED = {name for name in FIELDS if owner(name) in ("CustomTerrain", "CustomField")}
ONLY_STREAMED = set(players_fields("Subscription")) - set(FIELDS)


class Questions:
    def __init__(self, rng, ids, hexes, size, catalog=USUAL):
        """`ids` names things that the asker may and may not see; `hexes` are worth asking about."""
        self.rng, self.ids, self.hexes, self.size = rng, sorted(ids), sorted(hexes), size
        self.catalog, self.mutating = catalog, 0.1

    def about(self, name):
        """An operation that ends at this field, by some path from a root, which may take detours."""
        path, detours = [name], self.rng.choice([0, 0, 1, 2])
        by_query, by_any = self.catalog.by_query, self.catalog.by_any
        while (kind := owner(path[0])) not in ROOTS:
            # Mostly through queries, since a mutation with drawn arguments is often refused.
            steps = by_query if kind in by_query and self.rng.random() >= self.mutating else by_any
            ways = [way for way in self.catalog.leading_to[kind] if owner(way) in steps]
            nearer = [way for way in ways if steps[owner(way)] < steps[kind]]
            path.insert(0, self.rng.choice(ways if detours > 0 else nearer))
            detours -= 1
        self.declared, self.variables = [], {}
        selection = ""
        for step in reversed(path):
            selection = self._field(step, selection)
        declared = f"({', '.join(self.declared)})" if self.declared else ""
        return f"{kind.lower()}{declared} {{ __typename {selection} }}", self.variables

    def _field(self, name, inner):
        field = self.catalog.fields[name]
        given = []
        for argument_name, argument in field.args.items():
            if is_required_argument(argument) or self.rng.random() < (
                0.05 if argument_name == "before" else 0.15
            ):
                variable = f"v{len(self.declared)}"
                self.declared.append(f"${variable}: {argument.type}")
                self.variables[variable] = self._value(argument.type, argument_name, name)
                given.append(f"{argument_name}: ${variable}")
        if {"q", "r"} <= set(field.args):
            self.variables |= dict(zip(list(self.variables)[-2:], self._hex(), strict=True))
        kind = get_named_type(field.type)
        leaves = [
            leaf
            for leaf, each in kind.fields.items()
            if f"{kind.name}.{leaf}" not in self.catalog.branches
            and f"{kind.name}.{leaf}" in self.catalog.fields
        ]
        refusal = "errors { __typename code message field }" if "errors" in kind.fields else ""
        arguments = f"({', '.join(given)})" if given else ""
        return f"{name.split('.')[1]}{arguments} {{ __typename {' '.join(leaves)} {refusal} {inner} }}"

    def _hex(self):
        if self.rng.random() < 0.6:
            return self.rng.choice(self.hexes)
        q = self.rng.randrange(self.size.columns + 1)
        return q, self.rng.randrange(self.size.rows) - q // 2

    def _value(self, kind, name, asked):
        rng = self.rng
        if isinstance(kind, GraphQLNonNull):
            return self._value(kind.of_type, name, asked)
        if isinstance(kind, GraphQLList):
            return [self._value(kind.of_type, name, asked) for _ in range(rng.choice([1, 1, 2, 3]))]
        if isinstance(kind, GraphQLEnumType):
            return rng.choice(list(kind.values))
        if kind.name == "HexInput":
            return dict(zip("qr", self._hex(), strict=True))
        if isinstance(kind, GraphQLInputObjectType):
            optional = [key for key, field in kind.fields.items() if not is_required_input_field(field)]
            chosen = {*rng.sample(optional, min(len(optional), rng.choice([0, 1, 1, 2]))), *USUALLY_GIVEN}
            keys = [key for key in kind.fields if key not in optional or key in chosen]
            return {key: self._value(kind.fields[key].type, key, asked) for key in keys}
        if kind.name == "ID":
            hint = (asked.split(".")[1] if name == "id" else name).lower()
            prefix = next((prefix for word, prefix in PREFIXES.items() if word in hint), "")
            fitting = [id for id in self.ids if id.startswith(prefix)]
            return rng.choice(fitting if fitting and rng.random() < 0.9 else self.ids)
        return rng.choice(SCALARS[kind.name] if name not in ("x", "y") else [0, 0, 0, 1])


SCALARS = {
    "Int": [1, 2, 5, 50, 50, 0, -1],
    "Float": [1, 1.5],
    "Amount": [1, 5, 10**6],
    "Boolean": [True, False],
    "String": [*WORDS[:5] * 3, *WORDS[5:]],
    "DateTime": ["2030-01-01T00:00:00Z", "2040-01-01T00:00:00Z"],
}
# These only make a fitting value likelier: any id can be drawn anywhere.
PREFIXES = {
    "character": "chr",
    "seller": "chr",
    "map": "map",
    "expedition": "exp",
    "party": "pty",
    "marker": "mrk",
    "chart": "cht",
    "attachments": "cht",
    "grant": "grt",
    "listing": "lst",
    "contract": "ctr",
    "guild": "gld",
    "entry": "ent",
    "workorder": "wrk",
    "area": "area",
    "key": "key",
    "app": "app",
    "node": ("map", "cht", "gld", "mrk", "lst"),
    "place": "plc",
    "token": "tok",
    "image": "img",
    "overlay": "ovl",
    "victim": "chr",
    "audience": ("chr", "pty", "gld", "ctr"),
}
USUALLY_GIVEN = {"target", "custom"}


def answered(value):
    """Every `Type.field` that holds something in a response."""
    if isinstance(value, list):
        for item in value:
            yield from answered(item)
    elif isinstance(value, dict):
        for name, part in value.items():
            if part is not None and "__typename" in value:
                yield f"{value['__typename']}.{name}"
            yield from answered(part)
