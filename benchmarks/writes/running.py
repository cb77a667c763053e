"""Runs the writes on each build and each database, and reports them."""

import sys
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks.builds import HERE
from benchmarks.effort import Effort
from benchmarks.lab import SMALL, Lab
from benchmarks.report import note, number, spread, table, verdict
from benchmarks.rounds import interleave, ratio
from benchmarks.seeding.walks import Walks
from benchmarks.servers import fogline
from benchmarks.writes import conflicts
from benchmarks.writes.meter import Cost, logging_cluster, metered
from benchmarks.writes.rounds import CHUNK, LOOKS, Writers, chunk_reads, looks
from tests.support.postgres import Cluster

MOST_CPU, MOST_ABORTS, MOST_READS_A_LOOK = 0.5, 0.1, 2
CROWDS = {"In a new game": conflicts.in_a_new_game, "On one archive": conflicts.on_one_archive}


def run(lab: Lab, effort: Effort) -> None:
    if sys.platform != "linux":
        note("The writes' part reads another process's CPU time, so it needs Linux")
        return
    cluster = logging_cluster(lab.new_cluster())
    databases = {"PostgreSQL": cluster, "SQLite": None}
    for name, place in databases.items():
        _costs(lab, effort, name, place)
    _aborts(lab, effort, cluster)
    table(
        f"`observe`, with {LOOKS} characters' looks of 19 hexes",
        ["Database", "CPU a look, ms", "Statements a batch", "A chunk read, ms", "Reads a look", "Target"],
        [[name, *_observing(lab, effort, place)] for name, place in databases.items()],
        "The chunk reads are this checkout's, on the same worker.",
    )


def _costs(lab: Lab, effort: Effort, database: str, cluster: Cluster | None) -> None:
    with ExitStack() as stack:
        worlds = [lab.new_world(SMALL, build, cluster) for build in lab.builds]
        sides = {it.build.name: Writers(stack.enter_context(metered(it, cluster))).round for it in worlds}
        note(f"Timing the writes on {database}")
        rounds = interleave(sides, effort.rounds)
    heads, rows = ["Job"], {job: [job] for job in rounds[HERE.name][0]}
    for name, figures in rounds.items():
        heads += [f"{name}, ms", "Statements"]
        for job, row in rows.items():
            cpu, statements = zip(*(each[job] for each in figures), strict=True)
            row += [spread(cpu), f"{median(statements):.0f}"]
    if lab.against:
        heads += ["Ratio", "Target"]
        for job, row in rows.items():
            times = ratio(*([each[job].milliseconds for each in figures] for figures in rounds.values()))
            row += [f"{number(times)}x", verdict(f"at most {MOST_CPU}x", times <= MOST_CPU) * (job != CHUNK)]
    remark = (
        f"The median of {effort.rounds} rounds (lowest to highest) of {SMALL.characters} writes each, "
        "less what an idle worker spends. Sweeps and sheets have 37 hexes. The dashboard is the web client's "
        "requests together. Statements include BEGIN and COMMIT, and one that is sent with many rows counts "
        f"{'for each' if cluster else 'once'}."
    )
    table(f"A worker's CPU for a write, on {database}", heads, list(rows.values()), remark)


def _aborts(lab: Lab, effort: Effort, cluster: Cluster) -> None:
    found = {name: [] for name in CROWDS}
    for build in lab.builds:
        with fogline(world := lab.new_world(SMALL, build, cluster)) as server:
            for name, crowd in CROWDS.items():
                found[name].append(crowd(server, world, cluster, effort.rounds))
    rows = [
        [name, *map(number, each), verdict(f"under {MOST_ABORTS}", each[0] < MOST_ABORTS)]
        for name, each in found.items()
    ]
    heads = [f"{SMALL.characters} writers", *(build.name for build in lab.builds), "Target"]
    table("Aborted transactions for a write, on PostgreSQL", heads, rows)


def _observing(lab: Lab, effort: Effort, cluster: Cluster | None) -> list[str]:
    world = lab.new_world(SMALL._replace(characters=LOOKS), HERE, cluster)
    with metered(world, cluster) as meter:
        sides = {"look": partial(looks, meter, Walks(world)), "read": partial(chunk_reads, meter)}
        look, read = (Cost(*zip(*each, strict=True)) for each in interleave(sides, effort.rounds).values())
    reads = ratio(look.milliseconds, read.milliseconds)
    return [
        spread(look.milliseconds),
        f"{LOOKS * median(look.statements):.0f}",
        spread(read.milliseconds),
        number(reads),
        verdict(f"at most {MOST_READS_A_LOOK}", reads <= MOST_READS_A_LOOK),
    ]
