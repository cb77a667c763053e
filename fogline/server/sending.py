"""Compressing and sending a response's body, which a large answer gives in pieces."""

import asyncio
import zlib
from collections.abc import Callable
from typing import Any

import zstandard
from starlette.types import Send

_COMPRESS_APART_FROM = 2**18
_ZSTD = zstandard.ZstdCompressor(1)  # for the event loop's thread alone
ENCODINGS: dict[bytes, Callable[[int], Any]] = {
    b"zstd": lambda size: zstandard.ZstdCompressor(1).compressobj(size),
    b"gzip": lambda _: zlib.compressobj(1, wbits=16 + zlib.MAX_WBITS),
}


async def compressed(pieces: list[bytes], encoding: bytes) -> list[bytes]:
    size = sum(map(len, pieces))

    def compress() -> list[bytes]:
        compressor = ENCODINGS[encoding](size)
        return [b"".join([*map(compressor.compress, pieces), compressor.flush()])]

    if size >= _COMPRESS_APART_FROM:
        return await asyncio.to_thread(compress)
    return [_ZSTD.compress(b"".join(pieces))] if encoding == b"zstd" else compress()


async def send_body(send: Send, pieces: list[bytes], *, more: bool = False) -> None:
    for piece in pieces[:-1]:
        await send({"type": "http.response.body", "body": piece, "more_body": True})
        await asyncio.sleep(0)
    await send({"type": "http.response.body", "body": pieces[-1], "more_body": more})
