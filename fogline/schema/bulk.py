"""The inputs that come by the thousand, such as hexes."""

from collections.abc import Iterator

from graphql import GraphQLInputObjectType, GraphQLSchema, get_named_type, get_nullable_type, is_list_type

from fogline.auth.scopes import Scope
from fogline.schema.converting import convert_on_coercion
from fogline.schema.enforcing import rule


def convert_bulk_early(schema: GraphQLSchema) -> None:
    """Scopes are checked on coerced values, so an input that can need one stays a dict until it is used."""
    for kind in schema.type_map.values():
        for field in kind.fields.values() if isinstance(kind, GraphQLInputObjectType) else ():
            item = get_named_type(field.type)
            is_listed = is_list_type(get_nullable_type(field.type))
            if is_listed and isinstance(item, GraphQLInputObjectType) and not any(scopes_within(item)):
                convert_on_coercion(item)


def scopes_within(kind: object) -> Iterator[Scope | None]:
    for field in kind.fields.values() if isinstance(kind, GraphQLInputObjectType) else ():
        declared = rule(field)
        yield declared.scope if declared else None
        yield from scopes_within(get_named_type(field.type))
