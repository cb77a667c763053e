"""From a query's text to a valid document within the limits, with all that can be known from text alone."""

from dataclasses import dataclass, field
from typing import Any

from graphql import (
    ArgumentNode,
    DocumentNode,
    FieldNode,
    GraphQLError,
    GraphQLSchema,
    VariableNode,
    Visitor,
    parse,
    specified_rules,
    visit,
)
from strawberry.schema.schema import validate_document

from fogline.auth.scopes import Scope
from fogline.server import limits
from fogline.server.cost import SIZING_ARGUMENTS, Cost
from fogline.server.errors import Rejected
from fogline.server.executor.compiled import Plans
from fogline.server.scoping import possible_scopes


@dataclass(frozen=True, slots=True)
class Document:
    node: DocumentNode
    possible_scopes: frozenset[Scope]
    sizing_variables: tuple[str, ...]  # all that its cost depends on, beside the world's size
    costs: dict[tuple[Any, ...], Cost] = field(default_factory=dict)
    plans: Plans = field(default_factory=dict)


class _Census(Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.fields = self.aliases = self.spreads = 0
        self.sizing_variables: set[str] = set()

    def enter_field(self, node: FieldNode, *_: Any) -> None:
        self.fields += 1
        self.aliases += node.alias is not None

    def enter_fragment_spread(self, *_: Any) -> None:
        self.spreads += 1

    def enter_argument(self, node: ArgumentNode, *_: Any) -> None:
        if node.name.value in SIZING_ARGUMENTS and isinstance(node.value, VariableNode):
            self.sizing_variables.add(node.value.name.value)


def read_document(schema: GraphQLSchema, query: str) -> Document:
    try:
        node = parse(query, max_tokens=limits.TOKENS.most)
        visit(node, census := _Census())
        # Before validation, some of whose rules compare every field with every other.
        limits.ALIASES.check(census.aliases)
        limits.FIELDS.check(census.fields + census.spreads + len(node.definitions))
        errors = validate_document(schema, node, tuple(specified_rules))
    except GraphQLError as error:
        if error.message.startswith("Syntax Error: Document contains more than"):
            raise limits.TOKENS.exceeded() from error
        if error.message.startswith("Syntax Error: Document is nested too deeply"):
            raise limits.DEPTH.exceeded() from error
        raise Rejected("GRAPHQL_PARSE_FAILED", [error]) from error
    except RecursionError as error:
        raise limits.DEPTH.exceeded() from error
    except ValueError as error:
        raise Rejected(
            "GRAPHQL_VALIDATION_FAILED", "The query holds a number that is too long to read."
        ) from error
    # That is all that graphql-core says of fragments that are spread too deep within one another.
    if any(error.message == "Validation aborted." for error in errors):
        raise limits.DEPTH.exceeded()
    if errors:
        raise Rejected("GRAPHQL_VALIDATION_FAILED", errors)
    return Document(node, possible_scopes(schema, node), tuple(census.sizing_variables))
