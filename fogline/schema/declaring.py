"""How a type, a field and an input are declared: each with its gate and its description, on one line."""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from enum import Enum
from typing import Any, TypeVar, cast, dataclass_transform

import strawberry
from strawberry.schema_directive import Location
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField

from fogline.auth.gates import REACHED, Gate
from fogline.auth.scopes import Scope
from fogline.schema.converting import from_input
from fogline.schema.weights import Weight

T = TypeVar("T", bound=type)
F = TypeVar("F", bound=Callable[..., Any])

ROW_POINTS: dict[str, float] = {}  # by the type's name


@dataclass(frozen=True)
class Rule:
    """All that a field declares: who may read it, where its value lies, and what it costs."""

    gate: Gate
    scope: Scope | None = None
    # A dotted path into the object, or a function of it. By default, the attribute of the field's name.
    at: str | Callable[[Any], Any] | None = None
    # For a field that needs one more of a player's scopes, depending on its arguments.
    scope_for: Callable[[dict[str, Any]], Scope | None] | None = None
    weight: Weight | None = None


@strawberry.schema_directive(
    name="gate",
    locations=[Location.FIELD_DEFINITION, Location.INPUT_FIELD_DEFINITION],
    description="Where the rule fails, the field is null. Lacking the scope refuses the operation.",
)
class GateDirective:
    rule: str
    scope: Scope | None = strawberry.UNSET


def rule_of(declared: StrawberryField) -> Rule | None:
    return cast(Rule | None, declared.metadata.get("rule"))


def field(
    gate: Gate,
    description: str,
    *,
    scope: Scope | None = None,
    at: str | Callable[[Any], Any] | None = None,
    default: Any = MISSING,
    cost: Weight | None = None,
) -> Any:
    return strawberry.field(default=default, **_declared(Rule(gate, scope, at, weight=cost), description))


def given(description: str, *, default: Any = MISSING, scope: Scope | None = None) -> Any:
    """A field of an input. With a `scope`, giving it a value needs that scope."""
    options = _declared(Rule(REACHED, scope), description) if scope else {"description": description}
    if isinstance(default, list):
        return strawberry.field(default_factory=default.copy, **options)
    declared = strawberry.field(default=default, **options)
    if default is None:
        declared.default_value = strawberry.UNSET  # optional, without "= null" in the SDL
    return declared


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def output(description: str, *, of: type | None = None, points: float = 0) -> Callable[[T], T]:
    """Declares an object type.

    With `of`, the declaration describes that class of the layers below and becomes another name for it.
    Resolvers return its instances as they are, so nothing is copied to answer a query.
    `points` is what it costs to load one, for a type whose rows are long.
    """

    def declare(cls: T) -> T:
        strawberry.type(cls, description=description)
        definition = get_object_definition(cls, strict=True)
        ROW_POINTS[definition.name] = points
        if of is None:
            return cls
        definition.origin = of
        of.__strawberry_definition__ = definition  # type: ignore[attr-defined]
        return cast(T, of)

    return declare


@dataclass_transform(kw_only_default=True, field_specifiers=(given,))
def input(description: str) -> Callable[[T], T]:
    def declare(cls: T) -> T:
        made = strawberry.input(cls, description=description)
        get_object_definition(made, strict=True).from_input = from_input
        return made

    return declare


def extends(
    cls: type,
    gate: Gate,
    description: str,
    *,
    scope: Scope | None = None,
    scope_for: Callable[[dict[str, Any]], Scope | None] | None = None,
    name: str | None = None,
    streams: bool = False,
    cost: Weight | None = None,
) -> Callable[[F], F]:
    """Attaches a resolver to its type, so that types which refer to each other need not import each other."""

    def attach(resolver: F) -> F:
        rule = Rule(gate, scope, scope_for=scope_for, weight=cost)
        declared: Any = strawberry.field(resolver=resolver, name=name, **_declared(rule, description))
        declared.origin, declared.is_subscription = cls, streams
        get_object_definition(cls, strict=True).fields.append(declared)
        return resolver

    return attach


def enum(cls: type[Enum], description: str, **members: str) -> None:
    strawberry.enum(cls, description=description)
    definition = cls.__strawberry_definition__  # type: ignore[attr-defined]
    definition.values = [
        dataclasses.replace(value, description=members.get(value.name)) for value in definition.values
    ]


def _declared(rule: Rule, description: str) -> dict[str, Any]:
    # Introspection leaves directives out, so the description says it too.
    sentences = [description, rule.gate.sentence, f"Scope: {rule.scope.name}." if rule.scope else ""]
    return {
        "description": " ".join(filter(None, sentences)),
        "directives": [GateDirective(rule=rule.gate.rule, scope=rule.scope or strawberry.UNSET)],
        "metadata": {"rule": rule},
    }
