"""Every use of Strawberry's non-public API. Check this module whenever Strawberry is upgraded."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import MISSING
from functools import cache
from typing import Any, NamedTuple

import strawberry
from graphql import (
    DocumentNode,
    ExecutionResult,
    GraphQLEnumType,
    GraphQLError,
    GraphQLField,
    GraphQLInputField,
    GraphQLInputObjectType,
    GraphQLObjectType,
    GraphQLSchema,
    specified_rules,
    validate,
)
from strawberry.execution import optimized_is_awaitable
from strawberry.relay import GlobalID
from strawberry.schema.name_converter import NameConverter
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext, validate_document
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types import ExecutionContext, get_object_definition
from strawberry.types.base import StrawberryContainer, StrawberryList, StrawberryMaybe, StrawberryOptional
from strawberry.types.field import StrawberryField
from strawberry.types.graphql import OperationType
from strawberry.types.lazy_type import LazyType
from strawberry.types.nodes import SelectedField as SelectedField
from strawberry.types.nodes import Selection as Selection
from strawberry.utils.str_converters import to_camel_case as to_camel_case

from fogline.gates.checking import SchemaError

# graphql-core's executor, as Strawberry's `Info` needs it, and the quick test that Strawberry gives it.
StrawberryExecutor = StrawberryGraphQLCoreExecutionContext
is_awaitable: Any = optimized_is_awaitable

_DEFINITION = GraphQLCoreConverter.DEFINITION_BACKREF


def graphql_schema(schema: strawberry.Schema) -> GraphQLSchema:
    return schema._schema


def validation_errors(schema: GraphQLSchema, document: DocumentNode) -> list[GraphQLError]:
    """By the specification's rules, and those that Strawberry adds."""
    return validate_document(schema, document, tuple(specified_rules))


@contextmanager
def unwrapping(kind: type[Exception]) -> Iterator[None]:
    """An error that is raised while a type's fields are converted comes out as the cause of a `TypeError`."""
    try:
        yield
    except TypeError as error:
        if isinstance(error.__cause__, kind):
            raise error.__cause__ from None
        raise


# Types and fields


class Declared(NamedTuple):
    python_name: str
    metadata: Mapping[Any, Any]
    has_resolver: bool
    is_async: bool
    # Whether more than the reading of an attribute runs: extensions, permission classes or a field subclass.
    is_customized: bool
    null_is_a_value: bool  # for an input field: whether null means something else than leaving it out


def declared(field: GraphQLField | GraphQLInputField) -> Declared:
    its = field.extensions[_DEFINITION]
    has_default = its.default_factory is not MISSING or not (its.default is None or its.default is MISSING)
    return Declared(
        its.python_name,
        its.metadata,
        bool(its.base_resolver),
        its.is_async,
        is_customized=bool(its.extensions) or type(its).get_result is not StrawberryField.get_result,
        null_is_a_value=isinstance(field, GraphQLInputField)
        and (has_default or isinstance(its.type, StrawberryMaybe)),
    )


def resolver_of(field: Any) -> Any:
    """The function that a declared field was given, or None."""
    return field.base_resolver and field.base_resolver.wrapped_func


def own_extensions(field: Any) -> list[Any]:
    """Those that a declared field was given, without the one that runs its permission classes."""
    return field._own_extensions or []


def overridden_fields(cls: type, field: Any) -> Iterator[Any]:
    """The fields of the same name that the bases of `cls` declare."""
    for base in cls.__mro__[1:]:
        if definition := vars(base).get("__strawberry_definition__"):
            yield from (each for each in definition.fields if each.python_name == field.python_name)


_is_gated: ContextVar[bool] = ContextVar("is_gated", default=False)


@contextmanager
def building_gated_schema() -> Iterator[None]:
    token = _is_gated.set(True)
    try:
        yield
    finally:
        _is_gated.reset(token)


class _RefusesPlainSchemas(type):
    @property
    def __strawberry_directive__(cls) -> Any:
        if _is_gated.get():
            raise AttributeError("__strawberry_directive__")  # so that Strawberry ignores it
        raise SchemaError("A field of an input has a scope, so it needs a `GatedSchema`.")


