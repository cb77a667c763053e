"""Checking a list so that a refusal says which entry it is about."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from fogline.rules.refusals import Refusal, invalid

S = TypeVar("S")
T = TypeVar("T")


def each(entries: Iterable[S], check: Callable[[S], T], *field: str) -> tuple[T, ...]:
    clean: list[T] = []
    try:
        for entry in entries:
            clean.append(check(entry))
    except Refusal as refusal:
        raise invalid(refusal.message, *field, len(clean), *(refusal.field or ())) from refusal
    return tuple(clean)


def ids_of(entries: Sequence[Any], *field: str) -> set[Any]:
    first: dict[Any, int] = {}
    for index, entry in enumerate(entries):
        if first.setdefault(entry.id, index) != index:
            raise invalid(f"Entry {first[entry.id]} has this id too.", *field, index, "id")
    return set(first)
