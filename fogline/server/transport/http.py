"""GraphQL over HTTP, as a bare ASGI endpoint, so that the hot path avoids the web framework's overhead."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

import orjson
from graphql import OperationType
from starlette.types import Receive, Scope, Send

from fogline.auth.tokens import Requester
from fogline.gates.executor.size import LARGE_BYTES
from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.errors import Headers, Rejected, drop_tracebacks, rejection
from fogline.server.observability.metrics import metrics_of
from fogline.server.observability.tracing import RequestTrace
from fogline.server.operations.idempotency import run_once
from fogline.server.operations.operations import Operation
from fogline.server.operations.rates import reading_points
from fogline.server.prefixes import prefix_of
from fogline.server.services import AppServices
from fogline.server.transport.batches import Batch
from fogline.server.transport.negotiation import EVENT_STREAM, JSON, Accepted, accepted, encoding
from fogline.server.transport.reading import SHORT_BODY
from fogline.server.transport.requests import Request, read_json
from fogline.server.transport.sending import ENCODINGS, compressed, send_body
from fogline.server.transport.sse import COMPLETE, event_of, stream_events

# Under `fogline serve`, the connection's own timer ends a stalled upload. This is for other ASGI servers.
LONGEST_UPLOAD_SECONDS = 600
COMPRESS_FROM = 1024
_HEADERS_BY_STATUS = {
    401: [(b"www-authenticate", b"Bearer")],
    405: [(b"allow", b"GET, POST")],
    503: [(b"retry-after", b"1")],
}


class Body:
    """Reads a request's body. Keeps its size, but not its bytes."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self.size = receive, 0

    async def read(self) -> bytearray:
        body = bytearray()
        while True:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise Rejected("BAD_REQUEST", "The body was cut short.")
            body += message.get("body", b"")
            self.size = len(body)
            limits.BODY.check(self.size)
            if not message.get("more_body"):
                return body


class HttpEndpoint:
    def __init__(self, services: AppServices) -> None:
        self._services, self._metrics = services, metrics_of(services.game)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        services, headers = self._services, dict(scope["headers"])
        wants = accepted(headers.get(b"accept", b""))
        context, trace, media, sent = None, RequestTrace(self._metrics, "http"), wants.json, Body(receive)
        try:
            acting_for = (
                headers[b"fogline-character"].decode("latin-1") if b"fogline-character" in headers else None
            )
            context = await services.context(
                headers.get(b"authorization", b"").decode("latin-1"), acting_for, prefix_of(scope)
            )
            asked = await self._operation(scope, headers, sent, context)
            if isinstance(asked, Batch):  # whose operations are each traced alone
                answers = await asked.answer(services, context)
                extra = services.operations.rates.headers(context.requester)
                await _respond(
                    send, 200, answers, [(b"content-type", media + b"; charset=utf-8"), *extra], headers
                )
                return
            operation = trace.runs(asked)
            if operation.kind is OperationType.MUTATION and scope["method"] != "POST":
                raise Rejected("METHOD_NOT_ALLOWED", "Send a mutation by POST.", status=405)
            if _should_stream(operation, wants, b"idempotency-key" in headers):
                await stream_events(
                    services.operations,
                    operation,
                    services.operations.rates.headers(context.requester),
                    receive,
                    send,
                    trace,
                )
                trace.end(context)
                return
            status = 200
            body, extra = await self._answer(operation, context, headers.get(b"idempotency-key"), trace)
        except Exception as error:
            rejected = rejection(error)
            trace.outcome = rejected.code
            status, media, refusal = _refusal(rejected, wants)
            body = [refusal]
            extra = rejected.headers + _HEADERS_BY_STATUS.get(status, [])
            drop_tracebacks(error)
        finally:
            services.reader.done_with(sent.size)
        if context:
            extra = extra + services.operations.rates.headers(context.requester)
        await _respond(send, status, body, [(b"content-type", media + b"; charset=utf-8"), *extra], headers)
        trace.end(context)

    async def _operation(
        self, scope: Scope, headers: dict[bytes, bytes], body: Body, context: Context
    ) -> Operation | Batch:
        services, length = self._services, headers.get(b"content-length", b"")
        if scope["method"] != "POST" or (length.isdigit() and len(length) < 9 and int(length) <= SHORT_BODY):
            return await self._prepared(await self._request(scope, headers, body, context.requester), context)
        # One long upload at a time per requester. Their others wait in the network, and not in memory.
        async with services.reader.uploads.of(context.requester):
            try:
                async with asyncio.timeout(LONGEST_UPLOAD_SECONDS):
                    request = await self._request(scope, headers, body, context.requester)
            except TimeoutError as error:
                raise Rejected("REQUEST_TIMEOUT", "The body came too slowly.", 408) from error
            return await self._prepared(request, context)

    async def _prepared(self, request: Request | Batch, context: Context) -> Operation | Batch:
        if isinstance(request, Batch):
            return request
        return await self._services.reader.prepare(self._services.operations, request, context)

    async def _request(
        self, scope: Scope, headers: dict[bytes, bytes], body: Body, requester: Requester
    ) -> Request | Batch:
        """Reads the request, unless its key is over the rate limit. An unreadable request is charged too."""
        rates = self._services.operations.rates
        rates.admit(requester)
        try:
            fields = await _fields(scope, headers, body)
            if fields and isinstance(fields, list):
                if b"idempotency-key" in headers:
                    raise Rejected("BAD_REQUEST", "An `Idempotency-Key` is for one operation, not a batch.")
                return Batch(fields, body.size)
            return self._services.requests.read(fields, requester.identity, body.size)
        except Rejected:
            rates.charge(requester, reading_points("", body.size))
            raise

    async def _answer(
        self, operation: Operation, context: Context, key: bytes | None, trace: RequestTrace
    ) -> tuple[list[bytes], Headers]:
        if operation.kind is OperationType.SUBSCRIPTION:
            raise Rejected(
                "BAD_REQUEST", "A subscription needs a WebSocket, or `Accept: text/event-stream`.", 406
            )
        if key is None or operation.kind is OperationType.QUERY:
            return await operation.written(trace.answers(operation.answer(await operation.result()))), []
        body, replayed = await run_once(self._services.allowances, operation, context, key)
        if replayed:
            trace.outcome = "REPLAYED"
        elif len(body) < LARGE_BYTES:  # parsed only for the metrics, so large answers are skipped
            trace.answers(orjson.loads(body))
        return [body], [(b"idempotent-replayed", b"true")] if replayed else []


