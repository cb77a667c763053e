"""Finds each side's capacity in a few steps, taken by turns, and says what held it there."""

import resource
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from benchmarks.builds import HERE
from benchmarks.effort import Effort
from benchmarks.lab import BASE, Lab
from benchmarks.play.cores import CORES
from benchmarks.play.crowd import CLOCK_SPEED, MOST_LAG_SECONDS, MOST_READ_MS, Crowd, Step
from benchmarks.report import note, number, table, verdict
from benchmarks.servers import fogline

MAPS = 48
MOST_PLAYERS = 200 * MAPS
GAME = BASE._replace(characters=MOST_PLAYERS + MAPS, originals=MAPS)
FIRST_PLAYERS, FEWEST_PLAYERS, FIRST_SECONDS = 300, 50, 6
LIKELY_LOAD, FULL_LOAD = 0.65, 0.95  # of a core, at which a worker's reads grow late, and at which they must
OVER_OTHER, OVER_ONE = 2.5, 1.7
ONE, TWO = HERE.name, f"{HERE.name}, two workers"


def run(lab: Lab, effort: Effort) -> None:
    if sys.platform != "linux":
        note("The players' part reads /proc, so it needs Linux")
        return
    # Each stream is a file here and in the server, which inherits the limit.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    cluster, crowds = lab.new_cluster(durable=True), dict[str, Crowd]()
    settings = {"clock_speed": str(CLOCK_SPEED), "rules_file": str(Path(__file__).with_name("quick.toml"))}
    sides = {build.name: (build, 1) for build in lab.builds} | {TWO: (HERE, 2)}
    steps = {name: list[Step]() for name in sides}
    with ExitStack() as stack:
        for name, (build, workers) in sides.items():
            world = lab.new_world(GAME, build, cluster)
            servers = [stack.enter_context(fogline(world, **settings)) for _ in range(workers)]
            crowds[name] = Crowd(world, servers, cluster)
        for seconds in [FIRST_SECONDS, *[effort.step_seconds] * effort.steps]:
            for name, crowd in crowds.items():
                steps[name].append(step := crowd.step(_next(steps[name], len(crowd.servers)), seconds))
                note(f"{name}: {' | '.join(_figures(step))} | {step.done}")
    # The first step is too short to count.
    _report({name: taken[1:] for name, taken in steps.items()}, lab.against and lab.against.name, effort)


def _next(steps: Sequence[Step], workers: int) -> int:
    """Estimates from the CPU that a player takes, goes out until a step holds and one fails, then halves."""
    if not steps:
        return FIRST_PLAYERS * workers
    (held, failed), use = _bracket(steps[1:]), steps[-1].use
    load = max(use.workers / workers, (use.workers + use.postgres + use.generator) / CORES)
    if held and failed:
        wanted = (held.players * failed.players) ** 0.5
    elif failed:
        wanted = failed.players * 0.7
    elif held:
        wanted = held.players * min(1.5, max(1.15, FULL_LOAD / load))
    else:
        wanted = steps[-1].players * LIKELY_LOAD / load
    return int(min(MOST_PLAYERS, max(FEWEST_PLAYERS, round(wanted, -1))))


def _bracket(steps: Sequence[Step]) -> tuple[Step | None, Step | None]:
    """The largest step that held, and the smallest that did not."""
    held = max((it for it in steps if it.holds), default=None)
    return held, min((it for it in steps if not it.holds), default=None)


def _figures(step: Step) -> list[str]:
    use = step.use
    return [
        f"{step.players:,}",
        number(step.read_ms),
        f"{step.lag_seconds:.2f}",
        *(f"{it:.0%}" for it in (use.workers, use.postgres, use.generator, use.others, use.queued)),
    ]


def _report(steps: dict[str, list[Step]], other: str | None, effort: Effort) -> None:
    found = {name: _bracket(taken) for name, taken in steps.items()}
    heads = ["Players", "99% read, ms", "Lag, s", "Workers", "PostgreSQL", "Generator", "Others", "Queued"]
    table(
        "Players at capacity",
        ["Side", *heads, "Fails at", "The limit"],
        [
            [name, *(_figures(held) if held else ["none held", *[""] * (len(heads) - 1)]), *_limit(failed)]
            for name, (held, failed) in found.items()
        ],
        f"The most players at which 99% of reads took under {MOST_READ_MS} ms from when they were due, "
        f"and no settling lagged {MOST_LAG_SECONDS} s, in {effort.steps} steps of {effort.step_seconds} s. "
        f"Shares are of one core, of {CORES}. Queued is the time that the workers spent waiting for a core.",
    )
    pairs = [(f"One worker, over {other}", ONE, other, OVER_OTHER)] if other else []
    rows = []
    for title, over, under, target in [*pairs, ("Two workers, over one", TWO, ONE, OVER_ONE)]:
        (more, _), (fewer, _) = sides = found[over], found[under]
        if not (more and fewer):
            rows.append([title, "", "", f"at least {target}x: not measured, since no step held"])
            continue
        times, thrift = more.players / fewer.players, _cpu(steps[over]) / _cpu(steps[under])
        doubts = {_limit(failed)[1] for _, failed in sides} - {"the workers"}
        judged = verdict(f"at least {target}x", times >= target)
        rows.append([title, f"{number(times)}x", f"{number(thrift)}x", judged])
        rows[-1][-1] += "".join(f"; a side's limit was {it}" for it in sorted(doubts))
    table("Players, side by side", ["Sides", "Players", "Workers' CPU a player", "Target"], rows)


def _limit(failed: Step | None) -> list[str]:
    if failed is None:
        return ["", "not reached"]
    return [f"{failed.players:,}", failed.use.limit]


def _cpu(steps: Sequence[Step]) -> float:
    held = [step for step in steps if step.holds]
    return sum(step.use.workers for step in held) / sum(step.players for step in held)
