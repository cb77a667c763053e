"""Servers as real processes, and single requests to them."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from benchmarks import queries
from benchmarks.load import LOOPBACK, PATIENCE, BenchmarkError, Connection, Probe, request
from benchmarks.seeding import declared
from benchmarks.seeding.worlds import Seeded
from tests.support.postgres import free_port


class Refused(BenchmarkError):
    """The server answered with an error."""


class Answer(NamedTuple):
    data: Any
    probe: Probe
    milliseconds: float


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def ask(self, request: bytes) -> Answer:
        with closing(Connection(self.port)) as connection:
            seconds = connection.exchange(request)
        body = connection.body
        return Answer(data_of(connection.status, body), Probe(request, len(body)), 1000 * seconds)

    def do(self, token: str, mutation: str, selection: str = "", **input: object) -> Answer:
        answer = self.ask(request(token, queries.mutation(mutation, selection), input=input))
        return answer._replace(data=payload_of(answer.data, mutation))

    def peak_megabytes(self) -> float | None:
        """The most memory that it has ever held resident, where the system says (Linux)."""
        status = Path(f"/proc/{self.pid}/status")
        found = status.exists() and re.search(r"VmHWM:\s*(\d+) kB", status.read_text())
        return int(found[1]) * 1024 / 1e6 if found else None


def data_of(status: int, body: bytes) -> Any:
    if status != 200 or "errors" in (answer := orjson.loads(body)):
        raise Refused(f"status {status}, {body[:300].decode(errors='replace')}")
    return answer["data"]


def payload_of(data: Any, mutation: str) -> Any:
    if errors := data[mutation]["errors"]:
        raise Refused(f"{mutation}: {errors[0]['message']}")
    return data[mutation]


def settings(world: Seeded, **more: str) -> dict[str, str]:
    chosen = {"database_url": world.url, "clock_speed": "0", "rate_limit": "0", **more}
    if world.recipe.declared:
        chosen["rules_file"] = str(declared.RULES_FILE)
    return {f"FOGLINE_{name.upper()}": value for name, value in chosen.items()}


def fogline(world: Seeded, **more: str) -> AbstractContextManager[Server]:
    """One worker of the build that seeded the world."""
    return running([sys.executable, "-m", "fogline", "serve", "--port"], settings(world, **more), world)


@contextmanager
def running(command: list[str], environment: dict[str, str], world: Seeded) -> Iterator[Server]:
    """The command is given a port as its last argument."""
    port, inherited = free_port(), world.build.environment()
    with tempfile.TemporaryFile("a+") as log:
        process = subprocess.Popen([*command, str(port)], env=inherited | environment, stdout=log, stderr=log)
        try:
            server = Server(port, process.pid)
            if not _comes_up(server, process):
                log.seek(0)
                raise BenchmarkError(f"`{' '.join(command)} {port}` did not start:\n{log.read()}")
            yield server
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            process.wait()


def _comes_up(server: Server, process: subprocess.Popen) -> bool:
    """A peer has no /readyz, and is ready once it answers at all."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.05)
        with (
            suppress(OSError),
            closing(HTTPConnection(LOOPBACK, server.port, timeout=PATIENCE)) as connection,
        ):
            connection.request("GET", "/readyz")
            if connection.getresponse().status != 503:
                return True
    return False