def _should_stream(operation: Operation, wants: Accepted, has_key: bool) -> bool:
    # Whether to answer with server-sent events. Clients that accept both JSON and events list both types, and
    # expect a stream only for a subscription.
    if operation.kind is OperationType.SUBSCRIPTION:
        return wants.takes_stream
    if wants.prefers_stream and has_key and operation.kind is OperationType.MUTATION:
        if wants.takes_json:
            return False
        raise Rejected("BAD_REQUEST", "An `Idempotency-Key` needs an answer in JSON, not a stream.")
    return wants.prefers_stream


def _refusal(rejected: Rejected, wants: Accepted) -> tuple[int, bytes, bytes]:
    """The status, media type and body of a rejection.

    Clients of plain JSON or of events expect status 200 for the GraphQL errors of a well-formed request.
    """
    answer = {"errors": rejected.errors}
    is_graphql = rejected.status in (400, 403) and rejected.code != "BAD_REQUEST"
    if is_graphql and wants.prefers_stream:
        return 200, EVENT_STREAM, event_of(answer) + COMPLETE
    return 200 if is_graphql and wants.json is JSON else rejected.status, wants.json, orjson.dumps(answer)


async def _respond(
    send: Send, status: int, body: list[bytes], headers: Headers, request_headers: dict[bytes, bytes]
) -> None:
    is_long = sum(map(len, body)) >= COMPRESS_FROM
    if is_long and (packed := encoding(request_headers.get(b"accept-encoding", b""), *ENCODINGS)):
        body = await compressed(body, packed)
        headers.append((b"content-encoding", packed))
    headers += (
        (b"content-length", b"%d" % sum(map(len, body))),
        (b"cache-control", b"no-store"),
        (b"vary", b"Accept-Encoding"),
    )
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send_body(send, body)


async def _fields(scope: Scope, headers: dict[bytes, bytes], body: Body) -> Any:
    if scope["method"] == "GET":
        body.size = len(scope["query_string"])
        fields = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        return fields | {
            name: await read_json(fields[name], name)
            for name in ("variables", "extensions")
            if name in fields
        }
    if scope["method"] != "POST":
        raise Rejected("METHOD_NOT_ALLOWED", "Use GET or POST.", 405)
    if headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != JSON:
        raise Rejected("BAD_REQUEST", "Send the header `Content-Type: application/json`.", 415)
    return await read_json(await body.read(), "The body")