class ScopedInputMarker(metaclass=_RefusesPlainSchemas):
    """Among an input field's directives, it stops a plain `strawberry.Schema` from being built.

    Strawberry never applies an input field's extensions, but it does look at each of its directives.
    """


def copy_of(field: Any, **changes: Any) -> Any:
    made = copy(field)
    made.default_value = field.default_value
    for name, value in changes.items():
        setattr(made, name, value)
    return made


def owned_by(field: Any, owner: type, is_subscription: bool) -> Any:
    field.origin, field.is_subscription = owner, is_subscription
    return field


def hide_default(field: Any) -> None:
    """Leaves an input field optional, without "= null" in the SDL."""
    field.default_value = strawberry.UNSET


def own_type_name(cls: type) -> str | None:
    definition = vars(cls).get("__strawberry_definition__")
    return definition.name if definition else None


def describe_class(cls: type, declaration: type) -> None:
    """Makes `cls` the class of the GraphQL type that `declaration` declares."""
    definition = get_object_definition(declaration, strict=True)
    definition.origin = cls
    cls.__strawberry_definition__ = definition  # type: ignore[attr-defined]


def set_row_points(cls: type, points: float) -> None:
    vars(get_object_definition(cls, strict=True))["row_points"] = points


def class_of(definition: Any) -> type:
    """For one form of a generic type, the generic class."""
    cls: type = (definition.concrete_of or definition).origin
    return cls


def class_and_row_points(kind: GraphQLObjectType) -> tuple[type, float]:
    definition = kind.extensions[_DEFINITION]
    return class_of(definition), getattr(definition, "row_points", 0)


def fields_of(cls: type) -> list[Any]:
    return list(get_object_definition(cls, strict=True).fields)


def fieldless_class_of(field: Any) -> type | None:
    """The class of a field's type, if that declares no fields of its own."""
    kind = field.type
    while isinstance(kind, StrawberryContainer):
        kind = kind.of_type
    definition = get_object_definition(kind)
    return class_of(definition) if definition and not definition.fields else None


def has_own_type_check(kind: GraphQLObjectType) -> bool:
    """Whether its class defines `is_type_of`."""
    return bool(kind.extensions[_DEFINITION].is_type_of)


def enum_names(kind: GraphQLEnumType) -> dict[Any, str]:
    """The GraphQL name of each member of its Python enum."""
    return {member: kind.coerce_output_value(member) for member in kind.extensions[_DEFINITION].wrapped_cls}


# Converting inputs. Strawberry works out each field's name and type again for every object.

_Convert = Callable[[Any], Any]


def convert_by_plan(cls: type) -> None:
    def convert(cls: type, value: Any, context: Any) -> Any:
        return _plan_for(cls, context.config.name_converter)(value)

    vars(get_object_definition(cls, strict=True)).update(from_input=convert, is_planned=True)


def leave_as_dict(cls: type) -> None:
    get_object_definition(cls, strict=True).from_input = lambda cls, value, context: value


def convert_on_coercion(schema: GraphQLSchema, kind: GraphQLInputObjectType) -> None:
    """Its values are then made along with the variables, and not when a resolver is called."""
    names = schema.extensions[_DEFINITION].config.name_converter
    kind.out_type = _plan_for(kind.extensions[_DEFINITION].origin, names)  # type: ignore[assignment, method-assign]


@cache
def _plan_for(cls: type, names: NameConverter) -> _Convert:
    definition = get_object_definition(cls, strict=True)
    plan = {
        names.from_field(field): (
            field.python_name,
            _converter(field.resolve_type(type_definition=definition), names),
        )
        for field in definition.fields
    }
    absent = {
        field.python_name: None
        for field in definition.fields
        if field.default_value is MISSING and field.default_factory is MISSING
    }

    def convert(value: Any) -> Any:
        if type(value) is cls:
            return value
        arguments = absent.copy()
        for name, each in value.items():
            python_name, inner = plan[name]
            arguments[python_name] = inner(each) if inner else each
        return cls(**arguments)

    return convert


