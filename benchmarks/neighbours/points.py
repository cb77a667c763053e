"""The CPU that a worker spends for each point of a key's rate, by kind of request."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

import orjson

from benchmarks import jobs, queries
from benchmarks.load import LOOPBACK, PATIENCE, BenchmarkError
from benchmarks.neighbours.cases import aliased, sheet
from benchmarks.neighbours.stage import Stage
from benchmarks.report import note, number, table
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import fogline
from benchmarks.worker import Worker
from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.rules.hexes import CHUNK_CELLS, hex_in
from fogline.server.settings import Settings
from fogline.storage.db.database import Transaction
from fogline.storage.migrate import opened

TITLE = "CPU for a point"
SAMPLES = 4  # of which the first warms up
# It refills by a point a second, so `RateLimit-Reset` is what a new key's one request was charged.
RATE = "60"

Body = Callable[[], dict[str, object]]


def _requests(stage: Stage) -> Iterator[tuple[str, Body]]:
    def asking(query: str, **variables: object) -> Body:
        return lambda: {"query": query, "variables": variables}

    def doing(mutation: str, input: Callable[[], dict[str, object]]) -> Body:
        return lambda: {"query": queries.mutation(mutation), "variables": {"input": input()}}

    world, chunk = stage.world, stage.world.know_all.chunks[0]
    hexes = [hex_in(chunk, cell)._asdict() for cell in range(CHUNK_CELLS)]
    line = [sheet(stage)]
    for _ in range(20):
        line.append(stage.do("copyChart", "chart { id }", chartId=line[-1])["chart"]["id"])
    charts = "{{ viewer {{ character {{ charts(first: 20) {{ nodes {{ {} }} }} }} }} }}".format
    lineage = "lineage { chart { lineage { chart { lineage { maker { name } } } } } }"
    yield "A chunk", asking(queries.CHUNK, **chunk._asdict())
    yield "A trivial query", asking(queries.TRIVIAL)
    yield "Every chunk's version", asking("{ map { knownChunks { x y version } } }")
    yield (
        "A chunk's areas and sites",
        asking("{ map { chunk(x: 3, y: 2) { tiles { area { name } site { state } } } } }"),
    )
    yield "A route across the world", asking(queries.ROUTE, **jobs.far_ends(world))
    yield "A search with `totalCount`", asking(queries.SEARCH, filter={"resource": "iron"}, counted=True)
    for field in ("goingStale { totalCount }", "coverage { percent }", "sites { nodes { state } }"):
        yield f"`{field.split()[0]}`", asking(f"{{ map {{ {field} }} }}")
    yield "100 empty pages", asking(f"{{ map {{ {aliased(100, 'markers { nodes { id } }')} }} }}")
    yield "20 charts' `quality`", asking(charts("quality { freshness }"))
    yield "20 `consumePreview`", asking(charts("consumePreview { charted }"))
    yield "`lineage` nested 3 deep", asking(f'{{ chart(id: "{line[-1]}") {{ {lineage} }} }}')
    yield (
        "Introspection under 20 aliases",
        asking(f"{{ __schema {{ {aliased(20, 'types { fields { name } }')} }} }}"),
    )
    yield "`placeMarker`", doing("placeMarker", lambda: {"hex": stage.home, "text": "Here"})
    yield (
        "`createChart` of 400 hexes",
        doing("createChart", lambda: {"kind": "MAP_SHEET", "title": "A", "hexes": hexes}),
    )
    yield "`copyChart` of that", doing("copyChart", lambda: {"chartId": line[0]})
    yield "`consumeChart` of that", doing("consumeChart", lambda: {"chartId": sheet(stage)})
    off_shore = {"kind": "MARCH", "target": jobs.off_shore(world)}
    yield "A refused `startExpedition`", doing("startExpedition", lambda: off_shore)


def run(world: Seeded) -> None:
    note(TITLE)
    with fogline(world) as free, fogline(world, rate_limit=RATE) as server:
        requests, worker = list(_requests(Stage(free, world, None))), Worker(server.pid)
        tokens, found = asyncio.run(_tokens(world, SAMPLES * len(requests))), {}
        for name, body in requests:
            samples = [_sample(server.port, worker, tokens.pop(), body()) for _ in range(SAMPLES)]
            found[name] = tuple(map(median, zip(*samples[1:], strict=True)))
    a_point = {name: seconds / points for name, (seconds, points) in found.items()}
    rows = [
        [name, number(1000 * seconds), f"{points:,.0f}", number(1e6 * a_point[name])]
        for name, (seconds, points) in found.items()
    ]
    worst, rate = max(a_point, key=a_point.get), Settings.model_fields["rate_limit"].default
    remark = (
        f"The worst is {number(1e6 * a_point[worst])} µs ({worst}), "
        f"{number(a_point[worst] / a_point['A chunk'])} times a chunk's. "
        f"At the default rate, one key could so take {a_point[worst] * rate / 60:.0%} of a worker."
    )
    table(f"{TITLE} at {world.recipe.size}", ["Request", "CPU, ms", "Points", "µs a point"], rows, remark)


def _sample(port: int, worker: Worker, token: str, body: dict[str, object]) -> tuple[float, int]:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/healthz")  # so that connecting is not counted
        connection.getresponse().read()
        before = worker.cpu_seconds()
        connection.request("POST", "/graphql", orjson.dumps(body), headers)
        response = connection.getresponse()
        if "errors" in (answer := orjson.loads(response.read())):
            raise BenchmarkError(f"Refused: {answer['errors'][0]}")
        return worker.cpu_seconds() - before, int(response.headers["RateLimit-Reset"])


async def _tokens(world: Seeded, count: int) -> list[str]:
    async def issue(tx: Transaction) -> list[str]:
        return [await issue_token(tx, "Benchmark", world.know_all.id, PLAYER_SCOPES) for _ in range(count)]

    async with opened(world.url) as database:
        return await database.write(issue)
