"""Parses and validates a query within the limits, and caches what can be worked out from its text alone."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from cachetools import LRUCache
from graphql import (
    ArgumentNode,
    DocumentNode,
    FieldNode,
    GraphQLError,
    GraphQLSchema,
    ListValueNode,
    OperationDefinitionNode,
    OverlappingFieldsCanBeMergedRule,
    Source,
    SourceLocation,
    VariableNode,
    Visitor,
    parse,
    specified_rules,
    validate,
    visit,
)

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.gates.cost import Cost, sizing_arguments
from fogline.gates.executor.compiled import Plans
from fogline.gates.graphql_internals import (
    has_too_many_tokens,
    is_nested_too_deeply,
    unchain_tokens,
    validation_gave_up,
)
from fogline.gates.scopes import possible_scopes
from fogline.gates.strawberry_internals import validation_errors
from fogline.server import limits
from fogline.server.errors import Rejected
from fogline.server.operations.inputs import check_literals

# Longer queries are not cached: they are mostly inline data, and are unlikely to be sent twice.
LONGEST_KEPT = 20_000
# A token takes about 400 bytes once it is parsed.
TOKENS_KEPT, LEAST_TOKENS = 128_000, 500


@dataclass(frozen=True, slots=True)
class Document:
    node: DocumentNode
    possible_scopes: set[Enum]
    sizing_variables: tuple[str, ...]  # the variables that its cost depends on; so does the world's size
    # how often each operation uses each variable, counting uses in every fragment
    uses: dict[str | None, Counter[str]]
    costs: dict[tuple[Any, ...], Cost] = field(default_factory=dict)
    chosen: dict[str | None, Any] = field(default_factory=dict)  # see `BaseExecutor.of`
    plans: Plans = field(default_factory=Plans)


class Documents:
    """A thread-safe LRU cache of parsed documents. Call it with a query's text."""

    def __init__(self, schema: GraphQLSchema) -> None:
        self._schema, self._lock = schema, threading.Lock()
        self._kept: LRUCache[str, Document] = LRUCache(
            TOKENS_KEPT, getsizeof=lambda document: max(LEAST_TOKENS, document.node.token_count)
        )

    def __contains__(self, query: str) -> bool:
        return len(query) <= LONGEST_KEPT and query in self._kept

    def __call__(self, query: str) -> Document:
        if len(query) > LONGEST_KEPT:
            return read_document(self._schema, query)
        with self._lock:
            document = self._kept.get(query)
        if document is None:
            document = read_document(self._schema, query)
            with self._lock:
                self._kept[query] = document
        return document


class _Counts(Visitor):
    def __init__(self, schema: GraphQLSchema) -> None:
        super().__init__()
        self._sizing_arguments = sizing_arguments(schema)
        self.fields = self.aliases = self.spreads = self.longest_list = 0
        self.sizing_variables: set[str] = set()
        self.in_operations: dict[str | None, Counter[str]] = {}
        self.in_fragments = self._uses = Counter[str]()

    def enter_operation_definition(self, node: OperationDefinitionNode, *_: Any) -> None:
        self._uses = self.in_operations[node.name.value if node.name else None] = Counter()

    def enter_fragment_definition(self, *_: Any) -> None:
        self._uses = self.in_fragments

    def enter_variable(self, node: VariableNode, key: Any, *_: Any) -> None:
        self._uses[node.name.value] += key != "variable"  # a variable's definition is not a use

    def enter_list_value(self, node: ListValueNode, *_: Any) -> None:
        self.longest_list = max(self.longest_list, len(node.values))

    def enter_field(self, node: FieldNode, *_: Any) -> None:
        self.fields += 1
        self.aliases += node.alias is not None

    def enter_fragment_spread(self, *_: Any) -> None:
        self.spreads += 1

    def enter_argument(self, node: ArgumentNode, *_: Any) -> None:
        if node.name.value in self._sizing_arguments and isinstance(node.value, VariableNode):
            self.sizing_variables.add(node.value.name.value)


class _Source(Source):
    def get_location(self, position: int) -> SourceLocation:
        """graphql-core uses a regular expression, which holds the GIL for 15 ms a megabyte."""
        before = self.body[:position]
        breaks = before.count("\n") + before.count("\r") - before.count("\r\n")
        return SourceLocation(1 + breaks, position - max(before.rfind("\n"), before.rfind("\r")))


def read_document(schema: GraphQLSchema, query: str) -> Document:
    try:
        node = parse(_Source(query), max_tokens=limits.TOKENS.most)
        unchain_tokens(node)
        visit(node, counts := _Counts(schema))
        # Check these limits before validation, since some of its rules compare every pair of fields.
        limits.ALIASES.check(counts.aliases)
        limits.FIELDS.check(counts.fields + counts.spreads + len(node.definitions))
        if counts.longest_list > limits.LIST.most:
            check_literals(schema, node)
        errors = validation_errors(schema, node)
    except GraphQLError as error:
        if has_too_many_tokens(error):
            raise limits.TOKENS.exceeded() from error
        if is_nested_too_deeply(error):
            raise limits.DEPTH.exceeded() from error
        raise Rejected("GRAPHQL_PARSE_FAILED", [error]) from error
    except RecursionError as error:
        raise limits.DEPTH.exceeded() from error
    except ValueError as error:
        raise Rejected(
            "GRAPHQL_VALIDATION_FAILED", "The query holds a number that is too long to read."
        ) from error
    if validation_gave_up(errors):
        raise _why_it_gave_up(schema, node).exceeded()
    if errors:
        raise Rejected("GRAPHQL_VALIDATION_FAILED", errors)
    uses = {name: own + counts.in_fragments for name, own in counts.in_operations.items()}
    return Document(node, possible_scopes(schema, node, PLAYER_SCOPES), tuple(counts.sizing_variables), uses)


def _why_it_gave_up(schema: GraphQLSchema, node: DocumentNode) -> limits.Limit:
    """Which limit validation hit. graphql-core gives one error for all three, so retry with fewer rules."""
    if validation_gave_up(validate(schema, node, [])):
        return limits.NESTING
    others = [rule for rule in specified_rules if rule is not OverlappingFieldsCanBeMergedRule]
    return limits.SPREADS if validation_gave_up(validate(schema, node, others)) else limits.REPEATS
