"""`fogline.gates` on schemas that have nothing to do with the game."""

import asyncio
import json
import subprocess
import sys
from collections import Counter
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from datetime import date
from enum import Enum, IntEnum, auto
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import pytest
import strawberry
from strawberry.extensions import FieldExtension, SchemaExtension
from strawberry.permission import BasePermission
from strawberry.schema.config import StrawberryConfig
from strawberry.types.field import StrawberryField

from fogline import gates
from fogline.gates import INHERITED, Gate, GatedSchema, SchemaError, Weight, extends, field, output
from fogline.gates.executor import compiled

EXAMPLE = Path(__file__).parents[2] / "examples/payroll.py"
OWNER = Gate("owner", "Only for its owner.", lambda thing, requester: thing.owner == requester.name)


class Scope(Enum):
    SECRETS = auto()


def context(name="ann", scopes=frozenset(Scope)):
    return {"requester": SimpleNamespace(name=name, scopes=scopes)}


def ask(schema, query, **who):
    """The same answer, whether it is run with an event loop or without."""
    result = schema.execute_sync(query, context_value=context(**who))
    again = asyncio.run(schema.execute(query, context_value=context(**who)))
    assert (result.data, str(result.errors)) == (again.data, str(again.errors))
    return result.data if not result.errors else (result.data, [each.message for each in result.errors])


def serving(kind, *things, **options):
    @strawberry.type
    class Query:
        @strawberry.field(graphql_type=list[kind])
        def things(self):
            return list(things)

    return GatedSchema(Query, scopes=Scope, **options)


@pytest.fixture
def fallbacks(monkeypatch):
    monkeypatch.setattr(compiled, "fallbacks", Counter())
    return compiled.fallbacks


@strawberry.enum
class Colour(Enum):
    RED = strawberry.enum_value("r", name="CRIMSON")


@strawberry.type
class Box:
    owner: str
    colour: Colour = Colour.RED
    made: date = date(2030, 1, 1)
    code: int | None = field(OWNER, "It opens the box.", default=7)


def test_the_example_runs_and_imports_nothing_of_the_game():
    loaded = "; import sys; print(sorted({name for name in sys.modules if name.count('.') < 2}))"
    program = f"import runpy; runpy.run_path({str(EXAMPLE)!r}, run_name='__main__'){loaded}"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    answered, refused, modules = run.stdout.splitlines()
    assert [each["salary"] for each in json.loads(answered)["staff"]] == [None, 70_000, 50_000]
    assert json.loads(refused) == ["This operation needs the scope PAY_READ."]
    names = json.loads(modules.replace("'", '"'))
    assert [name for name in names if name.startswith("fogline.")] == ["fogline.gates"]
    assert not {"sqlalchemy", "fastapi"} & set(names)


def test_a_list_of_a_plain_type_is_compiled(fallbacks):
    schema = serving(Box, Box(owner="ann"), Box(owner="bob"))
    assert ask(schema, "{ things { colour code } }")["things"] == [
        {"colour": "CRIMSON", "code": 7},
        {"colour": "CRIMSON", "code": None},
    ]
    assert fallbacks == {}
    assert ask(schema, "{ things { made code } }", name="bob")["things"][0] == {
        "made": "2030-01-01",
        "code": None,
    }


def test_a_gated_field_cannot_be_served_by_a_schema_that_would_ignore_its_gate():
    @strawberry.type
    class Query:
        box: Box

    with pytest.raises(TypeError, match="needs a `GatedSchema`"):
        strawberry.Schema(Query)


