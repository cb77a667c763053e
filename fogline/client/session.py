"""Runs, pages and streams GraphQL documents that the caller writes."""

from collections.abc import AsyncGenerator, Iterable, Iterator
from typing import Any, TypeVar, cast

from msgspec import convert

from fogline.client import operations
from fogline.client.calls import call, iterate
from fogline.client.errors import NotFound, Refused
from fogline.client.operations import MapRead
from fogline.client.transport import Data, Push, Transport, Variables

T = TypeVar("T")


class Session:
    """What every group of typed methods builds on."""

    _transport: Transport

    @call
    async def execute(
        self, query: str, variables: Variables | None = None, *, idempotency_key: str | None = None
    ) -> Data:
        """Runs a query or a mutation, and returns its `data`. Raises `RequestFailed` on GraphQL errors.

        Every retry carries the same idempotency key, so a mutation happens at most once.

            name = client.execute("{ world { name } }")["world"]["name"]
        """
        return await self._transport.send(query, variables, idempotency_key)

    @call
    async def mutate(
        self, name: str, input: Variables, select: str = "", *, idempotency_key: str | None = None
    ) -> Data:
        """Runs the mutation `name`, and returns the fields of its payload that `select` names.

        Raises `Refused` if the game's rules refuse it.

            made = client.mutate("placeMarker", {"hex": Hex(3, 4), "text": "Camp"}, "marker { id }")
        """
        query = operations.mutation(name, select)
        payload: Data = (await self.execute(query, {"input": input}, idempotency_key=idempotency_key))[name]
        for error in payload.pop("errors"):
            raise Refused(error["code"], error["message"], error["field"])
        return payload

    @call
    async def nodes(self, ids: Iterable[str], select: str = "id") -> list[Data | None]:
        """Fetches up to 100 objects by id, each with its `__typename`. None is one that may not be read.

        (guild,) = client.nodes([guild_id], "... on Guild { name }")
        """
        query = f"query Nodes($ids: [ID!]!) {{ nodes(ids: $ids) {{ __typename {select}\n }} }}"
        return list((await self.execute(query, {"ids": list(ids)}))["nodes"])

    @iterate
    async def paginate(self, query: str, variables: Variables | None = None) -> AsyncGenerator[Data, None]:
        """Yields every node of a connection, and fetches each page as it is needed.

        The query must select exactly one connection, pass it `after: $after`, and select `pageInfo {
        hasNextPage endCursor }`.
        """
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

    @iterate
    def subscribe(self, query: str, variables: Variables | None = None) -> AsyncGenerator[Push, None]:
        """Yields a `Push` for each event of a subscription, and one with `resync` each time it connects.

        The stream reconnects by itself, and ends only when the server ends it.
        """
        return self._transport.stream(query, variables)

    async def _on_map(self, read: MapRead, map_id: str | None, **variables: Any) -> Data:
        return cast(
            Data, required(await self.execute(query_for(read, map_id), {"mapId": map_id, **variables}), "map")
        )

    async def _each(self, model: type[T], query: str, **variables: Any) -> AsyncGenerator[T, None]:
        async for node in self.paginate(query, variables):
            yield convert(node, model)


def query_for(read: MapRead, map_id: str | None) -> str:
    return read.own if map_id is None else read.by_id


def optional(value: Any, model: type[T]) -> T | None:
    return None if value is None else convert(value, model)


def required(value: Any, path: str) -> Any:
    """Follows a dotted path into a response. Raises `NotFound` at the first null."""
    for name in path.split("."):
        if (value := value[name]) is None:
            raise NotFound(f"There is no such {name}, or this token may not read it.")
    return value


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
