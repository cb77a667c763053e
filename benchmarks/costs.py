"""What the other jobs cost, at two sizes, so that growth shows."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import asyncpg

from benchmarks import jobs
from benchmarks.effort import Effort
from benchmarks.lab import BASE, FEW, MANY, TENFOLD, Lab
from benchmarks.report import note, number, spread, table
from benchmarks.rounds import interleave, ratio
from benchmarks.seeding.knowledge import HEXES_AT
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Refused, Server, fogline

Job = Callable[[Server, Seeded], jobs.Timed]

# Settling comes last, since it moves the clock.
WORLD_JOBS: dict[str, Job] = {
    "A route across the world": jobs.route,
    "A search of a fully known world": jobs.search,
    "The same, within 20 hexes": partial(jobs.search, within=20),
    "The same, counting every match": partial(jobs.search, counted=True),
    "Consuming a 400-hex sheet": jobs.consume,
    "Settling a sweep of 37 hexes": jobs.settle,
}
MARKET_JOBS: dict[str, Job] = {"A market page of 20": jobs.market}

STORED = """SELECT count(*), sum(octet_length(memory) + octet_length(summary)), sum(pg_column_size(memory)
  + pg_column_size(summary)) FROM map_chunks WHERE holder_id = ANY($1)"""


def run(lab: Lab, effort: Effort) -> None:
    worlds = [lab.world(BASE), lab.world(TENFOLD)]
    packed, compressed = zip(*(asyncio.run(_bytes_a_hex(world)) for world in worlds), strict=True)
    rows, peaks = _measure(WORLD_JOBS, worlds, effort)
    sizes = {"Bytes a known hex, packed": packed, "The same, as PostgreSQL compresses it": compressed}
    if all(peaks):
        sizes["A worker's peak MB after these jobs"] = peaks
    rows += [
        [name, number(base), number(ten), f"{number(ten / base)}x", ""] for name, (base, ten) in sizes.items()
    ]
    remark = (
        f"Times are over HTTP: the median of {effort.rounds} rounds (lowest to highest). "
        "The first route meets a new worker, which has read no events yet."
    )
    table("Costs", ["Job", "Base world", "Tenfold world", "Ratio", "The first time"], rows, remark)
    rows, _ = _measure(MARKET_JOBS, [lab.world(FEW), lab.world(MANY)], effort)
    heads = ["Job", f"{FEW.listings:,} listings", f"{MANY.listings:,} listings", "Ratio", "The first time"]
    table("The market", heads, rows)


def _measure(
    wanted: dict[str, Job], worlds: Sequence[Seeded], effort: Effort
) -> tuple[list[list[str]], list[float | None]]:
    rows = []
    with ExitStack() as stack:
        smaller, larger = [(stack.enter_context(fogline(world)), world) for world in worlds]
        for name, job in wanted.items():
            note(name)
            try:
                sides = {"smaller": job(*smaller), "larger": job(*larger)}
                first = " and ".join(number(once()) for once in sides.values())
                times = interleave(sides, effort.rounds)
            except Refused as refusal:
                note(f"Refused: {refusal}")
                rows.append([name, "", "", "refused", ""])
                continue
            grown = ratio(times["larger"], times["smaller"])
            rows.append([f"{name}, ms", *map(spread, times.values()), f"{number(grown)}x", first])
        return rows, [server.peak_megabytes() for server, _ in (smaller, larger)]


async def _bytes_a_hex(world: Seeded) -> tuple[float, float]:
    """Over the partly known chunks, each counted once."""
    connection = await asyncpg.connect(world.url)
    try:
        holders = [player.id for player in world.players[: world.recipe.originals]]
        chunks, packed, compressed = await connection.fetchrow(STORED, holders)
    finally:
        await connection.close()
    known = chunks * sum(HEXES_AT.values())
    return packed / known, compressed / known
