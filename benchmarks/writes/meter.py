"""A worker whose CPU and statements are counted, from outside Fogline's code."""

import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import queries, servers
from benchmarks.load import Connection, request
from benchmarks.seeding.worlds import Seeded, execute
from benchmarks.worker import Worker
from tests.support.postgres import Cluster

IDLE_SECONDS = 2


class Cost(NamedTuple):
    milliseconds: float
    statements: float


class Log:
    """Counts the lines of one kind that PostgreSQL logs for one database. Its statistics come too late."""

    def __init__(self, cluster: Cluster, url: str, kind: str) -> None:
        self._path, self._count = cluster.folder / "log", 0
        self._read = self._path.stat().st_size
        self._line = re.compile(f"^{url.rpartition('/')[2]} (?:{kind})".encode(), re.MULTILINE)

    def __call__(self) -> int:
        with self._path.open("rb") as file:
            file.seek(self._read)
            self._read += len(text := file.read())
        self._count += len(self._line.findall(text))
        return self._count


def logging_cluster(cluster: Cluster) -> Cluster:
    for setting in "log_line_prefix = '%d '", "log_parameter_max_length = 0", "log_statement = 'all'":
        execute(cluster.url, f"ALTER SYSTEM SET {setting}")
    execute(cluster.url, "SELECT pg_reload_conf()")
    return cluster


class Meter:
    def __init__(self, server: servers.Server, world: Seeded, statements: Callable[[], int]) -> None:
        self.server, self.world, self._statements = server, world, statements
        self._idle = Cost(0, 0)  # a second
        self._idle = self.cost(partial(time.sleep, IDLE_SECONDS), IDLE_SECONDS)

    def cost(self, work: Callable[[], object], count: int) -> Cost:
        """For each of `count` things that `work` does, less what the worker spends when it is idle."""
        before, began = self._used(), time.perf_counter()
        work()
        time.sleep(0.01)  # for what it does after answering
        taken, used = time.perf_counter() - began, zip(self._used(), before, self._idle, strict=True)
        return Cost(*((now - then - idle * taken) / count for now, then, idle in used))

    def ask(self, requests: Sequence[bytes], count: int | None = None) -> tuple[Cost, list[Any]]:
        """One after another, on one connection. The answers are read once the counting is over."""
        bodies = []

        def work() -> None:
            with closing(Connection(self.server.port)) as connection:
                for each in requests:
                    connection.exchange(each)
                    bodies.append((connection.status, connection.body))

        return self.cost(work, count or len(requests)), [servers.data_of(*each) for each in bodies]

    def do(self, mutation: str, selection: str, inputs: Sequence[tuple[str, dict]]) -> tuple[Cost, list[Any]]:
        """Each input comes with the token that sends it."""
        query = queries.mutation(mutation, selection)
        cost, answers = self.ask([request(token, query, input=input) for token, input in inputs])
        return cost, [servers.payload_of(each, mutation) for each in answers]

    def _used(self) -> Cost:
        return Cost(1000 * Worker(self.server.pid).cpu_seconds(), self._statements())


@contextmanager
def metered(world: Seeded, cluster: Cluster | None) -> Iterator[Meter]:
    if cluster:
        with servers.fogline(world) as server:
            yield Meter(server, world, Log(cluster, world.url, "LOG:  (?:statement|execute)"))
        return
    with tempfile.NamedTemporaryFile() as file:
        (counter := Path(file.name)).write_bytes(bytes(8))
        command = [sys.executable, str(Path(__file__).with_name("counted.py")), "serve", "--port"]
        with servers.running(command, servers.settings(world) | {"COUNTER": file.name}, world) as server:
            yield Meter(server, world, lambda: int.from_bytes(counter.read_bytes(), sys.byteorder))
