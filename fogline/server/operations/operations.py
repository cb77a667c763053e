"""Running one GraphQL operation: admit it, check its scopes and its cost, then execute or stream it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, aclosing, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from inspect import isawaitable
from typing import Any, cast

import orjson
from graphql import (
    ExecutionResult,
    GraphQLError,
    OperationType,
    create_source_event_stream,
    get_operation_ast,
)

from fogline import pacing
from fogline.auth.scopes import Scope
from fogline.gates import GatedSchema
from fogline.gates.cost import Cost, estimate, size_of
from fogline.gates.executor.compiled import CompiledExecutor
from fogline.gates.executor.paced import PacedExecutor, TooMuchWork
from fogline.gates.executor.size import AnswerTooLarge
from fogline.gates.long_inputs import lift_literals
from fogline.gates.scopes import lacking_scopes
from fogline.gates.strawberry_internals import InvalidOperation, run_with_extensions
from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.errors import Rejected, forbidden, shown
from fogline.server.operations.documents import LONGEST_KEPT, Document, Documents
from fogline.server.operations.inputs import check_variables
from fogline.server.operations.rates import RateLimiter, reading_points
from fogline.server.transport.requests import Request
from fogline.server.transport.sending import write_in_steps

MAX_COSTS_KEPT = 64
ANSWER_BYTES_PER_POINT = 2000

Answer = dict[str, Any]


@dataclass(slots=True)
class Operation:
    """An operation that has passed every check and is ready to run."""

    schema: GatedSchema
    request: Request
    document: Document
    run: PacedExecutor
    points: int  # its cost, which is charged before it runs
    charge: Callable[[float], None]
    paid: float  # points charged for this answer so far; any further work is charged afterwards
    is_large: bool = False  # whether its answer is large enough to be serialized in steps

    @property
    def kind(self) -> OperationType:
        return self.run.operation.operation

    async def result(self, run: PacedExecutor | None = None) -> ExecutionResult:
        """Runs the operation, within the hooks of the schema's extensions if there are any."""
        if not self.schema.extensions:
            return await self.execute(run or self.run)
        return await self.with_extensions(partial(self.execute, run or self.run))

    async def with_extensions(self, execute: Callable[[], Awaitable[ExecutionResult]]) -> ExecutionResult:
        request = self.request
        try:
            return await run_with_extensions(
                self.schema,
                self.document.node,
                execute,
                query=request.query,
                variables=request.variables,
                provided_operation_name=request.operation_name,
                context=self.run.context_value,
            )
        except InvalidOperation as invalid:
            raise Rejected("GRAPHQL_VALIDATION_FAILED", invalid.errors) from invalid
        except GraphQLError as error:  # which is how an extension refuses an operation
            raise Rejected("NOT_ALLOWED", [error]) from error

    async def execute(self, run: PacedExecutor) -> ExecutionResult:
        try:
            with self.metered(run):
                return cast(ExecutionResult, await _await_if_needed(run.execute_operation()))
        except (AnswerTooLarge, pacing.MemoryLimitExceeded) as error:
            raise limits.ANSWER.exceeded() from error
        except TooMuchWork as error:
            raise limits.WORK.exceeded() from error
        finally:
            run.context_value.load.forget()
            self.is_large |= run.size.is_large
            if (work := max(run.meter.charged, run.size.bytes / ANSWER_BYTES_PER_POINT)) > self.paid:
                self.charge(work - self.paid)
                self.paid = work

    @staticmethod
    def metered(run: PacedExecutor) -> AbstractContextManager[None]:
        """Counts all work done in the block on this executor's meter."""
        return pacing.metered(cast(pacing.Meter, run.meter))

    async def written(self, answer: Any) -> list[bytes]:
        """Serializes an answer, or a message that contains one, as pieces of JSON."""
        if not self.is_large:
            return [orjson.dumps(answer)]
        with self.metered(self.run):
            return await write_in_steps(answer)

    def answer(self, result: ExecutionResult) -> Answer:
        errors = {"errors": [shown(error) for error in result.errors]} if result.errors else {}
        return {
            "data": result.data,
            **errors,
            "extensions": {**(result.extensions or {}), "cost": self.points},
        }


