"""Every use of graphql-core's non-public API. Check this module whenever graphql-core is upgraded."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, Self, cast

from graphql import (
    GRAPHQL_MAX_INT,
    GRAPHQL_MIN_INT,
    ArgumentNode,
    DocumentNode,
    FieldNode,
    GraphQLBoolean,
    GraphQLError,
    GraphQLField,
    GraphQLID,
    GraphQLInt,
    GraphQLObjectType,
    GraphQLSchema,
    GraphQLString,
    NameNode,
    OperationType,
    SelectionSetNode,
    VariableNode,
    get_nullable_type,
)
from graphql.execution.collect_fields import FieldDetailsList, GroupedFieldSet, collect_fields
from graphql.execution.values import VariableValues, VariableValueSource
from graphql.pyutils import Path, gather_with_cancel

from fogline.gates.strawberry_internals import StrawberryExecutor, is_awaitable

__all__ = ["BaseExecutor", "FieldNodes", "Path", "Selection", "gather_with_cancel"]

FieldNodes = FieldDetailsList  # all that select one response key
Selection = GroupedFieldSet  # those, by response key


class Selections(dict[Any, Any]):
    """graphql-core's memo of what is selected where. It calls `outgrown` once it holds too many fields."""

    def __init__(self, most_fields: int, outgrown: Callable[[], None]) -> None:
        self._room, self._outgrown = most_fields, outgrown

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        had_room = self._room >= 0
        self._room -= sum(map(len, value[1][0].values()))
        if had_room and self._room < 0:
            self._outgrown()


