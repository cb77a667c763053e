"""Who has used the machine's cores, as Linux tells it."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.servers import Server
from benchmarks.worker import Worker
from tests.support.postgres import Cluster

CORES = os.cpu_count()
_TICKS = os.sysconf("SC_CLK_TCK")


class Use(NamedTuple):
    """In seconds so far; or, from `since`, in cores."""

    elapsed: float
    workers: float
    postgres: float
    generator: float
    busy: float  # the whole machine
    queued: float  # the workers, waiting for a core

    def since(self, earlier: "Use") -> "Use":
        return Use(
            *(
                (now - then) / (self.elapsed - earlier.elapsed)
                for now, then in zip(self, earlier, strict=True)
            )
        )

    @property
    def others(self) -> float:
        return max(0, self.busy - self.workers - self.postgres - self.generator)

    @property
    def limit(self) -> str:
        """What a step that failed with this use had run out of."""
        if self.busy < 0.9 * CORES and self.queued < 0.25 * self.workers:
            return "the workers"
        return "the cores, shared with other programs" if self.others > 0.25 else "the cores"


def used(servers: Sequence[Server], cluster: Cluster) -> Use:
    workers = [Worker(server.pid) for server in servers]
    user, nice, system, _, _, *interrupted_or_stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return Use(
        time.monotonic(),
        sum(worker.cpu_seconds() for worker in workers),
        _postgres_seconds(cluster),
        time.process_time(),
        (user + nice + system + sum(interrupted_or_stolen)) / _TICKS,
        sum(worker.queued_seconds() for worker in workers),
    )


def _postgres_seconds(cluster: Cluster) -> float:
    """The first process's time includes that of its children who have ended."""
    first, ticks = (cluster.folder / "data/postmaster.pid").read_text().split()[0], 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            fields = path.read_text().rpartition(")")[2].split()
            if first in (path.parent.name, fields[1]):
                ticks += sum(map(int, fields[11:15]))
    return ticks / _TICKS
