"""GraphQL over server-sent events, with one connection per operation."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from time import monotonic

import orjson
from starlette.types import Receive, Send

from fogline.rules.refusals import Refusal
from fogline.server.errors import Headers, rejection
from fogline.server.observability.tracing import RequestTrace
from fogline.server.operations.operations import Answer, Operation, Operations
from fogline.server.transport.negotiation import EVENT_STREAM
from fogline.server.transport.sending import send_body

COMPLETE = b"event: complete\ndata:\n\n"
_NEXT, _END = b"event: next\ndata: ", b"\n\n"
KEEP_ALIVE_SECONDS = 15
_HEADERS = [
    (b"content-type", EVENT_STREAM + b"; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def stream_events(
    operations: Operations,
    operation: Operation,
    headers: Headers,
    receive: Receive,
    send: Send,
    trace: RequestTrace,
) -> None:
    """Streams the operation's answers as events. Raises only before anything has been sent."""

    writing = asyncio.Lock()  # a keep-alive must not fall between the pieces of an event

    async def write(*pieces: bytes, more: bool = True) -> None:
        async with writing:
            await send_body(send, list(pieces), more=more)

    async def push(answers: AsyncIterator[Answer]) -> None:
        try:
            async for answer in answers:
                pieces = await operation.written(trace.answers(answer))
                pieces[0] = _NEXT + pieces[0]
                pieces[-1] += _END
                await write(*pieces)
        except Exception as error:
            await write(event_of(trace.answers({"errors": rejection(error).errors})))
        await write(COMPLETE)

    async def keep_alive() -> None:
        while True:
            await write(b":\n\n")
            # Wake on a whole second, so that idle streams wake the worker together and not one by one.
            await asyncio.sleep(KEEP_ALIVE_SECONDS - monotonic() % 1)

    async def client_leaves() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    async with AsyncExitStack() as stack:
        try:
            answers = await stack.enter_async_context(operations.stream(operation))
        except Refusal as refusal:
            # Under any status but 200, an SSE client cannot read why, and tries again.
            answers = _refused(refusal)
        await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS, *headers]})
        # On shutdown the stream ends without `complete`, so that the client reconnects.
        waits = keep_alive(), push(answers), client_leaves(), operations.closing.wait()
        tasks = [asyncio.ensure_future(each) for each in waits]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await write(b"", more=False)


async def _refused(refusal: Refusal) -> AsyncIterator[Answer]:
    yield {"errors": rejection(refusal).errors}


def event_of(answer: Answer) -> bytes:
    return _NEXT + orjson.dumps(answer) + _END
