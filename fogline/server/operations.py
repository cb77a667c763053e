"""Running one GraphQL operation: parse and validate once, check scopes, execute."""

from dataclasses import dataclass, field
from functools import lru_cache
from inspect import isawaitable
from typing import Any, cast

from graphql import DocumentNode, GraphQLError, OperationType, parse, specified_rules
from graphql.execution import Executor
from strawberry.execution import optimized_is_awaitable
from strawberry.schema.schema import validate_document

from fogline.auth.scopes import Scope, in_order
from fogline.resolvers.context import Context
from fogline.resolvers.root import build_schema
from fogline.server.errors import Rejected, shown
from fogline.server.executor.compiled import CompiledExecutor, Plans
from fogline.server.scoping import needed_scopes, possible_scopes

MAX_TOKENS = 200_000
# A long document is mostly data, and is not sent twice.
LONGEST_KEPT = 20_000


@dataclass(frozen=True, slots=True)
class Request:
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    may_mutate: bool = True


@dataclass(frozen=True, slots=True)
class Document:
    """A valid document, with all that can be worked out from its text alone."""

    node: DocumentNode
    possible_scopes: frozenset[Scope]
    plans: Plans = field(default_factory=dict)


class Operations:
    def __init__(self, *, compiled: bool = True) -> None:
        self.compiled = compiled
        self._schema = build_schema()
        self._kept = lru_cache(maxsize=256)(self._read)

    async def run(self, request: Request, context: Context) -> dict[str, Any]:
        result: Any = self._prepare(request, context).execute_operation()
        if isawaitable(result):
            result = await result
        if result.errors:
            return {"data": result.data, "errors": [shown(error) for error in result.errors]}
        return {"data": result.data}

    def _prepare(self, request: Request, context: Context) -> Executor[Any]:
        document = (self._kept if len(request.query) <= LONGEST_KEPT else self._read)(request.query)
        options: dict[str, Any] = {"plans": document.plans} if self.compiled else {}
        run = (CompiledExecutor if self.compiled else self._schema.execution_context_class).build(
            self._schema._schema,
            document.node,
            context_value=context,
            raw_variable_values=request.variables,
            operation_name=request.operation_name,
            is_awaitable=cast(Any, optimized_is_awaitable),
            **options,
        )
        if isinstance(run, list):
            raise Rejected("INVALID_INPUT", run)
        if run.operation.operation is OperationType.MUTATION and not request.may_mutate:
            raise Rejected("METHOD_NOT_ALLOWED", "Send a mutation by POST.", status=405)
        if not document.possible_scopes <= context.requester.scopes:
            _check_scopes(run, context.requester.scopes)
        return run

    def _read(self, query: str) -> Document:
        schema = self._schema._schema
        try:
            node = parse(query, max_tokens=MAX_TOKENS)
            errors = validate_document(schema, node, tuple(specified_rules))
        except GraphQLError as error:
            raise Rejected("GRAPHQL_PARSE_FAILED", [error]) from error
        except RecursionError as error:
            raise Rejected("GRAPHQL_PARSE_FAILED", "The query is nested too deeply.") from error
        if errors:
            raise Rejected("GRAPHQL_VALIDATION_FAILED", errors)
        return Document(node, possible_scopes(schema, node))


def _check_scopes(run: Executor[Any], held: frozenset[Scope]) -> None:
    try:
        lacking = [scope.name for scope in in_order(frozenset(needed_scopes(run) - held))]
    except GraphQLError as error:
        raise Rejected("INVALID_INPUT", [error]) from error
    if lacking:
        why = f"This operation needs the scope {' and '.join(lacking)}, which this token lacks."
        raise Rejected("FORBIDDEN", why, status=403, scopes=lacking)
