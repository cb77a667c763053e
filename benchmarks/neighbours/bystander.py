"""Another player, who sends one small request after another and notes how long each takes."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

from benchmarks.load import MOST_REQUESTS, BenchmarkError, Connection, Probe
from benchmarks.servers import Server
from benchmarks.worker import Worker

GAP_SECONDS = 0.01
# A worker that spends more than this between two trivial requests is still at other work.
BUSY_SECONDS = 0.003
LONGEST_AFTERMATH = 300


class Wait(NamedTuple):
    seconds: float
    cpu_seconds: float  # that the worker's event loop spent meanwhile


class Bystander:
    def __init__(self, server: Server, request: bytes) -> None:
        self._server, self._worker = server, Worker(server.pid)
        self._probe: Probe = server.ask(request).probe
        self._stop, self._thread = Event(), ThreadPoolExecutor(1)
        self.waits: list[Wait] = []

    def __enter__(self) -> "Bystander":
        self._asking = self._thread.submit(self._ask)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.shutdown()
        self._asking.result()

    def outlast(self) -> None:
        """Returns once the worker has done what it went on with after answering."""
        for _ in range(LONGEST_AFTERMATH):
            asked, spent = len(self.waits), self._worker.loop_seconds()
            time.sleep(1)
            allowed = BUSY_SECONDS * (len(self.waits) - asked)
            if self._asking.done() or self._worker.loop_seconds() - spent < allowed:
                return
        raise BenchmarkError(f"The worker was still busy after {LONGEST_AFTERMATH} seconds.")

    def _ask(self) -> None:
        connection = Connection(self._server.port)
        while not self._stop.wait(GAP_SECONDS) and len(self.waits) < MOST_REQUESTS:
            began, spent = time.perf_counter(), self._worker.loop_seconds()
            try:
                connection.exchange(self._probe.request)
            except ConnectionError:
                # After a long stall, the worker's keep-alive timer fires before it reads the request.
                connection.close()
                connection = Connection(self._server.port)
                connection.exchange(self._probe.request)
            self.waits.append(Wait(time.perf_counter() - began, self._worker.loop_seconds() - spent))
            connection.check(self._probe)
        connection.close()
