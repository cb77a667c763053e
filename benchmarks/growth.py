"""Whether a cost follows its job, and not the size of the world."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from benchmarks import jobs, queries
from benchmarks.comparison import describe
from benchmarks.effort import Effort
from benchmarks.lab import BASE, FEW, MANY, TENFOLD, Lab
from benchmarks.load import BenchmarkError, Probe, latencies, request
from benchmarks.report import note, number, spread, table, verdict
from benchmarks.rounds import interleave, ratio
from benchmarks.seeding.worlds import SEED, Seeded
from benchmarks.servers import Server, fogline

MOST_FOR_WHOLE_MAP = 60
MOST_FOR_TENFOLD = 1.25
MOST_FOR_SAME = 1.25  # what "the same" allows for noise
MOST_FOR_TENFOLD_JOB = 10
MOST_FOR_FIRST_ROUTE = 1.5
MOST_MEGABYTES = 300


def run(lab: Lab, effort: Effort) -> None:
    base, tenfold, few, many = map(lab.world, (BASE, TENFOLD, FEW, MANY))
    with fogline(base) as small, fogline(tenfold) as large:
        note("Reading chunks all over both worlds")
        (near, near_first, near_mix), (far, far_first, far_mix) = _tour(small, base), _tour(large, tenfold)
        chunks = _pair(_timer(small, near, effort.samples), _timer(large, far, effort.samples), effort)
        read_peaks = small.peak_megabytes(), large.peak_megabytes()
        note("Finding routes, and searching")
        routes = _pair(jobs.route(small, base), jobs.route(large, tenfold), effort)
        searches = _pair(
            jobs.search(small, base, counted=True), jobs.search(large, tenfold, counted=True), effort
        )
        peaks = small.peak_megabytes(), large.peak_megabytes()
        note("Reading a fully known world")
        whole = _whole_map(small, base, effort)
    note("Starting new workers")
    ready, first, later = zip(*(_new_worker(tenfold) for _ in range(min(3, effort.rounds))), strict=True)
    with fogline(few) as quiet, fogline(many) as crowded:
        note("Raising events")
        events = _pair(_raiser(quiet, few, effort), _raiser(crowded, many, effort), effort)
    rows = [
        _row("One chunk, then all 48 of a fully known world", *whole, MOST_FOR_WHOLE_MAP),
        _row("A chunk in the base world, then in the tenfold", *chunks, MOST_FOR_TENFOLD),
        _row("The same, on a worker's first read of a chunk", [near_first], [far_first], None),
        _row("Raising an event for 100 characters, then 10,000", *events, MOST_FOR_SAME),
        _row("A route across the base world, then the tenfold", *routes, MOST_FOR_TENFOLD_JOB),
        _row("A counted search of the base world, then the tenfold", *searches, MOST_FOR_TENFOLD_JOB),
        _row(
            "A new worker's later routes in the tenfold, then its first", later, first, MOST_FOR_FIRST_ROUTE
        ),
    ]
    table(
        "Growth",
        ["Milliseconds", "Smaller", "Larger", "Ratio", "Target"],
        rows,
        f"One request at a time. The median of {effort.rounds} rounds' medians (lowest to highest).\n"
        f"A new worker in the tenfold world took {spread(ready)} s from its launch to pass /readyz.\n"
        f"Base: {_summary(base)} {near_mix}\nTenfold: {_summary(tenfold)} {far_mix}",
    )
    if all(peaks):
        rows = [
            [name, *map(number, each), verdict(f"under {MOST_MEGABYTES}", each[1] < MOST_MEGABYTES)]
            for name, each in {
                "After reading every chunk": read_peaks,
                "And routes and searches": peaks,
            }.items()
        ]
        table("A worker's peak resident memory", ["MB", "Base", "Tenfold", "Target"], rows)


def _new_worker(world: Seeded) -> tuple[float, float, float]:
    """Seconds until it is ready, then the milliseconds of its first route and of its later ones."""
    jobs.far_ends(world)  # now, so that the worker gets no quiet time while they are found
    launched = time.monotonic()
    with fogline(world) as server:
        ready, route = time.monotonic() - launched, jobs.route(server, world)
        return ready, route(), median(route() for _ in range(3))


def _tour(server: Server, world: Seeded) -> tuple[list[Probe], float, str]:
    """Reads every distinct memory once. Also gives the median first read of a chunk, and the states met."""
    probes, first_reads = [], {}

    def answers():
        for player, key in world.visits():
            answer = server.ask(request(player.token, queries.CHUNK, **key._asdict()))
            probes.append(answer.probe)
            first_reads.setdefault(key, answer.milliseconds)
            yield answer

    mix = describe(answers())
    return probes, median(first_reads.values()), mix


def _whole_map(server: Server, world: Seeded, effort: Effort) -> tuple[list[float], list[float]]:
    token, keys = world.know_all.token, world.know_all.chunks
    singles = [server.ask(request(token, queries.CHUNK, **key._asdict())).probe for key in keys]
    data, probe, _ = server.ask(request(token, queries.WHOLE_MAP))
    if sum(len(chunk["tiles"]) for chunk in data["map"]["knownChunks"]) != len(world.draft.hexes):
        raise BenchmarkError("The fully known map lacks some tiles.")
    del data
    whole = _timer(server, [probe], max(1, effort.samples // 30))
    return _pair(_timer(server, singles, len(singles)), whole, effort)


def _raiser(server: Server, world: Seeded, effort: Effort) -> Callable[[], float]:
    dice, hexes = Random(SEED), list(world.draft.hexes)
    raid = partial(server.do, world.game_master, "raiseEvent", kind="raid", radius=8, freshnessLoss=10)
    return lambda: median(
        raid(center=dice.choice(hexes)._asdict()).milliseconds for _ in range(effort.samples // 4)
    )


def _timer(server: Server, probes: Sequence[Probe], count: int) -> Callable[[], float]:
    turns = cycle(probes)
    return lambda: median(latencies(server.port, turns, count))


def _pair(
    smaller: Callable[[], float], larger: Callable[[], float], effort: Effort
) -> tuple[list[float], list[float]]:
    figures = interleave({"smaller": smaller, "larger": larger}, effort.rounds)
    return figures["smaller"], figures["larger"]


def _row(name: str, smaller: list[float], larger: list[float], most: float | None) -> list[str]:
    times = ratio(larger, smaller)
    target = verdict(f"at most {most}x", times <= most) if most else ""
    return [name, spread(smaller), spread(larger), f"{number(times)}x", target]


def _summary(world: Seeded) -> str:
    recipe = world.recipe
    events = f"a year of {recipe.events_a_day} events a day" if recipe.events_a_day else "no events"
    return f"{recipe.size}, {recipe.characters:,} characters, {events}."