class BaseExecutor(StrawberryExecutor):
    """graphql-core's executor, with a few hooks of our own in place of its methods.

    Subclasses override the hooks, and call the `stock_` methods for what graphql-core would have done.
    They may also read `schema`, `operation`, `fragment_definitions`, `variable_values`, `context_value`
    and `is_awaitable`.
    """

    is_part = False  # see `only`

    # Hooks

    def refusal(self) -> GraphQLError | None:
        """Asked once the variables have been coerced. With an error, nothing runs."""
        return None

    def run_object(
        self, kind: GraphQLObjectType, source: Any, path: Path | None, selection: Selection
    ) -> Any:
        return super().execute_fields(kind, source, path, selection, None)

    def run_field(self, kind: GraphQLObjectType, source: Any, nodes: FieldNodes, path: Path) -> Any:
        return self.stock_field(kind, source, nodes, path)

    def run_list(self, item_kind: Any, nodes: FieldNodes, info: Any, path: Path, items: Iterable[Any]) -> Any:
        return super().complete_iterable_value(item_kind, nodes, info, path, items, None)

    def plain_object_type(self, kind: Any, value: Any) -> GraphQLObjectType | None:
        """The object type that a field's value surely is, which spares it graphql-core's checks."""
        return None

    def on_leaf(self, value: Any) -> None:
        """Sees each scalar and enum as it goes into the answer."""

    def reports(self, error: Exception, kind: Any, path: Path) -> bool:
        """Whether a field's error is dealt with as usual. If not, the field is null and no more is said."""
        return True

    # What graphql-core does

    def stock_field(self, kind: GraphQLObjectType, source: Any, nodes: FieldNodes, path: Path) -> Any:
        return super().execute_field(kind, source, nodes, path, None)

    def stock_item(
        self, item: Any, results: list[Any], kind: Any, nodes: FieldNodes, info: Any, path: Path
    ) -> bool:
        """Appends one item of a list to `results`. True if what it appended has to be awaited."""
        if self.is_awaitable(item):
            results.append(self.complete_awaitable_list_item_value(item, kind, nodes, info, path, None))
            return True
        return self.complete_list_item_value(item, results, kind, nodes, info, path, None)

    def abandon(self, begun: list[Awaitable[Any]]) -> None:
        """Lets fields finish whose values are no longer wanted."""
        self.settle_in_background(begun)

    def selection_in(self, kind: GraphQLObjectType, nodes: FieldNodes) -> Selection:
        """The same object each time, within one run."""
        return self.collect_subfields(kind, nodes)[0]

    def keep_selections_in(self, kept: Selections) -> None:
        """Shares what is selected where with other runs of the operation that skip and include the same."""
        self._relevant_sub_fields = kept

    def run_with_kept_root(self) -> Any:
        """As `execute_operation`, but it keeps the root's selection, by which the rest are found again."""
        root, kept = self.schema.get_root_type(self.operation.operation), self._relevant_sub_fields
        if root is None:
            return super().execute_operation()
        if (root, 0) not in kept:
            try:
                collected = collect_fields(
                    self.schema, self.fragments, self.variable_values, root, self.operation
                )
            except (GraphQLError, RecursionError):
                return super().execute_operation()  # which words the error
            kept[root, 0] = [], collected
        selection, deferred, *_ = kept[root, 0][1]
        if deferred:
            return super().execute_operation()
        serially = self.operation.operation is OperationType.MUTATION
        try:
            data = self.execute_root_grouped_field_set(root, self.root_value, selection, serially, None)
        except GraphQLError as error:
            return self._failed(error)
        return self._respond(data) if self.is_awaitable(data) else self.build_response(data)

    async def _respond(self, data: Any) -> Any:
        try:
            return self.build_response(await data)
        except GraphQLError as error:
            return self._failed(error)

    def _failed(self, error: GraphQLError) -> Any:
        self.collected_errors.add(error, None)
        return self.build_response(None)

    def root_fields(self) -> dict[str, SelectionSetNode]:
        """Each response key of the operation, with a selection of that alone."""
        root = cast(GraphQLObjectType, self.schema.get_root_type(self.operation.operation))
        selection = collect_fields(self.schema, self.fragments, self.variable_values, root, self.operation)[0]
        return {
            key: SelectionSetNode(selections=tuple(each.node for each in nodes))
            for key, nodes in selection.items()
        }

    @property
    def variables(self) -> dict[str, Any]:
        return self.variable_values.coerced

    @property
    def errors(self) -> list[GraphQLError]:
        return self.collected_errors.errors

    @property
    def has_middleware(self) -> bool:
        return bool(self.middleware_manager and self.middleware_manager.middlewares)

    # Making executors

    @classmethod
    def of(
        cls,
        schema: GraphQLSchema,
        document: DocumentNode,
        context: Any,
        variables: dict[str, Any] | None,
        operation_name: str | None,
        chosen: dict[str | None, "_Chosen"] | None = None,
        **options: Any,
    ) -> Self | list[GraphQLError]:
        """Chooses the operation and coerces its variables.

        `chosen` may be kept with the document. It spares later runs that work, if their variables are simple.
        """
        known = chosen.get(operation_name) if chosen else None
        if known and (values := _simple_variables(known.signatures, variables or {})):
            given = None, context, known.operation, values
            return cls(
                schema, *known.fragments, *given, *known.resolvers, is_awaitable=is_awaitable, **options
            )
        made = cls.build(
            schema, document, None, context, variables, operation_name, is_awaitable=is_awaitable, **options
        )
        if chosen is not None and isinstance(made, BaseExecutor):
            chosen[operation_name] = _Chosen(
                made.operation,
                (made.fragment_definitions, made.fragments),
                (made.field_resolver, made.type_resolver, made.subscribe_field_resolver),
                [
                    (it.signature, _AS_GIVEN.get(get_nullable_type(it.signature.type)))
                    for it in made.variable_values.sources.values()
                ],
            )
        return cast("Self | list[GraphQLError]", made)

    def again(self, context: Any, **options: Any) -> Self:
        """A new executor of the same operation, whose variables are not coerced again."""
        document = self.schema, self.fragment_definitions, self.fragments
        resolvers = self.field_resolver, self.type_resolver, self.subscribe_field_resolver
        given = None, context, self.operation, self.variable_values
        return type(self)(*document, *given, *resolvers, is_awaitable=self.is_awaitable, **options)

    def for_event(self, event: Any) -> Self:
        return cast(Self, self.build_per_event_executor(event))

    def only(self, selection_set: SelectionSetNode, context: Any) -> Self:
        """A copy that runs part of the operation. It shares all else with this one, but for its errors."""
        part = self.for_event(None)
        part.operation, part.context_value = replace(self.operation, selection_set=selection_set), context
        part.is_part = True
        return part

    def make_variable(self, argument: ArgumentNode, value: Any) -> None:
        """Rewrites the document, so that an argument is a new variable with this coerced value."""
        name = str(len(self.variables))  # which no variable of the client's can be called
        self.variables[name] = value
        object.__setattr__(argument, "value", VariableNode(name=NameNode(value=name)))

    # graphql-core's own methods, which call the hooks

    @classmethod
    def build(cls, *args: Any, **kwargs: Any) -> Any:
        made = super().build(*args, **kwargs)
        try:
            refusal = made.refusal() if isinstance(made, BaseExecutor) else None
        except GraphQLError as error:
            refusal = error
        return [refusal] if refusal else made

    def execute_fields(self, kind: Any, source: Any, path: Any, selection: Any, _: Any) -> Any:
        return self.run_object(kind, source, path, selection)

    def execute_field(self, kind: Any, source: Any, nodes: Any, path: Any, _: Any) -> Any:
        return self.run_field(kind, source, nodes, path)

    def complete_iterable_value(self, kind: Any, nodes: Any, info: Any, path: Any, items: Any, _: Any) -> Any:
        return self.run_list(kind, nodes, info, path, items)

    def complete_value(self, kind: Any, nodes: Any, info: Any, path: Any, result: Any, group: Any) -> Any:
        if group is None and (named := self.plain_object_type(kind, result)):
            selection, deferred, *_ = self.collect_subfields(named, nodes)
            if not deferred:
                return self.run_object(named, result, path, selection)
        return super().complete_value(kind, nodes, info, path, result, group)

    def complete_leaf_value(self, kind: Any, result: Any) -> Any:  # type: ignore[override]
        self.on_leaf(value := super().complete_leaf_value(kind, result))
        return value

    def handle_field_error(self, error: Exception, kind: Any, nodes: Any, path: Any) -> None:
        if self.reports(error, kind, path):
            super().handle_field_error(error, kind, nodes, path)

    def build_response(self, data: Any) -> Any:
        # Otherwise the errors' order would depend on where the operation paused.
        if self.errors:
            self.errors.sort(key=_place_of)
        return super().build_response(data)


