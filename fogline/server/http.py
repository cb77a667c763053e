"""GraphQL over HTTP, as a bare ASGI endpoint: the hot path owes nothing to the web framework."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

import orjson
import zstandard
from graphql import OperationType
from starlette.types import Receive, Scope, Send

from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.desk import Desk
from fogline.server.errors import Headers, Rejected, rejection
from fogline.server.idempotency import run_once
from fogline.server.operations import Operation
from fogline.server.requests import Request, read_json
from fogline.server.sse import COMPLETE, EVENT_STREAM, event_of, stream_events
from fogline.server.visits import Visit

JSON = b"application/json"
GRAPHQL_JSON = b"application/graphql-response+json"
COMPRESS_FROM = 1024
_COMPRESS: dict[bytes, Callable[[bytes], bytes]] = {
    b"zstd": zstandard.ZstdCompressor(1).compress,
    b"gzip": lambda body: gzip.compress(body, 1, mtime=0),
}
_ADVICE = {
    401: [(b"www-authenticate", b"Bearer")],
    405: [(b"allow", b"GET, POST")],
    503: [(b"retry-after", b"1")],
}


class HttpEndpoint:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        desk, headers = self._desk, dict(scope["headers"])
        accepted = _wanted(headers.get(b"accept", b""))
        media = GRAPHQL_JSON if GRAPHQL_JSON in accepted else JSON
        context, visit = None, Visit("http")
        try:
            acting_for = (
                headers[b"fogline-character"].decode("latin-1") if b"fogline-character" in headers else None
            )
            context = await desk.context(headers.get(b"authorization", b"").decode("latin-1"), acting_for)
            identity = context.requester.identity
            request = await self._request(scope, headers, receive, identity)
            operation = visit.runs(desk.operations.prepare(request, context))
            if operation.kind is OperationType.MUTATION and scope["method"] != "POST":
                raise Rejected("METHOD_NOT_ALLOWED", "Send a mutation by POST.", status=405)
            # Clients that take either list both, and mean a stream only for a subscription.
            if accepted == {EVENT_STREAM} or (
                EVENT_STREAM in accepted and operation.kind is OperationType.SUBSCRIPTION
            ):
                if b"idempotency-key" in headers and operation.kind is OperationType.MUTATION:
                    raise Rejected(
                        "BAD_REQUEST", "An `Idempotency-Key` needs an answer in JSON, not a stream."
                    )
                await stream_events(
                    desk.operations, operation, desk.operations.rates.headers(identity), receive, send, visit
                )
                visit.end(context)
                return
            status = 200
            body, extra = await self._answer(operation, context, headers.get(b"idempotency-key"), visit)
        except Exception as error:
            rejected = rejection(error)
            visit.outcome = rejected.code
            status, media, body = _refusal(rejected, accepted, media)
            extra = rejected.headers + _ADVICE.get(status, [])
        if context:
            extra = extra + desk.operations.rates.headers(context.requester.identity)
        await _respond(send, status, body, [(b"content-type", media + b"; charset=utf-8"), *extra], headers)
        visit.end(context)

    async def _request(
        self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, identity: str
    ) -> Request:
        """Reading counts against the key too, and a key that is over its rate is not read from."""
        rates, body = self._desk.operations.rates, bytearray()
        rates.admit(identity)
        try:
            request = self._desk.requests.read(await _fields(scope, headers, receive, body), identity)
        except Rejected:
            rates.charge(identity, max(limits.LEAST_POINTS, len(body) // limits.BYTES_A_POINT))
            raise
        return replace(request, size=len(body)) if len(body) >= limits.BYTES_A_POINT else request

    async def _answer(
        self, operation: Operation, context: Context, key: bytes | None, visit: Visit
    ) -> tuple[bytes, Headers]:
        if operation.kind is OperationType.SUBSCRIPTION:
            raise Rejected(
                "BAD_REQUEST", "A subscription needs a WebSocket, or `Accept: text/event-stream`.", 406
            )
        if key is None or operation.kind is OperationType.QUERY:
            return orjson.dumps(visit.answers(operation.answer(await operation.result()))), []
        body, replayed = await run_once(self._desk.operations, operation, context, key)
        if replayed:
            visit.outcome = "REPLAYED"
        else:
            visit.answers(orjson.loads(body))
        return body, [(b"idempotent-replayed", b"true")] if replayed else []


def _refusal(rejected: Rejected, accepted: frozenset[bytes], media: bytes) -> tuple[int, bytes, bytes]:
    """Clients of plain JSON or of events expect the faults of a well-formed request under a 200."""
    answer = {"errors": rejected.errors}
    is_graphql = rejected.status in (400, 403) and rejected.code != "BAD_REQUEST"
    if is_graphql and accepted == {EVENT_STREAM}:
        return 200, EVENT_STREAM, event_of(answer) + COMPLETE
    return 200 if is_graphql and media is JSON else rejected.status, media, orjson.dumps(answer)


async def _respond(send: Send, status: int, body: bytes, headers: Headers, asked: dict[bytes, bytes]) -> None:
    wanted = _wanted(asked.get(b"accept-encoding", b""))
    if len(body) >= COMPRESS_FROM and (
        encoding := next((each for each in _COMPRESS if each in wanted), None)
    ):
        body = _COMPRESS[encoding](body)
        headers.append((b"content-encoding", encoding))
    headers += (
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"vary", b"Accept-Encoding"),
    )
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@lru_cache(maxsize=64)
def _wanted(header: bytes) -> frozenset[bytes]:
    """The values of an `Accept` header, less those that it refuses with a weight of 0."""
    options = (each.partition(b";") for each in header.lower().replace(b" ", b"").split(b","))
    return frozenset(value for value, _, weight in options if weight.rstrip(b"0.") != b"q=")


async def _fields(scope: Scope, headers: dict[bytes, bytes], receive: Receive, body: bytearray) -> Any:
    """Fills `body` with what it reads."""
    if scope["method"] == "GET":
        fields = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        return fields | {
            name: read_json(fields[name], name) for name in ("variables", "extensions") if name in fields
        }
    if scope["method"] != "POST":
        raise Rejected("METHOD_NOT_ALLOWED", "Use GET or POST.", 405)
    if headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != JSON:
        raise Rejected("BAD_REQUEST", "Send the header `Content-Type: application/json`.", 415)
    while True:
        message = await receive()
        body += message.get("body", b"")
        limits.BODY.check(len(body))
        if not message.get("more_body"):
            return read_json(body, "The body")
