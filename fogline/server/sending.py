"""Sending a response's body."""

import asyncio

from starlette.types import Send

PIECE_BYTES = 2**18


async def send_body(send: Send, body: bytes | bytearray, *, more: bool = False) -> None:
    """A long one goes in pieces, so that the transport never copies all of it at once."""
    start = 0
    while (end := start + PIECE_BYTES) < len(body):
        await send({"type": "http.response.body", "body": bytes(body[start:end]), "more_body": True})
        await asyncio.sleep(0)
        start = end
    await send({"type": "http.response.body", "body": bytes(body[start:]), "more_body": more})
