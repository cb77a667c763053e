"""Serializing, compressing and sending a response's body. A large body is handled in pieces."""

import asyncio
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import orjson
import zstandard
from starlette.types import Send

from fogline import pacing

PIECE_BYTES = 2**16
_THREAD_FROM_BYTES = 2**18
_ZSTD = zstandard.ZstdCompressor(1)  # for the event loop's thread alone
ENCODINGS: dict[bytes, Callable[[int], Any]] = {
    b"zstd": lambda size: zstandard.ZstdCompressor(1).compressobj(size),
    b"gzip": lambda _: zlib.compressobj(1, wbits=16 + zlib.MAX_WBITS),
}


async def write_in_steps(answer: Any) -> list[bytes]:
    """Like `orjson.dumps`, but in pieces and with pauses. Frees each listed fragment once it is written."""
    pieces, piece = [], bytearray()
    for written in _json_parts(answer):
        await pacing.step()
        piece += written
        if len(piece) >= PIECE_BYTES:
            pieces.append(bytes(piece))
            piece.clear()
    return [*pieces, bytes(piece)]


def _json_parts(value: Any) -> Iterator[bytes]:
    if isinstance(value, dict) and value:
        for index, (key, each) in enumerate(value.items()):
            yield b"%b%b:" % (b"," if index else b"{", orjson.dumps(key))
            yield from _json_parts(each)
        yield b"}"
    elif isinstance(value, list) and value:
        for index, each in enumerate(value):
            yield b"," if index else b"["
            if isinstance(each, orjson.Fragment):
                value[index] = None
            yield from _json_parts(each)
        yield b"]"
    else:
        yield orjson.dumps(value)


async def compressed(pieces: list[bytes], encoding: bytes) -> list[bytes]:
    size = sum(map(len, pieces))

    def compress() -> list[bytes]:
        compressor = ENCODINGS[encoding](size)
        return [b"".join([*map(compressor.compress, pieces), compressor.flush()])]

    if size >= _THREAD_FROM_BYTES:
        return await asyncio.to_thread(compress)
    return [_ZSTD.compress(b"".join(pieces))] if encoding == b"zstd" else compress()


async def send_body(send: Send, pieces: list[bytes], *, more: bool = False) -> None:
    for piece in pieces[:-1]:
        await send({"type": "http.response.body", "body": piece, "more_body": True})
        await asyncio.sleep(0)
    await send({"type": "http.response.body", "body": pieces[-1], "more_body": more})
