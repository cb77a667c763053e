"""Several operations in one POST, as Apollo sends them. They run in order, within one request's limits."""

import asyncio
from dataclasses import replace
from typing import Any

import orjson
from graphql import OperationType

from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.errors import Rejected, drop_tracebacks, rejection
from fogline.server.observability.metrics import metrics_of
from fogline.server.observability.tracing import RequestTrace
from fogline.server.operations.operations import Operation
from fogline.server.operations.rates import BYTES_A_POINT, reading_points
from fogline.server.services import AppServices
from fogline.server.transport.sending import PIECE_BYTES


class Batch:
    def __init__(self, entries: list[Any], size: int) -> None:
        limits.BATCH.check(len(entries))
        self._entries, self._unpaid_bytes = entries, size
        # What its operations have used so far.
        self._cost, self._work, self._answer_bytes = 0, 0.0, 0
        self._has_written = False

    async def answer(self, services: AppServices, context: Context) -> list[bytes]:
        """A JSON list, in pieces. An operation that is refused has its errors there, and stops no other."""
        pieces = [b"["]
        for number, entry in enumerate(self._entries, 1):
            trace = RequestTrace(metrics_of(services.game), "http")
            try:
                written = await self._run(await self._prepared(services, context, entry), trace)
            except Exception as error:
                rejected = rejection(error)
                written, trace.outcome = [orjson.dumps({"errors": rejected.errors})], rejected.code
                drop_tracebacks(error)
            trace.end(context)
            self._answer_bytes += sum(map(len, written))
            for piece in (*written, b"," if number < len(self._entries) else b"]"):
                if len(pieces[-1]) + len(piece) <= PIECE_BYTES:
                    pieces[-1] += piece
                else:
                    pieces.append(piece)
            await asyncio.sleep(0)  # a short operation never pauses by itself
        services.operations.rates.charge(context.requester, max(0, self._unpaid_bytes) // BYTES_A_POINT)
        return pieces

    async def _prepared(self, services: AppServices, context: Context, entry: Any) -> Operation:
        rates, requester = services.operations.rates, context.requester
        rates.admit(requester)
        if self._has_written:
            await context.renew()  # a mutation may have ended the token
        try:
            size = len(orjson.dumps(entry))
        except orjson.JSONEncodeError:  # nested more deeply than orjson writes
            size = max(self._unpaid_bytes, limits.BODY.most // limits.BATCH.most)
        self._unpaid_bytes -= size
        try:
            request = services.requests.read(entry, requester.identity, size)
        except Rejected:
            rates.charge(requester, reading_points("", size))
            raise
        return await services.reader.prepare(
            services.operations, replace(request, cost_before=self._cost), context
        )

    async def _run(self, operation: Operation, trace: RequestTrace) -> list[bytes]:
        if trace.runs(operation).kind is OperationType.SUBSCRIPTION:
            raise Rejected("BAD_REQUEST", "A subscription cannot be part of a batch.")
        self._cost += operation.points
        self._has_written |= operation.kind is OperationType.MUTATION
        operation.run.follows(self._work, self._answer_bytes)
        try:
            return await operation.written(trace.answers(operation.answer(await operation.result())))
        finally:
            self._work += operation.run.meter.charged