def test_gates_and_scopes_hold_through_interfaces_and_unions():
    @strawberry.interface
    class Owned:
        owner: str
        note: str | None = field(OWNER, "Private.", default="mine")
        price: int = 1

    @strawberry.type
    class Pen(Owned):
        pass

    @strawberry.type
    class Gem(Owned):
        price: int = field(
            INHERITED, "Only on this type does it need a scope.", scope=Scope.SECRETS, default=9
        )

    @strawberry.type
    class Shelf:
        first: Owned
        any: list[Pen | Gem]

    things = [Pen(owner="ann"), Gem(owner="bob")]
    schema = serving(Shelf, Shelf(first=things[1], any=things), max_cost=100)
    notes = "{ things { first { note } any { __typename ... on Owned { note } } } }"
    assert ask(schema, notes)["things"] == [
        {
            "first": {"note": None},
            "any": [{"__typename": "Pen", "note": "mine"}, {"__typename": "Gem", "note": None}],
        }
    ]
    for selection in ("first { price } }", "any { ... on Gem { price } } }", "any { ...F } }"):
        query = f"{{ things {{ {selection} }}" + " fragment F on Owned { price }" * ("...F" in selection)
        assert ask(schema, query, scopes=frozenset()) == (None, ["This operation needs the scope SECRETS."])
    assert ask(schema, "{ things { any { ... on Pen { price } } } }", scopes=frozenset())["things"]

    @strawberry.type
    class Careless(Owned):
        note: str | None = field(INHERITED, "", default="open")

    with pytest.raises(SchemaError, match=r"Careless\.note must have the gate and the scope of Owned\.note"):
        serving(Careless)


def test_a_fields_own_permission_classes_and_extensions_run_behind_its_gate():
    class NotBob(BasePermission):
        message = "Not for Bob."

        def has_permission(self, source, info, **arguments):
            return info.context["requester"].name != "bob"

    class Upper(FieldExtension):
        def resolve(self, next_, source, info, **arguments):
            return next_(source, info, **arguments).upper()

    @strawberry.type
    class Card:
        owner: str = strawberry.field(extensions=[Upper()])
        text: str | None = field(
            OWNER, "", at="owner", default=None, permission_classes=[NotBob], extensions=[Upper()]
        )

    schema = serving(Card, Card(owner="ann"), Card(owner="bob"))
    assert ask(schema, "{ things { owner text } }")["things"] == [
        {"owner": "ANN", "text": "ANN"},
        {"owner": "BOB", "text": None},
    ]
    assert ask(schema, "{ things { text } }", name="bob") == (
        {"things": [{"text": None}] * 2},
        ["Not for Bob."],
    )


def test_a_schema_extension_sees_every_field_of_a_list():
    class Blank(SchemaExtension):
        def resolve(self, next_, root, info, *args, **kwargs):
            return "" if info.field_name == "owner" else next_(root, info, *args, **kwargs)

    assert ask(serving(Box, Box(owner="ann"), extensions=[Blank]), "{ things { owner } }") == {
        "things": [{"owner": ""}]
    }


def test_cost_and_the_scopes_of_inputs_and_streams_are_checked_before_anything_runs():
    @gates.input("A filter that can hold another.")
    class Where:
        secret: str | None = gates.input_field("", default=None, scope=Scope.SECRETS)
        also: "Where | None" = gates.input_field("", default=None, name="and")

    globals()["Where"] = Where

    @strawberry.type
    class Query:
        @field(INHERITED, "", cost=Weight(points=60))
        def count(self, where: Where) -> int:
            return len(where.also.secret)

    @strawberry.type
    class Subscription:
        pass

    @extends(Subscription, INHERITED, "", scope=Scope.SECRETS, streams=True)
    async def ticks() -> AsyncGenerator[int, None]:
        yield 1

    async def first_tick(**who):
        return await anext(await schema.subscribe("subscription { ticks }", context_value=context(**who)))

    schema = GatedSchema(Query, None, Subscription, resolvers=[ticks], scopes=Scope, max_cost=100)
    count = 'count(where: {and: {secret: "abc"}})'
    assert ask(schema, f"{{ {count} }}") == {"count": 3}
    assert "needs the scope" in ask(schema, f"{{ {count} }}", scopes=frozenset())[1][0]
    assert "costs 120 points" in ask(schema, f"{{ a: {count} b: {count} }}")[1][0]
    assert asyncio.run(first_tick()).data == {"ticks": 1}
    assert asyncio.run(first_tick(scopes=frozenset())).errors[0].extensions["code"] == "FORBIDDEN"


