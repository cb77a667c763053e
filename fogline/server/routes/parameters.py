"""Reading a route's query string, strictly: a misspelt parameter is refused, not ignored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fastapi import HTTPException, Request

from fogline.worlds.draft import WorldError

T = TypeVar("T")


@contextmanager
def query_parameters(request: Request, *names: str) -> Iterator[dict[str, str]]:
    given = dict(request.query_params)
    if unknown := sorted(given.keys() - names):
        raise HTTPException(400, f"There is no parameter {unknown[0][:40]!r}. There are: {', '.join(names)}.")
    if len(request.query_params.multi_items()) > len(given):
        raise HTTPException(400, "Give each parameter only once.")
    try:
        yield given
    except WorldError as error:
        raise HTTPException(400, str(error)) from error


def number(given: dict[str, str], name: str, kind: Callable[[str], T], default: T) -> T:
    try:
        return kind(given[name]) if name in given else default
    except ValueError as error:
        raise WorldError(f"{name} takes a number, such as {default}, not {given[name][:40]!r}.") from error