def _converter(kind: Any, names: NameConverter) -> _Convert | None:
    """None for a scalar or an enum, which needs no converting."""
    if isinstance(kind, LazyType):
        return _converter(kind.resolve_type(), names)
    if kind is GlobalID:
        return GlobalID.from_id
    if isinstance(kind, StrawberryMaybe):
        some = _converter(kind.of_type, names)
        return lambda value: strawberry.Some(some(value) if some else value)
    if isinstance(kind, StrawberryOptional):
        present = _converter(kind.of_type, names)
        return present and (lambda value: None if value is None else present(value))
    if isinstance(kind, StrawberryList):
        item = _converter(kind.of_type, names)
        # Always a copy: a default is shared by every request.
        return (lambda values: list(map(item, values))) if item else list
    definition = get_object_definition(kind)
    # Looked up when it is needed, since an input may contain itself. An open input stays a dict.
    return (lambda value: _plan_for(kind, names)(value)) if definition and definition.fields else None


def direct_resolver(schema: GraphQLSchema, field: GraphQLField) -> Callable[..., Any] | None:
    """Calls a field's resolver as Strawberry would, without working out how at every call.

    None if anything but the resolver is to run, or if an argument needs Strawberry's own conversion.
    """
    its, owner = field.extensions[_DEFINITION], schema.extensions[_DEFINITION]
    resolver, names = its.base_resolver, owner.config.name_converter
    if not resolver or its.is_subscription or declared(field).is_customized:
        return None
    if owner.schema_converter._exception_handler_specs or not all(
        _is_planned(it.type) for it in its.arguments
    ):
        return None
    plan = {names.from_argument(it): (it.python_name, _converter(it.type, names)) for it in its.arguments}
    call, info_class, takes_self = (
        resolver.wrapped_func,
        owner.config.info_class,
        bool(resolver.self_parameter),
    )
    sources = [each.name for each in (resolver.parent_parameter, resolver.root_parameter) if each]
    info_name = resolver.info_parameter and resolver.info_parameter.name

    def resolve(source: Any, info: Any, /, **given: Any) -> Any:
        arguments = dict.fromkeys(sources, source)
        for name, value in given.items():
            python_name, convert = plan[name]
            arguments[python_name] = convert(value) if convert else value
        if info_name:
            arguments[info_name] = info_class(_raw_info=info, _field=its)
        return call(source, **arguments) if takes_self else call(**arguments)

    return resolve if callable(call) else None


def _is_planned(kind: Any) -> bool:
    # Strawberry refuses a null for a `Maybe` that is not also optional.
    while isinstance(kind, StrawberryList | StrawberryOptional) and not isinstance(kind, StrawberryMaybe):
        kind = kind.of_type
    if kind is GlobalID or isinstance(kind, StrawberryContainer | LazyType):
        return False
    definition = get_object_definition(kind)
    return definition is None or hasattr(definition, "is_planned")


# Schema extensions


class InvalidOperation(Exception):
    """A validation rule that an extension added has refused the operation."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


async def run_with_extensions(
    schema: strawberry.Schema,
    document: DocumentNode,
    execute: Callable[[], Awaitable[ExecutionResult]],
    **request: Any,
) -> ExecutionResult:
    """Calls the operation-level hooks as `Schema.execute` does, around an operation that is already parsed.

    `request` has the operation's `query`, `variables`, `provided_operation_name` and `context`.
    """
    state = ExecutionContext(
        schema=schema, allowed_operations=list(OperationType), graphql_document=document, **request
    )
    extensions = schema.get_extensions()
    for extension in extensions:
        extension.execution_context = state
    runner = schema.create_extensions_runner(state, extensions)
    async with runner.operation():
        async with runner.parsing():
            pass
        async with runner.validation():
            added = [rule for rule in state.validation_rules if rule not in specified_rules]
            if added and state.pre_execution_errors is None:
                state.pre_execution_errors = validate(schema._schema, document, added)
        if state.pre_execution_errors:
            raise InvalidOperation(state.pre_execution_errors)
        async with runner.executing():
            state.result = state.result or await execute()
    return ExecutionResult(state.result.data, state.result.errors, await runner.get_extensions_results(state))
