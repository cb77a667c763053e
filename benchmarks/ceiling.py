"""The most writes a second that PostgreSQL allows, apart from Python: pgbench sends what a worker would.

Each write has a feed entry and a notice, and changes a row of its own. Fsync is on.
"""

import asyncio
import re
import subprocess
from functools import partial
from pathlib import Path
from statistics import median

from sqlalchemy.dialects import postgresql

from benchmarks.effort import Effort
from benchmarks.lab import Lab
from benchmarks.load import PATIENCE, BenchmarkError
from benchmarks.report import note, spread, table, verdict
from benchmarks.rounds import interleave
from benchmarks.seeding.worlds import execute
from fogline.storage.db.postgres.transactions import Gate, beginning, ending
from fogline.storage.migrate import opened
from fogline.storage.world.feed import COMPLETE_THROUGH, FEED_LOCK, FeedKind
from tests.support.postgres import Cluster, scratch_database

LEAST_WRITES = 2000
WRITERS, POLLS_A_SECOND = 32, 10
SLOW_FLUSH_MICROSECONDS = 2000
_ENTRY = {"kind": FeedKind.CHART_SOLD, "happened_at": 0, "key_id": "key_" + "a" * 16, "data": "x" * 150}
_MESSAGE = "sender chr_" + "a" * 16
_CHANGE = "UPDATE purses SET coins = coins + 1 WHERE id = :client_id"


def run(lab: Lab, effort: Effort) -> None:
    cluster = lab.new_cluster(durable=True)
    with scratch_database(cluster.url) as url:
        asyncio.run(_migrate(url))
        execute(url, "CREATE TABLE purses (id int PRIMARY KEY, coins bigint) WITH (fillfactor = 50)")
        execute(url, f"INSERT INTO purses SELECT generate_series(0, {WRITERS}), 0")
        sides = {
            name: partial(_writes_a_second, cluster, url, lab.folder, effort, trips)
            for name, trips in _transactions().items()
        }
        note("Timing writes with pgbench")
        here = interleave(sides, effort.rounds)
        execute(url, "ALTER DATABASE " + url.rpartition("/")[2] + " SET commit_siblings = 0")
        execute(
            url, "ALTER DATABASE " + url.rpartition("/")[2] + f" SET commit_delay = {SLOW_FLUSH_MICROSECONDS}"
        )
        slow = interleave(sides, effort.rounds)
    rows = [[name, spread(here[name]), spread(slow[name]), ""] for name in sides]
    least = min(median(each["Fogline"]) for each in (here, slow))
    rows[0][-1] = verdict(f"at least {LEAST_WRITES:,}", least >= LEAST_WRITES)
    table(
        f"Writes a second that PostgreSQL allows, from {WRITERS} connections",
        ["A write's end", "This disk", f"{SLOW_FLUSH_MICROSECONDS / 1000:g} ms more a flush", "Target"],
        rows,
        f"The median of {effort.rounds} rounds (lowest to highest), while the feed is read {POLLS_A_SECOND} "
        "times a second. The slower flush is imitated with `commit_delay`.",
    )


def _transactions() -> dict[str, list[str]]:
    """Each kind of write, as its round trips."""
    start, end = [beginning(Gate.SIDE_BY_SIDE), _CHANGE], ending([_ENTRY], [_MESSAGE])
    _, add_entry, commit, notify = end.split("; ")
    lock = f"SELECT pg_advisory_xact_lock({FEED_LOCK})"
    return {
        "Fogline": [*start, end],
        "One lock through the commit, as in the first release": [*start, lock, add_entry, notify, commit],
        "No feed and no notice": [*start, commit],
    }


async def _migrate(url: str) -> None:
    async with opened(url):
        pass


def _writes_a_second(cluster: Cluster, url: str, folder: Path, effort: Effort, trips: list[str]) -> float:
    def pgbench(name: str, trips: list[str], *options: str) -> subprocess.Popen[str]:
        # `\;` joins statements into one round trip.
        (script := folder / name).write_text("".join(trip.replace(";", r" \;") + ";\n" for trip in trips))
        seconds = str(max(1, round(effort.seconds)))
        command = [cluster.binaries / "pgbench", "-n", "-f", script, "-T", seconds, *options, url]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    poll = COMPLETE_THROUGH.compile(dialect=postgresql.dialect(), compile_kwargs={"literal_binds": True})
    with (
        pgbench("read.sql", [str(poll)], "-R", str(POLLS_A_SECOND)) as reader,
        pgbench("write.sql", trips, "-c", str(WRITERS)) as writers,
    ):
        said = [each.communicate(timeout=PATIENCE)[0] for each in (writers, reader)]
    if writers.returncode or reader.returncode:
        raise BenchmarkError(f"pgbench failed: {' '.join(said)}")
    return float(re.search(r"tps = ([\d.]+)", said[0])[1])
