"""Fogline against its peers, on one database."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import cycle
from typing import NamedTuple

from benchmarks import queries, servers
from benchmarks.effort import Effort
from benchmarks.lab import BASE, Lab
from benchmarks.load import BenchmarkError, Probe, request, throughput
from benchmarks.peers import launch
from benchmarks.peers.packing import repack
from benchmarks.report import note, number, spread, table, verdict
from benchmarks.rounds import interleave, ratio
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Answer, Refused, Server

CONNECTIONS = 4
FOGLINE = "Fogline"


class Side(NamedTuple):
    start: Callable[[Seeded], AbstractContextManager[Server]]
    target: float | None = None  # for Fogline's chunks a second over this side's
    slow: bool = False


SIDES = {
    FOGLINE: Side(servers.fogline),
    "Fogline, stock executor": Side(partial(servers.fogline, compiled_executor="false"), slow=True),
    "Textbook Strawberry": Side(launch.strawberry, target=30, slow=True),
    "Apollo Server": Side(partial(launch.node, script="apollo.js"), target=2.5),
    "Mercurius with JIT": Side(partial(launch.node, script="mercurius.js"), target=1),
}


def run(lab: Lab, effort: Effort) -> None:
    launch.check_installed()
    world = lab.world(BASE)
    asyncio.run(repack(world))
    with ExitStack() as stack:
        live = {name: stack.enter_context(side.start(world)) for name, side in SIDES.items()}
        note("Checking that every server gives the same answers")
        requests = [request(player.token, queries.CHUNK, **key._asdict()) for player, key in world.visits()]
        answers = [live[FOGLINE].ask(each) for each in requests[: len(world.players)]]
        names = [live[FOGLINE].ask(request(player.token, queries.TRIVIAL)) for player in world.players]
        for name, server in live.items():
            checked = answers[: effort.checked] if SIDES[name].slow else answers
            _check(name, server, [*checked, *names])
        probes = [each.probe for each in answers]
        probes += [live[FOGLINE].ask(each).probe for each in requests[len(answers) :]]
        remark = describe(answers)
        trivial_probes = [each.probe for each in names]
        del answers, checked  # or the collector would walk them in the middle of a round
        note("Timing the chunk query")
        chunks = _race(live, probes, effort, effort.seconds)
        note("Timing the trivial query")
        trivial = _race(live, trivial_probes, effort, effort.seconds / 4)
    table(
        "A gated chunk",
        ["Server", "Queries a second", "Fogline over it", "Target"],
        [[*_row(name, chunks), _against_target(name, chunks)] for name in SIDES],
        f"The median of {effort.rounds} rounds (lowest to highest), over {CONNECTIONS} connections. "
        f"{len(probes)} chunks of {len(world.players)} characters, with no events.\n{remark}",
    )
    rows = [_row(name, trivial) for name in SIDES]
    table(f"A trivial query, `{queries.TRIVIAL}`", ["Server", "Queries a second", "Fogline over it"], rows)


def describe(answers: Iterable[Answer]) -> str:
    states, sizes = Counter(), []
    for answer in answers:
        states.update(tile["state"] for tile in answer.data["map"]["chunk"]["tiles"])
        sizes.append(answer.probe.size)
    shares = ", ".join(f"{count / states.total():.0%} {name.lower()}" for name, count in states.most_common())
    return f"An answer averages {sum(sizes) / len(sizes) / 1000:.0f} KB: {shares}."


def _check(name: str, server: Server, expected: list[Answer]) -> None:
    for answer in expected:
        if server.ask(answer.probe.request).data != answer.data:
            raise BenchmarkError(f"{name} does not answer as Fogline does.")
    with suppress(Refused):
        server.ask(request("fog_unknown", queries.TRIVIAL))
        raise BenchmarkError(f"{name} answers a token that was never issued.")


def _race(
    live: dict[str, Server], probes: list[Probe], effort: Effort, seconds: float
) -> dict[str, list[float]]:
    own = {name: _as_sent_by(server, probes) for name, server in live.items()}
    # V8 needs longer than the one round of warm-up to finish optimizing.
    for name, server in live.items():
        if not SIDES[name].slow:
            throughput(server.port, cycle(own[name]), effort.seconds, CONNECTIONS)
    sides = {
        name: partial(throughput, server.port, cycle(own[name]), seconds, CONNECTIONS)
        for name, server in live.items()
    }
    return interleave(sides, effort.rounds)


def _as_sent_by(server: Server, probes: list[Probe]) -> list[Probe]:
    """Equal data, in another wrapping: only Fogline adds a cost."""
    difference = server.ask(probes[0].request).probe.size - probes[0].size
    return [Probe(probe.request, probe.size + difference) for probe in probes]


def _row(name: str, rates: dict[str, list[float]]) -> list[str]:
    lead = "" if name == FOGLINE else f"{number(ratio(rates[FOGLINE], rates[name]))}x"
    return [name, spread(rates[name]), lead]


def _against_target(name: str, rates: dict[str, list[float]]) -> str:
    target = SIDES[name].target
    return verdict(f"at least {target}x", ratio(rates[FOGLINE], rates[name]) >= target) if target else ""
