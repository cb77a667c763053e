"""HTTP for thousands of players on one event loop, at the least cost in CPU. It reaches loopback only."""

import asyncio
import time

from benchmarks.load import LOOPBACK, BenchmarkError, head_of

MOST_IN_FLIGHT = 64  # as a proxy would allow; the rest queue, and their wait counts
KEEP_SECONDS = 3  # less than any build keeps an idle connection


class _Line(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self.answer = transport, asyncio.get_running_loop().create_future()

    def connection_lost(self, error: Exception | None) -> None:
        if not self.answer.done():
            self.answer.set_exception(BenchmarkError("The server closed a connection."))


class _Exchange(_Line):
    def send(self, request: bytes) -> asyncio.Future[tuple[int, bytes]]:
        self.answer, self._body, self._left = asyncio.get_running_loop().create_future(), [], None
        self.transport.write(request)
        return self.answer

    def data_received(self, data: bytes) -> None:
        if self._left is None:
            head, gap, data = (b"".join(self._body) + data).partition(b"\r\n\r\n")
            self._body = [] if gap else [head]
            if not gap:
                return
            self._status, self._left = head_of(head)
        self._body.append(data)
        self._left -= len(data)
        if not self._left and not self.answer.done():
            self.answer.set_result((self._status, b"".join(self._body)))


class _Stream(_Line):
    pushes = 0

    def data_received(self, data: bytes) -> None:
        self.pushes += data.count(b'"mapChanged"')
        if self.pushes and not self.answer.done():
            self.answer.set_result(None)


class Wire:
    """All the connections to one worker."""

    def __init__(self, port: int) -> None:
        self._port, self._turns = port, asyncio.Semaphore(MOST_IN_FLIGHT)
        self._lines: list[_Line] = []
        self._idle: list[tuple[_Exchange, float]] = []
        self.streams: list[_Stream] = []

    async def send(self, request: bytes) -> tuple[int, bytes]:
        """The status and the body."""
        async with self._turns:
            line, since = self._idle.pop() if self._idle else (None, 0)
            if time.monotonic() - since > KEEP_SECONDS:
                line = await self._connect(_Exchange)
            answer = await line.send(request)
            self._idle.append((line, time.monotonic()))
            return answer

    async def listen(self, request: bytes) -> None:
        """Opens a stream of server-sent events, and returns at its first push."""
        self.streams.append(stream := await self._connect(_Stream))
        stream.transport.write(request)
        await stream.answer

    def close(self) -> None:
        for line in self._lines:
            line.answer.cancel()
            line.transport.abort()

    async def _connect(self, kind: type[_Line]) -> _Line:
        _, line = await asyncio.get_running_loop().create_connection(kind, LOOPBACK, self._port)
        self._lines.append(line)
        return line
