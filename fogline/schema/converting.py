"""From a coerced input to its class, by a plan that is made once.

Strawberry works out each field's name and type again for every object, and cannot yield meanwhile. Hexes and
tile edits come by the thousand.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING
from functools import cache
from typing import Any

from graphql import GraphQLInputObjectType
from strawberry.schema.name_converter import NameConverter
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryMaybe, StrawberryOptional
from strawberry.types.maybe import Some

Convert = Callable[[Any], Any]


def from_input(cls: type, value: Mapping[str, Any], _context: object) -> Any:
    return _object(cls)(value)


def convert_on_coercion(kind: GraphQLInputObjectType) -> None:
    """Its values are then made along with the variables, which for a long request is in a thread."""
    definition = kind.extensions[GraphQLCoreConverter.DEFINITION_BACKREF]
    kind.out_type = _object(definition.origin)  # type: ignore[assignment, method-assign]


@cache
def _object(cls: type) -> Convert:
    definition = get_object_definition(cls, strict=True)
    plan = {
        NameConverter().from_field(field): (
            field.python_name,
            _converter(field.resolve_type(type_definition=definition)),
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
        given = absent.copy()
        for name, each in value.items():
            python_name, inner = plan[name]
            given[python_name] = inner(each) if inner else each
        return cls(**given)

    return convert


def _converter(kind: Any) -> Convert | None:
    """None for a scalar or an enum, which is as it should be already."""
    if isinstance(kind, StrawberryMaybe):
        assert isinstance(kind.of_type, StrawberryOptional), "Use Maybe only where null means something."
        some = _converter(kind.of_type)
        return lambda value: Some(some(value) if some else value)
    if isinstance(kind, StrawberryOptional):
        present = _converter(kind.of_type)
        return present and (lambda value: None if value is None else present(value))
    if isinstance(kind, StrawberryList):
        item = _converter(kind.of_type)
        # Always a copy: a default is shared by every request.
        return (lambda values: list(map(item, values))) if item else list
    return _object(kind) if get_object_definition(kind) else None
