"""Keeping an answer's size in bounds while it is built."""

from math import inf
from typing import Any

import orjson

MOST_BYTES = 64 * 2**20
# What a value is taken to need beside its key and its text: quotes, a colon, a comma and a short number.
VALUE_BYTES = 6
# From this size, an answer's finished parts are kept as JSON, which takes a fifth of the room.
LARGE_BYTES = 2**20


class AnswerTooLarge(Exception):
    pass


class AnswerSize:
    """Counts an answer's bytes. The count is an estimate while the answer is small.

    A bounded answer raises `AnswerTooLarge` at the limit, and a large one holds `orjson.Fragment`s.
    """

    def __init__(self, *, bounded: bool) -> None:
        self.bytes, self.is_bounded = 0, bounded
        self._large: float = LARGE_BYTES if bounded else inf
        self._most: float = MOST_BYTES if bounded else inf
        self._parts: dict[int, int] = {}  # the sizes of finished parts that no larger one has taken in

    @property
    def is_large(self) -> bool:
        return self.bytes > self._large

    def leave_room(self, size: int) -> None:
        """Lowers the limit, for an answer that is sent together with others."""
        self._most -= size

    def add(self, size: int) -> None:
        self.bytes += size
        if self.bytes > self._most:
            raise AnswerTooLarge

    def rows(self, rows: list[Any], estimate: int) -> list[Any]:
        """Counts a run of a list's items, and returns what to put in the list."""
        if self.bytes + estimate <= self._large:
            self.bytes += estimate
            return rows
        written = orjson.dumps(rows)[1:-1]
        self.add(len(written))
        return [self._part(orjson.Fragment(written), len(written))]

    def written(self, json: bytes) -> Any:
        """Counts a value that is already JSON, and returns what to put in the answer."""
        self.add(len(json))
        return self._part(orjson.Fragment(json), len(json))

    def finished(self, value: dict[str, Any] | list[Any]) -> Any:
        """What to keep of an object or a list that has been counted already."""
        size = sum(
            self._parts.pop(id(each), 0) for each in (value.values() if isinstance(value, dict) else value)
        )
        if size > LARGE_BYTES:
            return self._part(value, size)
        # A copy, since orjson leaves room to spare in what it returns.
        written = memoryview(orjson.dumps(value)).tobytes()
        return self._part(orjson.Fragment(written), len(written))

    def _part(self, part: Any, size: int) -> Any:
        self._parts[id(part)] = size
        return part
