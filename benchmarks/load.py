"""A load generator that leaves the CPU to the server: ready-made bytes out, a status and a size back.

It takes a port and never a host, so it reaches loopback only.
"""

import re
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import NamedTuple

import orjson

LOOPBACK = "127.0.0.1"
PATIENCE = 120
MOST_REQUESTS = 50_000
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


class BenchmarkError(Exception):
    """A figure would be wrong, or cannot be taken."""


class Probe(NamedTuple):
    """A request, and the size of its right answer."""

    request: bytes
    size: int


def request(token: str, query: str, headers: dict[str, str] | None = None, /, **variables: object) -> bytes:
    body = orjson.dumps({"query": query, "variables": variables})
    more = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
    head = (
        f"POST /graphql HTTP/1.1\r\nHost: {LOOPBACK}\r\nAuthorization: Bearer {token}\r\n{more}"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def head_of(head: bytes) -> tuple[int, int]:
    """An answer's status, and the length of its body."""
    if not (length := _LENGTH.search(head)):
        raise BenchmarkError(f"An answer has no Content-Length: {head!r}")
    return int(head[9:12]), int(length[1])


class Connection:
    """Kept alive, with one request in flight."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((LOOPBACK, port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = bytearray(1 << 19)
        self.status = self._filled = self._start = self._end = 0

    def send(self, request: bytes) -> None:
        self._filled = self._end = 0
        self.socket.sendall(request)

    def receive(self) -> bool:
        """Reads what has come, and says whether the answer is whole."""
        count = self.socket.recv_into(memoryview(self._buffer)[self._filled :])
        if not count:
            raise ConnectionError("The server closed the connection.")
        self._filled += count
        if not self._end and (gap := self._buffer.find(b"\r\n\r\n", 0, self._filled)) >= 0:
            self.status, length = head_of(bytes(self._buffer[:gap]))
            self._start, self._end = gap + 4, gap + 4 + length
            self._buffer.extend(bytes(max(0, self._end - len(self._buffer))))
        return self._filled == self._end

    def exchange(self, request: bytes) -> float:
        """Seconds from the first byte sent to the last received."""
        began = time.perf_counter()
        self.send(request)
        while not self.receive():
            pass
        return time.perf_counter() - began

    @property
    def body(self) -> bytearray:
        return self._buffer[self._start : self._end]

    def check(self, probe: Probe) -> None:
        # Servers differ a little in how they write the same JSON: 0.0 or 0, and a last newline.
        size = self._end - self._start
        if self.status != 200 or abs(size - probe.size) > 1 + probe.size // 100:
            raise BenchmarkError(
                f"Expected {probe.size} bytes, and got {size} with status {self.status}: "
                f"{self.body[:300].decode(errors='replace')}"
            )

    def close(self) -> None:
        self.socket.close()


def throughput(port: int, probes: Iterator[Probe], seconds: float, connections: int) -> float:
    """Answers a second. Requests in flight when time is up are waited for and counted."""
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        asked = {stack.enter_context(closing(Connection(port))): next(probes) for _ in range(connections)}
        began, answered = time.perf_counter(), 0
        for connection, probe in asked.items():
            selector.register(connection.socket, selectors.EVENT_READ, connection)
            connection.send(probe.request)
        while asked:
            if not (ready := selector.select(PATIENCE)):
                raise BenchmarkError(f"No answer came in {PATIENCE} seconds.")
            for key, _ in ready:
                connection = key.data
                if not connection.receive():
                    continue
                connection.check(asked.pop(connection))
                answered += 1
                if time.perf_counter() - began < seconds and answered < MOST_REQUESTS:
                    asked[connection] = next(probes)
                    connection.send(asked[connection].request)
                else:
                    selector.unregister(connection.socket)
        return answered / (time.perf_counter() - began)


def latencies(port: int, probes: Iterator[Probe], count: int) -> list[float]:
    """Milliseconds for each of so many requests, sent one after another."""
    taken = []
    with closing(Connection(port)) as connection:
        for _ in range(count):
            probe = next(probes)
            taken.append(1000 * connection.exchange(probe.request))
            connection.check(probe)
    return taken