def test_a_resolver_is_a_field_only_of_the_schemas_that_are_given_it():
    @extends(Box, OWNER, "Twice the code.")
    def double(box: strawberry.Parent[Box]) -> int | None:
        return 2 * box.code

    extended, plain = serving(Box, Box(owner="ann"), resolvers=[double]), serving(Box)
    assert ask(extended, "{ things { double } }") == {"things": [{"double": 14}]}
    assert "double" not in plain.as_str()
    assert plain.as_str().count('It opens the box. Only for its owner."') == 1


@dataclass
class Address:
    town: str


@dataclass
class Customer:
    home: Address | None

    @property
    def work(self) -> Address:
        return Address("Elsewhere")


@pytest.mark.parametrize(
    ("at", "fault"),
    [
        ("home.town", None),
        ("work.town", None),
        (None, "reads `town`, but Row declares no `town`"),
        ("house.town", "but Row declares no `house`"),
        ("home.city", "but Address declares no `city`"),
        ("work.city", "but Address declares no `city`"),
        ("home.town; x", "is not a dotted path"),
    ],
)
def test_paths_are_checked_when_the_schema_is_built(at, fault):
    @output("A customer.", of=type("Row", (Customer,), {}))
    class Shown:
        town: str = field(INHERITED, "", at=at)

    if fault:
        with pytest.raises(SchemaError, match=fault):
            serving(Shown)
    else:
        assert (
            ask(serving(Shown, Shown(Address("Elsewhere"))), "{ things { town } }")["things"][0]["town"]
            == "Elsewhere"
        )


def test_of_must_be_a_class_that_no_other_type_describes():
    with pytest.raises(SchemaError, match="must be a class"):
        output("", of=Address("Here"))(type("Shown", (), {}))
    with pytest.raises(SchemaError, match="Shown and Box cannot both describe"):
        output("", of=Box)(type("Shown", (), {}))


def test_other_wrong_declarations_stop_the_build():
    @output("")
    class Safe:
        purse: int = field(OWNER, "")

    @extends(Safe, INHERITED, "")
    def stray() -> int:
        return 1

    @strawberry.type
    class Query:
        secret: int = field(INHERITED, "", scope=Scope.SECRETS)

    for build, fault in [
        (lambda: serving(Safe), r"Safe\.purse can be denied"),
        (lambda: serving(Box, require_gates=True), r"has no gate"),
        (lambda: serving(Box, resolvers=[stray]), "extends Safe, which no field"),
        (lambda: GatedSchema(Query), "pass that enum as `scopes`"),
    ]:
        with pytest.raises(SchemaError, match=fault):
            build()


@pytest.mark.filterwarnings("ignore:coroutine")
def test_a_gate_opens_only_on_true():
    async def forgot_to_await(source, requester):
        return False

    checks = [lambda *_: True, lambda *_: 1, lambda *_: "yes", forgot_to_await]
    assert [Gate("", "", check).opens(None, None) for check in checks] == [True, False, False, False]


def taking(kind, schema=GatedSchema, **options):
    @strawberry.type
    class Query:
        @strawberry.field
        def take(self, given: kind) -> str:
            return str(vars(given))

    return schema(Query, **options)


def test_no_way_of_setting_an_input_escapes_its_scope():
    class Level(IntEnum):
        LOWEST = 0  # which is falsy

    @strawberry.input
    class Change:
        filter: int | None = gates.input_field("", default=None, scope=Level.LOWEST)
        unset: int | None = gates.input_field("", default=strawberry.UNSET, scope=Level.LOWEST)
        maybe: strawberry.Maybe[int | None] = gates.input_field("", default=None, scope=Level.LOWEST)

    schema = taking(Change, scopes=Level)
    for given in ("filter: 1", "unset: null", "maybe: null"):
        assert ask(schema, f"{{ take(given: {{{given}}}) }}")[1] == ["This operation needs the scope LOWEST."]
    assert ask(schema, "{ take(given: {filter: null}) }")["take"]
    with pytest.raises(SchemaError, match="needs a `GatedSchema`"):
        taking(Change, strawberry.Schema)