class Operations:
    """Checks and runs operations against one schema. Holds the worker's document cache and rate limits."""

    def __init__(self, schema: GatedSchema, *, compiled: bool = True, rate_limit: int = 0) -> None:
        self.schema, self.compiled = schema, compiled
        self.rates = RateLimiter(rate_limit)
        self._queue = pacing.FairQueue()
        self.streams: Counter[str] = Counter()
        self.fallbacks: Counter[str] = Counter()  # of the compiled executor
        self.closing = asyncio.Event()  # set when the server is shutting down
        self._kept = Documents(self.schema.graphql_schema)

    def prepare(self, request: Request, context: Context) -> Operation:
        requester, size = context.requester, context.read_context.world.size
        self.rates.admit(requester)
        charge, points = partial(self.rates.charge, requester), reading_points(request.query, request.size)
        try:
            document = self._document_of(request)
            run = self.executor(request, context, document)
            if not document.possible_scopes <= context.requester.scopes:
                _check_scopes(run)
            cost = _cost(run, document, size.chunk_count)
            limits.DEPTH.check(cost.depth)
            limits.COST.check(request.cost_before + cost.points)
            points = max(points, cost.points)
            return Operation(self.schema, request, document, run, cost.points, charge, points)
        finally:
            charge(points)

    def knows(self, query: str) -> bool:
        """Whether the query is in the cache of parsed documents."""
        return query in self._kept

    def read_ahead(self, request: Request, context: Context) -> Request:
        """Does the part of `prepare` whose time grows with the request's size. Safe to call in a thread."""
        document = self._document(request.query)
        if request.variables and (operation := get_operation_ast(document.node, request.operation_name)):
            uses = document.uses[operation.name.value if operation.name else None]
            check_variables(self.schema.graphql_schema, operation, request.variables, uses)
        run = self.executor(request, context, document)
        if len(request.query) > LONGEST_KEPT:
            try:
                lift_literals(run)
            except GraphQLError as error:
                raise Rejected("INVALID_INPUT", [error]) from error
        return replace(request, ahead=(document, run))

    def _document_of(self, request: Request) -> Document:
        return request.ahead[0] if request.ahead else self._document(request.query)

    def _document(self, query: str) -> Document:
        return self._kept(query)

    def executor(self, request: Request, context: Context, document: Document | None = None) -> PacedExecutor:
        document = document or self._document_of(request)
        options: dict[str, Any] = (
            {"plans": document.plans, "counter": self.fallbacks} if self.compiled else {}
        )
        options["meter"] = pacing.Meter(self._queue, context.requester.owner_id or context.requester.identity)
        if request.ahead:
            return request.ahead[1].again(context, **options)
        run = (CompiledExecutor if self.compiled else PacedExecutor).of(
            self.schema.graphql_schema,
            document.node,
            context,
            request.variables,
            request.operation_name,
            document.chosen if self.compiled else None,
            **options,
        )
        if isinstance(run, list):
            raise Rejected("INVALID_INPUT", run)
        return run

    @asynccontextmanager
    async def stream(self, operation: Operation) -> AsyncIterator[AsyncIterator[Answer]]:
        """Yields the operation's answers. On entry, a subscription is already active and
        can miss no event.
        """
        if operation.kind is not OperationType.SUBSCRIPTION:
            yield _just(operation.answer(await operation.result()))
            return
        context = operation.run.context_value
        identity = context.requester.identity
        limits.SUBSCRIPTIONS.check(self.streams[identity] + 1)
        self.streams[identity] += 1
        try:
            source = await _await_if_needed(create_source_event_stream(operation.run))
            operation.charge(context.extra_points)
            if isinstance(source, ExecutionResult):
                error = (source.errors or [])[0]
                raise error.original_error or Rejected("INVALID_INPUT", [error])
            async with aclosing(source):
                yield self._events(operation, source)
        finally:
            self.streams[identity] -= 1
            if not self.streams[identity]:
                del self.streams[identity]

    async def _events(self, operation: Operation, source: AsyncIterator[Any]) -> AsyncIterator[Answer]:
        request, context = operation.request, operation.run.context_value
        async for event in source:
            operation.charge(operation.points)
            operation.paid = operation.points
            # Build a new executor for each event: copies of an executor share a memo, which grows with every
            # run.
            run = self.executor(request, context, operation.document).for_event(event)
            yield operation.answer(await operation.result(run))


async def _await_if_needed(value: Awaitable[Any] | Any) -> Any:
    return await value if isawaitable(value) else value


async def _just(answer: Answer) -> AsyncIterator[Answer]:
    yield answer


def _cost(run: PacedExecutor, document: Document, chunks: int) -> Cost:
    variables = run.variables
    key = (id(run.operation), chunks, *(size_of(variables.get(name)) for name in document.sizing_variables))
    cost = document.costs.get(key)
    if cost is None:
        try:
            cost = estimate(run, chunks)
        except RecursionError as error:
            raise limits.NESTING.exceeded() from error
        # A mutation's cost is not cached, since it also depends on the lists in its input.
        if len(document.costs) < MAX_COSTS_KEPT and run.operation.operation is not OperationType.MUTATION:
            document.costs[key] = cost
    return cost


def _check_scopes(run: PacedExecutor) -> None:
    try:
        lacking = [Scope[scope.name] for scope in lacking_scopes(run)]
    except GraphQLError as error:
        raise Rejected("INVALID_INPUT", [error]) from error
    if lacking:
        raise forbidden("This operation", lacking)
