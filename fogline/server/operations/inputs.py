"""The size of what a request gives as input, checked before graphql-core coerces it value by value.

Each command has a lower limit of its own, with a more helpful refusal. The limits here only bound the work
that is done before the command is reached.
"""

from collections.abc import Mapping
from typing import Any

from graphql import (
    DocumentNode,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLSchema,
    ListValueNode,
    OperationDefinitionNode,
    TypeInfo,
    TypeInfoVisitor,
    Visitor,
    get_nullable_type,
    type_from_ast,
    visit,
)

from fogline.commands.observe.reporting import MAX_LOOKS
from fogline.commands.world.areas import MAX_AREA_HEXES
from fogline.commands.world.atlas import MAX_FEATURES
from fogline.commands.world.tiles import MAX_EDITS
from fogline.server import limits

LONGER_LISTS = {
    "HexInput": 2 * MAX_AREA_HEXES,
    "LookInput": 2 * MAX_LOOKS,
    "TileEdit": 2 * MAX_EDITS,
    "AlterationInput": 2 * MAX_AREA_HEXES,
    "AtlasPlaceInput": 2 * MAX_FEATURES,
    "[HexInput!]": 2 * MAX_FEATURES,
}


def check_variables(
    schema: GraphQLSchema,
    operation: OperationDefinitionNode,
    given: Mapping[str, Any],
    uses: Mapping[str, int],
) -> None:
    """Checks the variables' sizes. A variable is converted at each use, so it counts once per use."""
    total = 0
    for definition in operation.variable_definitions or ():
        name = definition.variable.name.value
        total += _objects(given.get(name), type_from_ast(schema, definition.type), f"${name}") * uses[name]
        limits.OBJECTS.check(total)


def check_literals(schema: GraphQLSchema, document: DocumentNode) -> None:
    types = TypeInfo(schema)

    class Lists(Visitor):
        def enter_list_value(self, node: ListValueNode, _key: Any, parent: Any, *_: Any) -> None:
            # Skip lists within lists. Only an atlas line is one, and a line may be of any length.
            if hasattr(parent, "name"):
                _check_length(len(node.values), types.get_input_type(), getattr(parent.name, "value", ""))

    visit(document, TypeInfoVisitor(types, Lists()))


def _objects(value: Any, kind: Any, name: str, is_line: bool = False) -> int:
    """Counts the input objects in `value`. A value of the wrong type is left for coercion to refuse."""
    kind = get_nullable_type(kind)
    if isinstance(kind, GraphQLList):
        items = value if isinstance(value, list) else [value]
        # An atlas line, such as a coast, has no length limit.
        if not is_line:
            _check_length(len(items), kind.of_type, name)
        return sum(_objects(each, kind.of_type, name, is_line=True) for each in items)
    if not (isinstance(kind, GraphQLInputObjectType) and isinstance(value, dict)):
        return 0
    _check_length(len(value), "fields", name)
    return 1 + sum(
        _objects(each, kind.fields[field].type, field)
        for field, each in value.items()
        if isinstance(each, list | dict) and field in kind.fields
    )


def _check_length(length: int, item: Any, name: str) -> None:
    if length > limits.LIST.most:
        kind = str(item or "values").removesuffix("!")
        most = LONGER_LISTS.get(kind, limits.LIST.most)
        of = f"{kind}: `{name[:100]}` holds {length:,}. The field's own limit is lower still"
        limits.Limit(limits.LIST.name, most, of).check(length)
