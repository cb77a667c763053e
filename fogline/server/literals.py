"""Data that is written in a query, and not sent as variables.

graphql-core coerces it when its field runs, without yielding. Its syntax tree is thirty objects for a hex.
"""

from typing import Any

from graphql import GraphQLError, ListValueNode, NameNode, ObjectValueNode, VariableNode, get_argument_values
from graphql.execution import Executor

from fogline.server.errors import Rejected
from fogline.server.scoping import selected_fields


def lift_literals(run: Executor[Any]) -> None:
    """Makes a variable of each list and object. It rewrites the document, which must not be shared."""
    variables = run.variable_values.coerced
    try:
        for node, field in selected_fields(run):
            values = get_argument_values(field, node, run.variable_values)
            for argument in node.arguments or ():
                if isinstance(argument.value, ListValueNode | ObjectValueNode):
                    name = str(len(variables))  # which no variable of the client's can be called
                    variables[name] = values[argument.name.value]
                    object.__setattr__(argument, "value", VariableNode(name=NameNode(value=name)))
    except GraphQLError as error:
        raise Rejected("INVALID_INPUT", [error]) from error
