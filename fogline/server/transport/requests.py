"""A GraphQL request, whichever transport it came by."""

import asyncio
import json
import sys
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec
import orjson
from cachetools import LRUCache

from fogline.gates.executor.paced import PacedExecutor
from fogline.server import limits
from fogline.server.errors import Rejected
from fogline.server.operations.documents import Document

LONGEST_PERSISTED = 100_000
FEW_OBJECTS = 20_000


@dataclass(frozen=True, slots=True)
class Request:
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    size: int = 0  # in bytes
    cost_before: int = 0  # of the earlier operations of its batch
    ahead: tuple[Document, PacedExecutor] | None = None  # set by `Operations.read_ahead`


async def read_json(text: str | bytes | bytearray, what: str) -> Any:
    if len(text) > 3 * FEW_OBJECTS:
        # Parsed, `[],` takes twenty times its size.
        data = text.encode(errors="replace") if isinstance(text, str) else text
        limits.OBJECTS.check(objects := data.count(b"{") + data.count(b"["))
        if objects > FEW_OBJECTS:
            with suppress(ValueError, RecursionError):  # orjson, below, then reports the error
                return await asyncio.to_thread(_parse_yielding_gil, data)
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Rejected("BAD_REQUEST", f"{what} is not valid JSON: {error}.") from error


def _parse_yielding_gil(data: bytes | bytearray) -> Any:
    """Parses JSON without starving other threads. orjson holds the GIL; `json` can yield it in the hook."""
    msgspec.json.decode(data, type=msgspec.Raw)  # `json` alone would take NaN, and half a surrogate pair
    return json.loads(data.decode(), object_hook=lambda made: made)


class Requests:
    """Reads requests, and keeps the automatic persisted queries that Apollo and urql send."""

    def __init__(self) -> None:
        # Keyed by requester as well as by hash, so that nobody can learn which queries others have sent.
        self._persisted: LRUCache[tuple[str, str], str] = LRUCache(
            32 * 2**20, getsizeof=lambda text: 300 + len(text)
        )

    def read(self, fields: Any, identity: str, size: int = 0) -> Request:
        if not isinstance(fields, dict):
            raise Rejected("BAD_REQUEST", 'Send one object with a query: {"query": "{ world { name } }"}.')
        for name, kind in (("query", str), ("variables", dict), ("extensions", dict), ("operationName", str)):
            if (value := fields.get(name)) is not None and type(value) is not kind:
                raise Rejected(
                    "BAD_REQUEST", f"`{name}` must be {'an object' if kind is dict else 'a string'}."
                )
        query = fields.get("query")
        if (persisted := (fields.get("extensions") or {}).get("persistedQuery")) is not None:
            query = self._persist(query, persisted, identity)
        if query is None:
            raise Rejected("BAD_REQUEST", 'Send a query: {"query": "{ world { name } }"}.')
        return Request(query, fields.get("variables"), fields.get("operationName") or None, size)

    def _persist(self, query: str | None, persisted: Any, identity: str) -> str:
        digest = (
            persisted.get("sha256Hash")
            if isinstance(persisted, dict) and persisted.get("version") == 1
            else None
        )
        if not isinstance(digest, str):
            raise Rejected("BAD_REQUEST", "A `persistedQuery` has `version` 1 and a `sha256Hash`.")
        if not query:
            if (query := self._persisted.get((identity, digest))) is None:
                # Clients recognize this error by its message.
                raise Rejected("PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound", status=200)
        elif sha256(query.encode(errors="replace")).hexdigest() != digest:
            raise Rejected("BAD_REQUEST", "The `sha256Hash` is not that of the query.")
        elif len(query) <= LONGEST_PERSISTED:
            self._persisted[identity, digest] = sys.intern(query)
        return query
