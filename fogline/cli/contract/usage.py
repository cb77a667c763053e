"""What of a schema one operation uses."""

from collections import defaultdict
from fnmatch import fnmatchcase
from typing import Any

from graphql import (
    ArgumentNode,
    BooleanValueNode,
    DocumentNode,
    EnumValueNode,
    FieldNode,
    GraphQLEnumType,
    GraphQLInputObjectType,
    GraphQLInterfaceType,
    GraphQLSchema,
    ListValueNode,
    NamedTypeNode,
    NullValueNode,
    ObjectFieldNode,
    ObjectValueNode,
    TypeInfo,
    TypeInfoVisitor,
    ValueNode,
    VariableNode,
    Visitor,
    get_named_type,
    visit,
)

from fogline.schema.compatibility import Change


class Usage(Visitor):
    """Its coordinates are `Type`, `Type.field`, `Type.field(argument:)`, `Enum.VALUE` and `@directive`."""

    def __init__(self, schema: GraphQLSchema, document: DocumentNode) -> None:
        super().__init__()
        self._schema, self._types = schema, TypeInfo(schema)
        self._used: set[str] = set()
        self._whole: set[str] = set()
        self._selected: defaultdict[str, list[FieldNode]] = defaultdict(list)
        self._fields: list[str] = []  # that the latest field node may mean; its arguments come next
        visit(document, TypeInfoVisitor(self._types, self))

    def meets(self, change: Change) -> bool:
        if not self._used.issuperset(change.concerns):
            return False
        if change.need is None or change.need.argument is None:
            return True
        first, *rest = change.need.argument.split(".")
        return any(
            _may_match(argument.value, rest, change.need.matching)
            for node in self._selected[change.coordinate]
            for argument in node.arguments or ()
            if argument.name.value == first
        )

    def enter_field(self, node: FieldNode, *_: Any) -> None:
        kinds: list[Any] = [parent] if (parent := self._types.get_parent_type()) else []
        if isinstance(parent, GraphQLInterfaceType):  # any of these may be the one to answer
            kinds += self._schema.get_possible_types(parent)
        self._fields = [f"{kind.name}.{node.name.value}" for kind in kinds]
        self._used.update(self._fields, (kind.name for kind in kinds))
        for each in self._fields:
            self._selected[each].append(node)
        self._use_whole(self._types.get_type())

    def enter_argument(self, node: ArgumentNode, *_: Any) -> None:
        directive = self._types.get_directive()
        for owner in [f"@{directive.name}"] if directive else self._fields:
            self._used.add(f"{owner}({node.name.value}:)")
        self._use(self._types.get_input_type())

    def enter_directive(self, node: Any, *_: Any) -> None:
        self._used.add(f"@{node.name.value}")

    def enter_named_type(self, node: NamedTypeNode, *_: Any) -> None:
        self._used.add(node.name.value)

    def enter_object_field(self, node: ObjectFieldNode, *_: Any) -> None:
        self._use(self._types.get_parent_input_type(), node.name.value)
        self._use(self._types.get_input_type())

    def enter_enum_value(self, node: EnumValueNode, *_: Any) -> None:
        self._use(self._types.get_input_type(), node.value)

    def enter_variable(self, *_: Any) -> None:
        self._use_whole(self._types.get_input_type())

    def _use(self, kind: Any, member: str | None = None) -> None:
        if named := get_named_type(kind):
            self._used.add(f"{named.name}.{member}" if member else named.name)

    def _use_whole(self, kind: Any) -> None:
        """A variable may hold any field of its input, and an enum's answer may be any of its values."""
        if (named := get_named_type(kind)) is None or named.name in self._whole:
            return
        self._whole.add(named.name)
        self._use(named)
        for name in named.values if isinstance(named, GraphQLEnumType) else ():
            self._use(named, name)
        for name, field in named.fields.items() if isinstance(named, GraphQLInputObjectType) else ():
            self._use(named, name)
            self._use_whole(field.type)


def _may_match(value: ValueNode, path: list[str], pattern: str | None) -> bool:
    if isinstance(value, VariableNode):
        return True
    if isinstance(value, ListValueNode):
        return any(_may_match(each, path, pattern) for each in value.values)
    if path:
        fields = value.fields if isinstance(value, ObjectValueNode) else ()
        return any(it.name.value == path[0] and _may_match(it.value, path[1:], pattern) for it in fields)
    if isinstance(value, NullValueNode):
        return False
    text = str(getattr(value, "value", ""))
    return fnmatchcase(text.lower() if isinstance(value, BooleanValueNode) else text, pattern or "*")