class _Chosen(NamedTuple):
    operation: Any
    fragments: tuple[Any, Any]
    resolvers: tuple[Any, Any, Any]
    signatures: list[tuple[Any, type | None]]  # each with the class of the values that need no coercing


_AS_GIVEN: dict[Any, type] = {GraphQLInt: int, GraphQLBoolean: bool, GraphQLString: str, GraphQLID: str}


def _simple_variables(
    signatures: list[tuple[Any, type | None]], given: dict[str, Any]
) -> VariableValues | None:
    """None unless every variable is given, as a built-in scalar that stays as it is."""
    values = VariableValues({}, {})
    for signature, cls in signatures:
        value = given.get(signature.name)
        if type(value) is not cls or (cls is int and not GRAPHQL_MIN_INT <= value <= GRAPHQL_MAX_INT):  # type: ignore[operator]
            return None
        values.sources[signature.name] = VariableValueSource(signature, value)
        values.coerced[signature.name] = value
    return values


def _place_of(error: GraphQLError) -> tuple[Any, ...]:
    return error.positions or [], [(isinstance(key, str), key) for key in error.path or ()]


def first_node(nodes: FieldNodes) -> FieldNode:
    return nodes[0].node


def identity_of(nodes: FieldNodes) -> tuple[int, ...]:
    """The same from one run of a document to the next."""
    return tuple(id(each.node) for each in nodes)


def field_of(schema: GraphQLSchema, parent: Any, name: str) -> GraphQLField:
    """Of a valid document. It also finds `__typename`, `__schema` and `__type`."""
    return cast(GraphQLField, schema.get_field(parent, name))


def unchain_tokens(document: DocumentNode) -> None:
    """Tokens point at their neighbours, so that only a full garbage collection would free any of them."""
    token = document.loc.start_token if document.loc else None
    while token:
        following, token.prev, token.next = token.next, None, None
        token = following


# graphql-core tells of its own bounds only in the words of its messages.


def has_too_many_tokens(error: GraphQLError) -> bool:
    return error.message.startswith("Syntax Error: Document contains more than")


def is_nested_too_deeply(error: GraphQLError) -> bool:
    return error.message.startswith("Syntax Error: Document is nested too deeply")


def validation_gave_up(errors: list[GraphQLError]) -> bool:
    return any(error.message == "Validation aborted." for error in errors)
