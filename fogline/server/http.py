"""GraphQL over HTTP, as a bare ASGI endpoint: the hot path owes nothing to the web framework."""

from typing import Any
from urllib.parse import parse_qsl

import orjson
from starlette.types import Receive, Scope, Send

from fogline.auth.tokens import authenticate
from fogline.commands.game import Game, NoWorld
from fogline.resolvers.context import Context
from fogline.server.errors import INTERNAL, Rejected, log
from fogline.server.operations import Operations, Request

MAX_BODY = 4 * 2**20

JSON = b"application/json"
GRAPHQL_JSON = b"application/graphql-response+json"
# Faults of a well-formed request. Clients that ask for plain JSON expect these under a 200.
_GRAPHQL_FAULTS = {"GRAPHQL_PARSE_FAILED", "GRAPHQL_VALIDATION_FAILED", "INVALID_INPUT", "FORBIDDEN"}
_ADVICE = {401: [(b"www-authenticate", b"Bearer")], 405: [(b"allow", b"GET, POST")]}


class GraphQLEndpoint:
    def __init__(self, game: Game, operations: Operations) -> None:
        self._game, self._operations = game, operations

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        media = GRAPHQL_JSON if GRAPHQL_JSON in headers.get(b"accept", b"") else JSON
        try:
            context = await self._context(headers.get(b"authorization", b""))
            status, body = (
                200,
                orjson.dumps(await self._operations.run(await _read(scope, headers, receive), context)),
            )
        except Rejected as rejected:
            status = 200 if media is JSON and rejected.code in _GRAPHQL_FAULTS else rejected.status
            body = orjson.dumps({"errors": rejected.errors})
        except Exception:
            log.exception("A request failed")
            status, body = 500, orjson.dumps({"errors": Rejected("INTERNAL_SERVER_ERROR", INTERNAL).errors})
        response_headers = [
            (b"content-type", media + b"; charset=utf-8"),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", b"no-store"),
            *_ADVICE.get(status, ()),
        ]
        await send({"type": "http.response.start", "status": status, "headers": response_headers})
        await send({"type": "http.response.body", "body": body})

    async def _context(self, authorization: bytes) -> Context:
        scheme, _, token = authorization.decode("latin-1").partition(" ")
        if scheme.lower() != "bearer":
            raise Rejected("UNAUTHENTICATED", "Send a token in the header `Authorization: Bearer ...`.", 401)
        found = await authenticate(self._game.database, token.strip())
        if found is None:
            raise Rejected("UNAUTHENTICATED", "This token is not valid.", 401)
        try:
            return Context(self._game, found[0], self._game.scene_of(found[1]))
        except NoWorld as error:
            raise Rejected("NO_WORLD", str(error), 503) from error


async def _read(scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> Request:
    fields: Any
    if scope["method"] == "GET":
        fields = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        fields |= {name: _json(fields[name], name) for name in ("variables", "extensions") if name in fields}
    elif scope["method"] != "POST":
        raise Rejected("METHOD_NOT_ALLOWED", "Use GET or POST.", 405)
    elif headers.get(b"content-type", b"").partition(b";")[0].strip().lower() != JSON:
        raise Rejected("BAD_REQUEST", "Send the header `Content-Type: application/json`.", 415)
    else:
        fields = _json(await _body(receive), "The body")
    if not isinstance(fields, dict) or not isinstance(fields.get("query"), str):
        raise Rejected("BAD_REQUEST", 'Send one object with a query: {"query": "{ world { name } }"}.')
    for name, kind in (("variables", dict), ("extensions", dict), ("operationName", str)):
        if not isinstance(fields.get(name), kind | None):
            raise Rejected("BAD_REQUEST", f"`{name}` must be {'an object' if kind is dict else 'a string'}.")
    return Request(
        fields["query"], fields.get("variables"), fields.get("operationName"), scope["method"] == "POST"
    )


async def _body(receive: Receive) -> bytearray:
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MAX_BODY:
            raise Rejected("BAD_REQUEST", f"The body is over the limit of {MAX_BODY // 2**20} MiB.", 413)
        if not message.get("more_body"):
            return body


def _json(text: str | bytearray, what: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Rejected("BAD_REQUEST", f"{what} is not valid JSON: {error}.") from error
