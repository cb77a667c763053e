"""Runs one case at a time against a real server, and reports what it did to a bystander and to the worker."""

import asyncio
import re
import resource
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import median

import asyncpg

from benchmarks import queries
from benchmarks.effort import Effort
from benchmarks.lab import BASE, SMALL, TENFOLD, Lab
from benchmarks.load import BenchmarkError, latencies, request
from benchmarks.neighbours import (
    bulk,  # noqa: F401  (it adds its cases)
    points,
)
from benchmarks.neighbours.audience import Audience
from benchmarks.neighbours.bystander import Bystander
from benchmarks.neighbours.cases import CASES, Case
from benchmarks.neighbours.stage import Stage
from benchmarks.report import note, number, table, verdict
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Refused, fogline
from benchmarks.worker import Worker
from tests.support.postgres import Cluster

WORLDS = {"base": BASE, "tenfold": TENFOLD}
STREAMS, IDLE = 1000, "Idle streams"
IDLE_SECONDS = 20  # long enough for every connection's keep-alive
MOST_CHUNK_READS, MOST_MEGABYTES, MOST_IDLE_PERCENT = 25, 200, 3
HEADS = ["Case", "Answer", "Longest wait, ms", "In chunk reads", "By CPU", "MB added", "MB kept", "Target"]
_STATEMENT = re.compile(rb"LOG:  (?:statement|execute)")


def run(lab: Lab, effort: Effort, only: str = "", world: str | None = None) -> None:
    """`only` is a pattern for the names of the cases to run."""
    if sys.platform != "linux":
        note("The neighbours' part reads /proc, so it needs Linux")
        return
    # Each stream is a file here and in the server, which inherits the limit.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    sys.setswitchinterval(0.0005)  # so that the bystander's thread does not wait long for this process
    cases = [case for case in CASES if re.search(only, case.name, re.IGNORECASE)]
    idles = bool(re.search(only, IDLE, re.IGNORECASE))
    priced = bool(re.search(only, points.TITLE, re.IGNORECASE))
    if not (cases or idles or priced):
        raise BenchmarkError(f"No case's name matches `{only}`.")
    for recipe in [WORLDS[world]] if world else WORLDS.values():
        if priced:
            points.run(lab.world(recipe))
        if cases or idles:
            _run_in(lab, lab.world(recipe), cases, idles, effort)


def _run_in(lab: Lab, world: Seeded, cases: Sequence[Case], idles: bool, effort: Effort) -> None:
    # A chunk read costs the same in any world, so another commit needs only a small one.
    unit = lab.world(SMALL, lab.against) if lab.against else world
    rows, chunk, cluster = [], _chunk_read(unit, effort), lab.cluster
    for case in (case for case in cases if not case.streams):
        # A new worker each, or memory that one case has left would hide the next one's.
        with _stage(world) as stage:
            rows.append(_measure(case, stage, chunk))
    if (crowded := [case for case in cases if case.streams]) or idles:
        with _stage(world) as stage:
            idle = [_idle("None", stage, cluster)] if idles else []
            note(f"Opening {STREAMS:,} streams")
            stage.audience.open([player.token for player in islice(cycle(world.players), STREAMS)])
            if idles:
                idle.append(_idle(f"{STREAMS:,}", stage, cluster))
                heads = ["Streams", "% of a core", "Statements a second", "MB", "Target"]
                table(f"{IDLE} at {world.recipe.size}", heads, idle)
            rows += [_measure(case, stage, chunk) for case in crowded]
    if rows:
        remark = (
            f"The unit is {unit.build.name.lower()}'s chunk read, which takes {number(1000 * chunk[0])} ms, "
            f"and {number(1000 * chunk[1])} ms of CPU. "
            "By CPU is the most that the worker's event loop spent during one wait, in chunk reads: "
            "unlike the wait, it holds on a busy machine."
        )
        table(f"Neighbours at {world.recipe.size}", HEADS, rows, remark)


@contextmanager
def _stage(world: Seeded) -> Iterator[Stage]:
    with fogline(world) as server, Audience(server.port) as audience:
        yield Stage(server, world, audience)


def _chunk_read(world: Seeded, effort: Effort) -> tuple[float, float]:
    """Seconds, by the clock and of the worker's CPU."""
    with fogline(world) as server:
        asked = (request(it.token, queries.CHUNK, **key._asdict()) for it, key in world.visits()[:20])
        probes, worker = [server.ask(each).probe for each in asked], Worker(server.pid)
        spent, count = worker.loop_seconds(), effort.rounds * effort.samples
        taken = median(latencies(server.port, cycle(probes), count))
        return taken / 1000, (worker.loop_seconds() - spent) / count


def _measure(case: Case, stage: Stage, chunk: tuple[float, float]) -> list[str]:
    name = (
        case.name
        + (f", with {STREAMS:,} streams" * case.streams)
        + ("; writes on another server" * case.writes)
    )
    note(name)
    worker, token = Worker(stage.server.pid), stage.world.players[-1].token
    try:
        deed = case.prepare(stage)
    except Refused as refusal:
        note(f"Refused: {refusal}")
        return [name, "refused while preparing", *[""] * (len(HEADS) - 2)]
    with ExitStack() as stack:
        if case.writes:
            # It is refused, so it waits for the same locks as any write and leaves nothing.
            write = request(token, queries.mutation("revokeApiKey"), input={"keyId": "key_none"})
            bystander = Bystander(stack.enter_context(fogline(stage.world)), write)
        else:
            bystander = Bystander(stage.server, request(token, queries.TRIVIAL))
        worker.forget_peak()
        before, pushes = worker.megabytes(), stage.audience.pushes
        with bystander:
            answer = deed()
            if not case.writes:
                bystander.outlast()
    stage.audience.check()
    seconds, cpu_seconds = map(max, zip(*bystander.waits, strict=True))
    added, kept = worker.peak_megabytes() - before, worker.megabytes() - before
    met = seconds <= MOST_CHUNK_READS * chunk[0] and added <= MOST_MEGABYTES
    row = [
        name,
        f"{stage.audience.pushes - pushes:,} pushes" if case.streams else answer or "done",
        number(1000 * seconds),
        number(seconds / chunk[0]),
        "" if case.writes else number(cpu_seconds / chunk[1]),
        *(number(max(0, each)) for each in (added, kept)),
        verdict(f"{MOST_CHUNK_READS} reads, {MOST_MEGABYTES} MB", met),
    ]
    note(" | ".join(row[1:]))  # the table is many minutes off
    return row


def _idle(name: str, stage: Stage, cluster: Cluster) -> list[str]:
    worker, log = Worker(stage.server.pid), cluster.folder / "log"
    asyncio.run(_log_statements(cluster, "all"))
    start, spent = log.stat().st_size, worker.loop_seconds()
    time.sleep(IDLE_SECONDS)
    percent = 100 * (worker.loop_seconds() - spent) / IDLE_SECONDS
    statements = len(_STATEMENT.findall(log.read_bytes(), start)) / IDLE_SECONDS
    asyncio.run(_log_statements(cluster, "none"))
    stage.audience.check()
    target = verdict(f"under {MOST_IDLE_PERCENT}%", percent < MOST_IDLE_PERCENT)
    return [name, number(percent), number(statements), number(worker.megabytes()), target]


async def _log_statements(cluster: Cluster, which: str) -> None:
    connection = await asyncpg.connect(cluster.url)
    try:
        await connection.execute(f"ALTER SYSTEM SET log_statement = '{which}'")
        await connection.execute("SELECT pg_reload_conf()")
    finally:
        await connection.close()
