"""One step: so many players come, play for a while, and leave."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from typing import Any, NamedTuple

import asyncpg
import uvloop

from benchmarks import queries
from benchmarks.load import PATIENCE, BenchmarkError, request
from benchmarks.neighbours.audience import QUERY as STREAM
from benchmarks.play.cores import Use, used
from benchmarks.play.wire import Wire
from benchmarks.seeding.players import Player
from benchmarks.seeding.walks import Walks
from benchmarks.seeding.worlds import SEED, Seeded
from benchmarks.servers import Server, data_of, payload_of
from fogline.rules.hexes import Hex, neighbours
from tests.support.postgres import Cluster

READ_SECONDS, SWEEP_SECONDS, TRADE_SECONDS = 10, 120, 300
MOST_READ_MS, MOST_LAG_SECONDS = 100, 1
# With quick.toml, a sweep then takes 8 s. Streams open over that time, so settling is steady once they have.
CLOCK_SPEED, ARRIVAL_SECONDS = 300, 8
WARM_SECONDS, SHEET_HEXES, FRESH = 1.5, 37, 50
CATCH_UP_SECONDS = 10
HOPELESS_SECONDS = 3  # a read or a settlement this late ends the step
LAG = """SELECT $1::float8 - (real_ms + (1000 * (SELECT min(due_at) FROM truth_journeys) - game_ms) / speed)
  / 1000 FROM clock"""
EXPLORED = (
    """query($x: Int!, $y: Int!) { map { chunk(x: $x, y: $y) { tiles { q r quality { freshness } } } } }"""
)


class Step(NamedTuple):
    players: int
    read_ms: float  # the 99th percentile
    lag_seconds: float  # the most
    use: Use
    done: str

    @property
    def holds(self) -> bool:
        return self.read_ms < MOST_READ_MS and self.lag_seconds < MOST_LAG_SECONDS


async def _lag(database: asyncpg.Connection) -> float:
    """Real seconds since the oldest unsettled expedition fell due."""
    return await database.fetchval(LAG, time.time()) or 0


class Crowd:
    """A game's players, dealt out among its workers as a load balancer would."""

    def __init__(self, world: Seeded, servers: Sequence[Server], cluster: Cluster) -> None:
        self.world, self.servers, self._cluster = world, servers, cluster
        self._walks, self._dice = Walks(world), Random(SEED)

    def step(self, players: int, seconds: float) -> Step:
        self._players, self._reads, self._lags, self._trades = self.world.players[:players], [], [0.0], 0
        self._sheets = [self._sheet(it) for it in self.world.players[-self.world.recipe.originals :]]
        try:
            return uvloop.run(asyncio.wait_for(self._step(seconds), seconds + PATIENCE))
        except TimeoutError:
            raise BenchmarkError(f"A step of {players:,} players did not end.") from None
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    async def _step(self, seconds: float) -> Step:
        self._wires, self._hopeless = [Wire(it.port) for it in self.servers], asyncio.Event()
        async with AsyncExitStack() as stack:
            for wire in self._wires:
                stack.callback(wire.close)
            database = await asyncpg.connect(self.world.url)
            stack.push_async_callback(database.close)
            while await database.fetchval("SELECT 1 FROM truth_journeys"):  # from the last step
                await asyncio.sleep(0.2)
            self._tasks = tasks = await stack.enter_async_context(asyncio.TaskGroup())
            loops = [tasks.create_task(self._every(SWEEP_SECONDS, self._sweep))]
            await self._arrive()
            # So many arriving at once is no part of play, so the settler may catch up first.
            for _ in range(CATCH_UP_SECONDS * 10):
                if await _lag(database) < MOST_LAG_SECONDS / 2:
                    break
                await asyncio.sleep(0.1)
            loops.append(tasks.create_task(self._every(READ_SECONDS, self._read)))
            loops.append(tasks.create_task(self._every(TRADE_SECONDS, self._trade)))
            await asyncio.sleep(WARM_SECONDS)
            self._reads.clear()
            self._trades, pushes, before = 0, self._pushes(), used(self.servers, self._cluster)
            while time.monotonic() - before.elapsed < seconds and not self._hopeless.is_set():
                await asyncio.sleep(0.1)
                self._lags.append(await _lag(database))
                if self._lags[-1] > HOPELESS_SECONDS:
                    self._hopeless.set()
            use, pushes = used(self.servers, self._cluster).since(before), self._pushes() - pushes
            if any(it.transport.is_closing() for wire in self._wires for it in wire.streams):
                raise BenchmarkError("A stream has ended.")
            for loop in loops:  # what they have begun is waited for, and counted
                loop.cancel()
        reads = sorted(self._reads)
        done = f"{len(reads):,} reads, {self._trades:,} trades, {pushes:,} pushes"
        return Step(len(self._players), 1000 * reads[len(reads) * 99 // 100], max(self._lags), use, done)

    async def _arrive(self) -> None:
        """At an even pace, or streams that poll would all do so at once."""
        began, lanes = time.monotonic(), 4

        async def lane(first: int) -> None:
            for index in range(first, len(self._players), lanes):
                await asyncio.sleep(began + ARRIVAL_SECONDS * index / len(self._players) - time.monotonic())
                asked = request(self._players[index].token, STREAM, {"Accept": "text/event-stream"})
                await self._wire(index).listen(asked)

        await asyncio.gather(*map(lane, range(lanes)))

    async def _every(self, period: float, act: Callable[[int, float], Awaitable[None]]) -> None:
        """Open loop: the players act in turn, at random moments, whether or not anyone has had an answer.

        Each two seconds get their exact share, so that a short step has the right mix.
        """
        share, owed, turn = 2 * len(self._players) / period, 0.5, self._dice.randrange(len(self._players))
        for start in count(time.monotonic(), 2):
            acts, owed = divmod(owed + share, 1)
            for due in sorted(start + 2 * self._dice.random() for _ in range(int(acts))):
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                turn = (turn + 1) % len(self._players)
                self._tasks.create_task(act(turn, due))
            await asyncio.sleep(start + 2 - time.monotonic())

    async def _read(self, index: int, due: float) -> None:
        player = self._players[index]
        asked = request(player.token, queries.CHUNK, **self._dice.choice(player.chunks)._asdict())
        status, body = await self._wire(index).send(asked)
        self._reads.append(taken := time.monotonic() - due)
        # Parsing it would cost as much as serving it.
        if status != 200 or len(body) < 50_000 or b'"errors"' in body:
            raise BenchmarkError(f"A read failed with status {status}: {body[:300].decode(errors='replace')}")
        if taken > HOPELESS_SECONDS:
            self._hopeless.set()

    async def _sweep(self, index: int, _: float) -> None:
        await self._do(index, "startExpedition", **self._walks.sweep(self._players[index].id))

    async def _trade(self, index: int, _: float) -> None:
        """One draws a sheet and lists it, and another buys it and reads it."""
        hexes, buyer = self._sheets[index % len(self._sheets)], (index + 49) % len(self._players)
        chart = await self._do(index, "createChart", "chart", kind="MAP_SHEET", title="Sheet", hexes=hexes)
        listing = await self._do(index, "listChart", "listing", chartId=chart, price=5)
        await self._do(buyer, "buyChart", listingId=listing)
        await self._do(buyer, "consumeChart", chartId=chart)
        self._trades += 1

    async def _do(self, index: int, mutation: str, made: str = "", **input: object) -> Any:
        query = queries.mutation(mutation, made and f"{made} {{ id }}")
        answer = await self._wire(index).send(request(self._players[index].token, query, input=input))
        payload = payload_of(data_of(*answer), mutation)
        return made and payload[made]["id"]

    def _wire(self, index: int) -> Wire:
        return self._wires[index % len(self._wires)]

    def _pushes(self) -> int:
        return sum(it.pushes for wire in self._wires for it in wire.streams)

    def _sheet(self, player: Player) -> list[dict[str, int]]:
        """Fresh hexes that touch, on the map of one who never plays. Every copy of that map has them."""
        found: list[Hex] = []
        for key in player.chunks:
            tiles = self.servers[0].ask(request(player.token, EXPLORED, **key._asdict())).data["map"]["chunk"]
            left = {
                Hex(it["q"], it["r"])
                for it in tiles["tiles"]
                if it["quality"] and it["quality"]["freshness"] > FRESH
            }
            while left:
                left.remove((patch := [min(left)])[0])
                for hex in patch:
                    patch += (beside := [it for it in neighbours(hex) if it in left])
                    left.difference_update(beside)
                found = max(found, patch, key=len)
            if len(found) >= SHEET_HEXES:
                break
        return [hex._asdict() for hex in found[:SHEET_HEXES]]
