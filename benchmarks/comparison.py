"""Fogline against its peers, on one database."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import cycle
from statistics import mean
from typing import NamedTuple

from benchmarks import queries, servers
from benchmarks.effort import Effort
from benchmarks.lab import BASE, Lab
from benchmarks.load import BenchmarkError, Probe, request, throughput
from benchmarks.peers import launch
from benchmarks.peers.packing import repack
from benchmarks.report import note, number, spread, table, verdict
from benchmarks.rounds import interleave, ratio
from benchmarks.seeding import declared
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Answer, Refused, Server

CONNECTIONS = 4
FOGLINE = "Fogline"
UNSELECTED, SELECTED = "Four declared, none selected", "Four declared and selected"
LEAST_WITH_DECLARED = 0.75


class Side(NamedTuple):
    start: Callable[[Seeded], AbstractContextManager[Server]]
    target: float | None = None  # for Fogline's chunks a second over this side's
    trivial_target: float | None = None
    slow: bool = False


SIDES = {
    FOGLINE: Side(servers.fogline),
    "Fogline, stock executor": Side(partial(servers.fogline, compiled_executor="false"), slow=True),
    "Textbook Strawberry": Side(launch.strawberry, slow=True),
    "Apollo Server": Side(partial(launch.node, script="apollo.js"), target=2.5),
    "Mercurius with JIT": Side(partial(launch.node, script="mercurius.js"), target=1.5, trivial_target=0.7),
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
        heavy = {name: (server, _as_sent_by(server, probes)) for name, server in live.items()}
        light = {name: (server, _as_sent_by(server, trivial_probes)) for name, server in live.items()}
        if lab.against:
            other, name = lab.world(BASE, lab.against), f"Fogline at {lab.against.name}"
            server = stack.enter_context(servers.fogline(other))
            heavy[name] = server, _reads(server, other, queries.CHUNK)
            light[name] = (
                server,
                [server.ask(request(it.token, queries.TRIVIAL)).probe for it in other.players],
            )
        richer = lab.world(BASE._replace(declared=True))
        server = stack.enter_context(servers.fogline(richer))
        selecting = queries.CHUNK.replace(queries.TILE, queries.TILE + declared.SELECTION)
        heavy[UNSELECTED] = server, _reads(server, richer, queries.CHUNK)
        heavy[SELECTED] = server, _reads(server, richer, selecting)
        note("Timing the chunk query")
        chunks = _race(heavy, effort, effort.seconds)
        note("Timing the trivial query")
        trivial = _race(light, effort, effort.seconds / 4)
    heads = ["Server", "Queries a second", "Fogline over it", "Target"]
    table(
        "A gated chunk",
        heads,
        [_row(name, chunks, name in SIDES and SIDES[name].target) for name in light],
        f"The median of {effort.rounds} rounds (lowest to highest), over {CONNECTIONS} connections. "
        f"{len(probes)} chunks of {len(world.players)} characters, with no events.\n{remark}",
    )
    rows = []
    for name, side in ("None declared", FOGLINE), (UNSELECTED, UNSELECTED), (SELECTED, SELECTED):
        share, size = ratio(chunks[SELECTED], chunks[side]), mean(it.size for it in heavy[side][1])
        judged = [
            f"{number(share)}x",
            verdict(f"at least {LEAST_WITH_DECLARED}x", share >= LEAST_WITH_DECLARED),
        ]
        rows.append(
            [name, spread(chunks[side]), f"{size / 1000:.0f}", *(["", ""] if side == SELECTED else judged)]
        )
    table(
        "The same chunk, with declared fields", ["Fields", heads[1], "KB", "Selected over it", "Target"], rows
    )
    rows = [_row(name, trivial, name in SIDES and SIDES[name].trivial_target) for name in light]
    table(f"A trivial query, `{queries.TRIVIAL}`", heads, rows)


def _reads(server: Server, world: Seeded, query: str) -> list[Probe]:
    return [server.ask(request(it.token, query, **key._asdict())).probe for it, key in world.visits()]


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
    sides: dict[str, tuple[Server, list[Probe]]], effort: Effort, seconds: float
) -> dict[str, list[float]]:
    loads = {
        name: partial(throughput, server.port, cycle(probes)) for name, (server, probes) in sides.items()
    }
    # V8 needs longer than the one round of warm-up to finish optimizing.
    for name, side in SIDES.items():
        if not side.slow:
            loads[name](effort.seconds, CONNECTIONS)
    return interleave(
        {name: partial(load, seconds, CONNECTIONS) for name, load in loads.items()}, effort.rounds
    )


def _as_sent_by(server: Server, probes: list[Probe]) -> list[Probe]:
    """Equal data, in another wrapping: only Fogline adds a cost."""
    difference = server.ask(probes[0].request).probe.size - probes[0].size
    return [Probe(probe.request, probe.size + difference) for probe in probes]


def _row(name: str, rates: dict[str, list[float]], target: float | None) -> list[str]:
    lead = ratio(rates[FOGLINE], rates[name])
    judged = verdict(f"at least {target}x", lead >= target) if target else ""
    return [name, spread(rates[name]), "" if name == FOGLINE else f"{number(lead)}x", judged]
