"""Moving the work on long inputs to before an operation runs, where a server can do it in a thread."""

from graphql import (
    GraphQLInputObjectType,
    GraphQLSchema,
    ListValueNode,
    ObjectValueNode,
    get_argument_values,
    get_named_type,
    get_nullable_type,
    is_list_type,
)

from fogline.gates.graphql_internals import BaseExecutor
from fogline.gates.scopes import scopes_within, selected_fields
from fogline.gates.strawberry_internals import convert_on_coercion


def convert_listed_inputs_early(schema: GraphQLSchema) -> None:
    """Input objects that come in lists become their classes as soon as they are coerced.

    Scopes are checked on coerced values, so an input that can need one stays a dict until it is used.
    """
    for kind in schema.type_map.values():
        for field in kind.fields.values() if isinstance(kind, GraphQLInputObjectType) else ():
            item = get_named_type(field.type)
            is_listed = is_list_type(get_nullable_type(field.type))
            if is_listed and isinstance(item, GraphQLInputObjectType) and not scopes_within(item):
                convert_on_coercion(schema, item)


def lift_literals(run: BaseExecutor) -> None:
    """Makes a variable of each list and object that is written in the query itself.

    graphql-core would coerce it when its field runs, without yielding. This rewrites the document, which
    must not be shared. It raises `GraphQLError` for a value that does not fit.
    """
    for node, field in selected_fields(run):
        values = get_argument_values(field, node, run.variable_values)
        for argument in node.arguments or ():
            if isinstance(argument.value, ListValueNode | ObjectValueNode):
                run.make_variable(argument, values[argument.name.value])
