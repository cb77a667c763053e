"""Running one GraphQL operation: parse and validate once, check scopes, execute."""

from dataclasses import dataclass
from functools import lru_cache
from inspect import isawaitable
from typing import Any, cast

from graphql import DocumentNode, GraphQLError, OperationType, parse, specified_rules
from graphql.execution import Executor
from strawberry.execution import optimized_is_awaitable
from strawberry.schema.schema import validate_document

from fogline.auth.scopes import in_order
from fogline.resolvers.context import Context
from fogline.resolvers.root import build_schema
from fogline.server.errors import Rejected, shown
from fogline.server.scoping import needed_scopes

MAX_TOKENS = 200_000
# A long document is mostly data, and is not sent twice.
LONGEST_KEPT = 20_000


@dataclass(frozen=True, slots=True)
class Request:
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    may_mutate: bool = True


async def run_operation(request: Request, context: Context) -> dict[str, Any]:
    run = _prepare(request, context)
    result: Any = run.execute_operation()
    if isawaitable(result):
        result = await result
    if result.errors:
        return {"data": result.data, "errors": [shown(error) for error in result.errors]}
    return {"data": result.data}


def _prepare(request: Request, context: Context) -> Executor[Any]:
    schema = build_schema()
    document = (_kept_document if len(request.query) <= LONGEST_KEPT else _document)(request.query)
    run = schema.execution_context_class.build(
        schema._schema,
        document,
        context_value=context,
        raw_variable_values=request.variables,
        operation_name=request.operation_name,
        is_awaitable=cast(Any, optimized_is_awaitable),
    )
    if isinstance(run, list):
        raise Rejected("INVALID_INPUT", run)
    if run.operation.operation is OperationType.MUTATION and not request.may_mutate:
        raise Rejected("METHOD_NOT_ALLOWED", "Send a mutation by POST.", status=405)
    try:
        lacking = in_order(frozenset(needed_scopes(run) - context.requester.scopes))
    except GraphQLError as error:
        raise Rejected("INVALID_INPUT", [error]) from error
    if lacking:
        names = [scope.name for scope in lacking]
        why = f"This operation needs the scope {' and '.join(names)}, which this token lacks."
        raise Rejected("FORBIDDEN", why, status=403, scopes=names)
    return run


def _document(query: str) -> DocumentNode:
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        errors = validate_document(build_schema()._schema, document, tuple(specified_rules))
    except GraphQLError as error:
        raise Rejected("GRAPHQL_PARSE_FAILED", [error]) from error
    except RecursionError as error:
        raise Rejected("GRAPHQL_PARSE_FAILED", "The query is nested too deeply.") from error
    if errors:
        raise Rejected("GRAPHQL_VALIDATION_FAILED", errors)
    return document


_kept_document = lru_cache(maxsize=256)(_document)
