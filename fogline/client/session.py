"""Operations of the caller's own: run, paged or streamed."""

from collections.abc import AsyncGenerator, Iterator
from typing import Any, Self

import httpx

from fogline.client import operations
from fogline.client.errors import NotFound, Refused
from fogline.client.transport import Data, Push, Retries, Transport, Variables


class Session:
    def __init__(
        self,
        url: str,
        token: str,
        *,
        acting_for: str | None = None,
        retries: Retries | None = None,
        timeout: float = 30,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """`url` is the endpoint's, as in `http://127.0.0.1:8000/graphql`. `acting_for` needs ADMIN."""
        token = token.strip()
        # Checked here, because the HTTP library's own complaint would quote it.
        if not (token and token.isascii() and token.isprintable()):
            raise ValueError("A token is one line of ASCII.")
        if httpx.URL(url).scheme not in ("http", "https"):
            raise ValueError("The URL must begin with http:// or https://.")
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        headers |= {"Fogline-Character": acting_for} if acting_for else {}
        http = httpx.AsyncClient(headers=headers, timeout=timeout, transport=transport)
        self._transport = Transport(http, url, retries or Retries())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.http.aclose()

    async def execute(
        self, query: str, variables: Variables | None = None, *, idempotency_key: str | None = None
    ) -> Data:
        """The `data` of a query or mutation. However often a mutation is retried, it happens once."""
        return await self._transport.send(query, variables, idempotency_key)

    async def mutate(
        self, name: str, input: Variables, select: str = "", *, idempotency_key: str | None = None
    ) -> Data:
        """What `select` asks of the mutation's payload. Raises `Refused` if the game refuses it."""
        query = operations.mutation(name, select)
        payload: Data = (await self.execute(query, {"input": input}, idempotency_key=idempotency_key))[name]
        for error in payload.pop("errors"):
            raise Refused(error["code"], error["message"], error["field"])
        return payload

    async def paginate(self, query: str, variables: Variables | None = None) -> AsyncGenerator[Data, None]:
        """The nodes of the one connection that takes `$after` and selects `pageInfo`, page by page."""
        variables = dict(variables or {})
        while True:
            nodes, page = _page(await self.execute(query, variables))
            if page["hasNextPage"] and page["endCursor"] == variables.get("after"):
                raise ValueError("The same page came twice. Pass `after: $after` to the connection.")
            for node in nodes:
                yield node
            if not page["hasNextPage"]:
                return
            variables["after"] = page["endCursor"]

    def subscribe(self, query: str, variables: Variables | None = None) -> AsyncGenerator[Push, None]:
        """Reconnects by itself, and ends only when the server ends it."""
        return self._transport.stream(query, variables)


def _page(data: Data) -> tuple[list[Data], Data]:
    reached = list(_objects(data))
    connections = [each for each in reached if each and "pageInfo" in each]
    if not connections and None in reached:
        raise NotFound("There is no such list, or this token may not read it.")
    match connections:
        case [{"pageInfo": {"hasNextPage": _, "endCursor": _} as page, "nodes": nodes}]:
            return nodes, page
        case [{"pageInfo": {"hasNextPage": _, "endCursor": _} as page, "edges": edges}]:
            return [edge["node"] for edge in edges], page
    raise ValueError(
        "Select one connection, with `nodes` or `edges`, and `pageInfo { hasNextPage endCursor }`."
    )


def _objects(value: Any) -> Iterator[Data | None]:
    if value is None or isinstance(value, dict):
        yield value
        for each in (value or {}).values():
            yield from _objects(each)
