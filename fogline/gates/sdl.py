"""Each field's gate and scope, read from the SDL, so that an old schema is read just as the present one."""

from typing import NamedTuple

from graphql import (
    FieldDefinitionNode,
    GraphQLInputObjectType,
    GraphQLObjectType,
    GraphQLSchema,
    InputValueDefinitionNode,
    value_from_ast_untyped,
)

from fogline.gates.enforcing import object_fields
from fogline.gates.gate import INHERITED


class FieldAccess(NamedTuple):
    rule: str | None  # none for an output field that lacks its gate
    scope: str | None
    is_input: bool


class FurtherScope(NamedTuple):
    """What one `@alsoNeeds` says."""

    scope: str
    argument: str | None = None
    matching: str | None = None

    def __str__(self) -> str:
        when = f" when `{self.argument}` is {self.matching or 'given'}" if self.argument else ""
        return self.scope + when


def further_scopes(schema: GraphQLSchema) -> dict[str, list[FurtherScope]] | None:
    """By `Type.field`. None for a schema from before `@alsoNeeds`, which needed some but does not say."""
    if schema.get_directive("alsoNeeds") is None:
        return None
    return {
        name: [
            FurtherScope(given["scope"], given.get("argument"), given.get("matching"))
            for given in _uses("alsoNeeds", field.ast_node)
        ]
        for name, field in object_fields(schema)
    }


def access_by_field(schema: GraphQLSchema) -> dict[str, FieldAccess]:
    """By `Type.field`, for a schema built from SDL. An input field needs no gate, and is then open."""
    return {
        f"{name}.{field_name}": _access_of(field.ast_node)
        for name, kind in sorted(schema.type_map.items())
        if isinstance(kind, GraphQLObjectType | GraphQLInputObjectType) and not name.startswith("__")
        for field_name, field in kind.fields.items()
    }


def gate_table(schema: GraphQLSchema) -> list[dict[str, object]]:
    """Every output field, and every input field that needs a scope."""
    return [
        {"field": name, "rule": access.rule, "scope": access.scope, "input": access.is_input}
        for name, access in access_by_field(schema).items()
        if access.scope or not access.is_input
    ]


def _access_of(node: FieldDefinitionNode | InputValueDefinitionNode) -> FieldAccess:
    given = next(iter(_uses("gate", node)), {})
    is_input = isinstance(node, InputValueDefinitionNode)
    return FieldAccess(given.get("rule", INHERITED.rule if is_input else None), given.get("scope"), is_input)


def _uses(name: str, node: FieldDefinitionNode | InputValueDefinitionNode | None) -> list[dict[str, str]]:
    """The arguments of each use of a directive."""
    return [
        {
            argument.name.value: str(value)
            for argument in directive.arguments or ()
            if (value := value_from_ast_untyped(argument.value)) is not None
        }
        for directive in (node and node.directives) or ()
        if directive.name.value == name
    ]
