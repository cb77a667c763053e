"""Shapes that every feature uses: hexes, errors and connections."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import strawberry

from fogline import gates
from fogline.gates import INHERITED, extends, field, input, input_field, output
from fogline.rules import hexes
from fogline.rules.refusals import ErrorCode
from fogline.schema.weights import STATEMENT
from fogline.storage.db.repository import Page, cursor

T = TypeVar("T")


@output("A hex, in axial coordinates. Its column is `q`, and its row is `r + floor(q / 2)`.", of=hexes.Hex)
class Hex:
    q: int = field(INHERITED, "Grows to the east.")
    r: int = field(INHERITED, "Grows to the south.")


@input("A hex, in axial coordinates.")
class HexInput:
    q: int = input_field("Grows to the east.")
    r: int = input_field("Grows to the south.")

    @property
    def hex(self) -> hexes.Hex:
        return hexes.Hex(self.q, self.r)


def as_hexes(inputs: Iterable[HexInput]) -> list[hexes.Hex]:
    return [each.hex for each in inputs]


def arguments(input: object, **converted: object) -> dict[str, Any]:
    """An input's fields as keyword arguments, for a function whose parameters have the same names."""
    plain = {name: value.hex if isinstance(value, HexInput) else value for name, value in vars(input).items()}
    return plain | converted


@strawberry.interface(description="An object that `node` can fetch again.")
class Node:
    id: strawberry.ID = field(INHERITED, "Pass it to `node`.")


@output("A refusal. The request changed nothing.")
class UserError:
    code: ErrorCode = field(INHERITED, "For programs.")
    message: str = field(
        INHERITED, "What is wrong and what would work, from what the requester already knows."
    )
    field: list[str] | None = gates.field(INHERITED, "The path to the input at fault.")


@output("What every mutation answers with.")
class Payload:
    errors: list[UserError] = field(INHERITED, "Empty unless it was refused.", default=())


@output("Where a page lies in its list.")
class PageInfo:
    has_next_page: bool = field(INHERITED, "Whether more follows `endCursor`.")
    has_previous_page: bool = field(INHERITED, "Whether the page starts after the beginning.")
    start_cursor: str | None = field(
        INHERITED, "Pass it as `before` for the page before. Null on an empty page."
    )
    end_cursor: str | None = field(INHERITED, "Pass it as `after` for the next page. Null on an empty page.")


@output("An item, and its place in a list.")
class Edge(Generic[T]):
    cursor: str = field(INHERITED, "Pass it as `after` to go on from here.")
    node: T = field(INHERITED, "The item.")


def _edges(connection: "Connection[T]") -> list[Edge[T]]:
    page = connection.page
    return [Edge(cursor=cursor(key), node=item) for key, item in zip(page.keys, page.items, strict=True)]


def _page_info(connection: "Connection[T]") -> PageInfo:
    page = connection.page
    return PageInfo(
        has_next_page=page.has_next,
        has_previous_page=page.has_previous,
        start_cursor=cursor(page.keys[0]) if page.keys else None,
        end_cursor=cursor(page.keys[-1]) if page.keys else None,
    )


@output("A page of at most 100 items, or 500 tiles. Where a list takes `last`, that overrides `first`.")
class Connection(Generic[T]):
    page: strawberry.Private[Page[T]]
    edges: list[Edge[T]] = field(INHERITED, "The page's items, with their cursors.", at=_edges, default=None)
    nodes: list[T] = field(INHERITED, "The page's items.", at="page.items", default=None)
    page_info: PageInfo = field(INHERITED, "Where the page lies.", at=_page_info, default=None)


@extends(Connection, INHERITED, "The whole list's length.", cost=STATEMENT)
async def total_count(connection: strawberry.Parent[Any]) -> int:
    return int(await connection.page.count())


@output("Reading. Hidden is null, with no error; an empty list means looked, and found nothing.")
class Query:
    pass


@output("Each mutation is one transaction, and reports a refusal in `errors`, having changed nothing.")
class Mutation:
    pass
