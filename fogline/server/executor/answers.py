"""Keeping an answer's size in bounds while it is built, and writing a large one out."""

from collections.abc import Iterator
from typing import Any

import orjson

from fogline import pacing

MOST_BYTES = 64 * 2**20
# What a value is taken to need beside its key and its text: quotes, a colon, a comma and a short number.
VALUE_BYTES = 6
# From this size, an answer's finished parts are kept as JSON, which takes a fifth of the room.
LARGE_BYTES = 2**20
PIECE_BYTES = 2**16


class AnswerTooLarge(Exception):
    pass


class AnswerSize:
    """Counts an answer's bytes, roughly until it is large."""

    def __init__(self) -> None:
        self.bytes = 0
        self._parts: dict[int, int] = {}  # the sizes of finished parts that no larger one has taken in

    @property
    def is_large(self) -> bool:
        return self.bytes > LARGE_BYTES

    def add(self, size: int) -> None:
        self.bytes += size
        if self.bytes > MOST_BYTES:
            raise AnswerTooLarge

    def rows(self, rows: list[Any], estimate: int) -> list[Any]:
        """Counts a run of a list's items, and returns what to put in the list."""
        if self.bytes + estimate <= LARGE_BYTES:
            self.bytes += estimate
            return rows
        written = orjson.dumps(rows)[1:-1]
        self.add(len(written))
        return [self._part(orjson.Fragment(written), len(written))]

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


async def write_in_steps(answer: Any) -> list[bytes]:
    """What `orjson.dumps` would write, in pieces. It lets go of each part that it has written."""
    pieces, piece = [], bytearray()
    for written in _written(answer):
        await pacing.step()
        piece += written
        if len(piece) >= PIECE_BYTES:
            pieces.append(bytes(piece))
            piece.clear()
    return [*pieces, bytes(piece)]


def _written(value: Any) -> Iterator[bytes]:
    if isinstance(value, dict) and value:
        for index, (key, each) in enumerate(value.items()):
            yield b"%b%b:" % (b"," if index else b"{", orjson.dumps(key))
            yield from _written(each)
        yield b"}"
    elif isinstance(value, list) and value:
        for index, each in enumerate(value):
            yield b"," if index else b"["
            if isinstance(each, orjson.Fragment):
                value[index] = None
            yield from _written(each)
        yield b"]"
    else:
        yield orjson.dumps(value)
