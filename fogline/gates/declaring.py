"""Declaring types, fields and inputs, each with its gate and its description on one line.

A declaration changes no other type. `GatedSchema` gathers them, so one set can serve several schemas.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING
from enum import Enum
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, cast, dataclass_transform

import strawberry
from strawberry.extensions import FieldExtension

from fogline.gates import strawberry_internals as internals
from fogline.gates.checking import SchemaError
from fogline.gates.gate import INHERITED, AlsoNeeds, Gate, Policy, ScopeFor, Weight

T = TypeVar("T", bound=type)
F = TypeVar("F", bound=Callable[..., Any])

POLICY = "fogline.gates"  # its key in a field's metadata


class NeedsGatedSchema(FieldExtension):
    """Stops a plain `strawberry.Schema` from serving a gated field to everyone. `GatedSchema` removes it."""

    def apply(self, field: Any) -> None:
        raise SchemaError(
            f"The field `{field.python_name}` has a gate or a scope, so it needs a `GatedSchema`."
        )


class AddedField(NamedTuple):
    """What `extends` notes on a resolver."""

    owner: type
    policy: Policy
    options: Mapping[str, Any]  # for `strawberry.field`
    is_subscription: bool


class EnumDescription(NamedTuple):
    cls: type[Enum]
    description: str
    members: Mapping[str, str]


def field(
    gate: Gate,
    description: str,
    *,
    scope: Enum | None = None,
    at: str | Callable[[Any], Any] | None = None,
    default: Any = MISSING,
    cost: Weight | None = None,
    part: str | None = None,
    **options: Any,
) -> Any:
    """A field behind a gate. Like `strawberry.field`, whose other options it takes, it can decorate a method.

    `at` says where the value lies, if not under the field's own name: a dotted path, or a function.
    `part` names all that the value depends on, if the object comes in a `gates.tables.Table`.

        balance: int | None = field(OWNER, "In cents.", scope=Scope.READ, at="ledger.balance")
    """
    policy = Policy(gate, scope, at, weight=cost, part=part)
    options["extensions"] = [*options.get("extensions", ()), NeedsGatedSchema()]
    return strawberry.field(default=default, description=description, metadata={POLICY: policy}, **options)


def input_field(
    description: str, *, default: Any = MISSING, scope: Enum | None = None, name: str | None = None
) -> Any:
    """A field of an input. With a `scope`, giving it a value needs that scope.

    `name` is its name in the schema, for one that Python reserves, such as `from`.
    """
    options: dict[str, Any] = {"description": description, "name": name}
    if scope is not None:
        options["metadata"] = {POLICY: Policy(INHERITED, scope)}
        options["directives"] = [internals.ScopedInputMarker()]
    if isinstance(default, list):
        return strawberry.field(default_factory=default.copy, **options)
    declared = strawberry.field(default=default, **options)
    if default is None:
        internals.hide_default(declared)
    return declared


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def output(description: str, *, of: type | None = None, points: float = 0) -> Callable[[T], T]:
    """Declares an object type.

    With `of`, it describes an existing class, and the name that it is declared under then means that class.
    Resolvers return its instances as they are, so nothing is copied to answer a query.
    `points` is what it costs to load one, for a type whose rows are long.

        @output("A customer's account.", of=bank.Account)
        class Account:
            owner: str = field(INHERITED, "Whose it is.", at="customer.name")
    """

    def declare(cls: T) -> T:
        if of is not None and not isinstance(of, type):
            raise SchemaError(f"The `of` of {cls.__name__} must be a class, and is {of!r}.")
        if of is not None and (other := internals.own_type_name(of)) not in (None, cls.__name__):
            raise SchemaError(f"{cls.__name__} and {other} cannot both describe the class {of.__name__}.")
        strawberry.type(cls, description=description)
        internals.set_row_points(cls, points)
        if of is None:
            return cls
        internals.describe_class(of, cls)
        return cast(T, of)

    return declare


@dataclass_transform(kw_only_default=True, field_specifiers=(input_field,))
def input(description: str) -> Callable[[T], T]:
    """Declares an input type. It converts faster than `strawberry.input` does, which tells in long lists."""

    def declare(cls: T) -> T:
        made = strawberry.input(cls, description=description)
        internals.convert_by_plan(made)
        return made

    return declare


def open_input(name: str, description: str) -> type:
    """Declares an input whose fields each schema chooses, in `parts`.

    A resolver gets its value as a dict of the fields that were given, under their GraphQL names.
    """
    made: type = strawberry.input(type(name, (), {}), description=description)
    internals.leave_as_dict(made)
    return made


def extends(
    owner: type,
    gate: Gate,
    description: str,
    *,
    scope: Enum | None = None,
    scope_for: ScopeFor | None = None,
    streams: bool = False,
    also: Iterable[AlsoNeeds] = (),
    cost: Weight | None = None,
    **options: Any,
) -> Callable[[F], F]:
    """Declares a resolver as a field of `owner`, so that types which refer to each other need no cycle.

    The field exists in those schemas that are given the resolver, or its module, in `resolvers`.
    `streams` makes it a subscription. `scope_for` names further scopes, given the field's arguments.
    `also` tells the SDL of the scopes that the resolver checks by itself.

        @extends(Account, OWNER, "The latest first.")
        async def payments(account: Parent[Account]) -> list[Payment] | None: ...
    """

    def mark(resolver: F) -> F:
        policy = Policy(gate, scope, scope_for=scope_for, weight=cost, also=tuple(also))
        vars(resolver)[POLICY] = AddedField(owner, policy, {"description": description, **options}, streams)
        return resolver

    return mark


def enum(cls: type[Enum], description: str, **members: str) -> EnumDescription:
    """Descriptions for an enum and some of its members, to pass to `GatedSchema` in `enums`."""
    return EnumDescription(cls, description, members)


def added_fields(sources: Iterable[ModuleType | Callable[..., Any]]) -> Iterator[tuple[Any, AddedField]]:
    """Each resolver that `extends` has marked, with its mark. A module gives its own, from top to bottom."""
    for source in sources:
        if isinstance(source, ModuleType):
            own = (
                each for each in vars(source).values() if getattr(each, "__module__", "") == source.__name__
            )
            yield from ((each, vars(each)[POLICY]) for each in own if hasattr(each, POLICY))
        elif hasattr(source, POLICY):
            yield source, vars(source)[POLICY]
        else:
            raise SchemaError(f"{source!r} is neither a module nor a resolver that `extends` has marked.")