def test_a_declaration_that_would_lose_a_gate_stops_the_build():
    @extends(Box, INHERITED, "")
    def code() -> int:
        return 7

    @strawberry.type
    class Borrower:
        borrowed = strawberry.field(resolver=code)

    @strawberry.type
    class Crate(Box):
        code: int | None = strawberry.field(default=7, extensions=[])

    @strawberry.input
    class Change:
        code: int | None = field(OWNER, "")

    for build, fault in [
        (lambda: serving(Box, resolvers=[code]), r"Box\.code is declared twice"),
        (lambda: serving(Borrower), "marked with `extends`"),
        (lambda: serving(Crate), r"Crate\.code overrides"),
        (lambda: taking(Change), r"Change\.code is an input"),
    ]:
        with pytest.raises(SchemaError, match=fault):
            build()


def test_lists_respect_a_field_subclass_and_a_types_own_check():
    class Masked(StrawberryField):
        def get_result(self, *args, **kwargs):
            return "***"

    @strawberry.type
    class Card:
        number: str = Masked(default="4111")

    @strawberry.type
    class Draft:
        text: str = "unpublished"

        @classmethod
        def is_type_of(cls, thing, info):
            return False

    assert ask(serving(Card, Card()), "{ things { number } }") == {"things": [{"number": "***"}]}
    assert ask(serving(Draft, Draft()), "{ things { text } }")[0] is None


def test_an_interface_passes_on_added_fields_and_costs_what_its_types_do():
    @strawberry.interface
    class Owned:
        owner: str

    @strawberry.type
    class Vault(Owned):
        owner: str = field(INHERITED, "", cost=Weight(points=1000))

    @extends(Owned, OWNER, "")
    def code() -> int | None:
        return 7

    schema = serving(
        Owned, Vault(owner="ann"), Vault(owner="bo"), types=[Vault], resolvers=[code], max_cost=99
    )
    assert ask(schema, "{ things { code } }") == {"things": [{"code": 7}, {"code": None}]}
    assert "the limit is 99" in ask(schema, "{ things { owner } }")[1][0]


@strawberry.input
class Part:
    part_number: int


def test_an_input_is_converted_as_strawberry_converts_it():
    def answer(declare):
        @declare
        class Order:
            all_parts: list[Annotated["Part", strawberry.lazy(__name__)]]
            node: strawberry.relay.GlobalID

        schema = taking(Order, config=StrawberryConfig(auto_camel_case=False))
        return ask(schema, '{ take(given: {all_parts: [{part_number: 1}], node: "TmQ6MQ=="}) }')["take"]

    assert answer(gates.input("")) == answer(strawberry.input)


def test_a_null_for_a_maybe_is_refused_as_strawberry_refuses_it():
    query = "query($given: Int) { take(given: $given) }"
    ours, theirs = (
        taking(strawberry.Maybe[int], schema).execute_sync(query, {"given": None})
        for schema in (GatedSchema, strawberry.Schema)
    )
    assert "cannot be explicitly set to null" in theirs.errors[0].message
    assert ours.errors[0].message == theirs.errors[0].message


def test_a_requester_is_needed_only_by_gates_and_scopes():
    schema = serving(Box, Box(owner="ann"))
    assert schema.introspect()
    result = schema.execute_sync("{ things { owner code } }")
    assert result.data == {"things": [{"owner": "ann", "code": None}]}
    assert "has no `requester`" in result.errors[0].message


def test_a_gated_field_does_not_drop_the_extensions_of_the_field_it_overrides():
    class Mask(FieldExtension):
        def resolve(self, next_, source, info):
            return "***"

    @strawberry.type
    class Card:
        number: str = strawberry.field(default="4111", extensions=[Mask()])

    @strawberry.type
    class GoldCard(Card):
        number: str = field(INHERITED, "", default="4111")

    with pytest.raises(SchemaError, match=r"GoldCard\.number overrides a field with extensions"):
        serving(GoldCard)
