"""What disturbs. A case prepares, then gives a function that does it and may say how it was answered."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks import jobs, queries
from benchmarks.load import request
from benchmarks.neighbours.stage import Stage
from fogline.rules.checks import MAX_NOTE
from fogline.rules.hexes import CHUNK_CELLS, hex_in

Deed = Callable[[], str | None]


class Case(NamedTuple):
    name: str
    prepare: Callable[[Stage], Deed]
    streams: bool  # it runs with all the streams open, on the worker that the other such cases use
    writes: bool  # the bystander writes, on another server


CASES: list[Case] = []


def case(
    name: str, *, streams: bool = False, writes: bool = False
) -> Callable[[Callable[[Stage], Deed]], None]:
    """Cases run in order, those with streams last. One that moves the clock goes after those that draw."""
    return lambda prepare: CASES.append(Case(name, prepare, streams, writes))


def aliased(count: int, field: str) -> str:
    return " ".join(f"a{index}: {field}" for index in range(count))


def _first_hex(stage: Stage) -> dict[str, int]:
    return hex_in(stage.world.know_all.chunks[0], 0)._asdict()


def sheet(stage: Stage, **more: object) -> str:
    hexes = [hex_in(stage.world.know_all.chunks[0], cell)._asdict() for cell in range(CHUNK_CELLS)]
    drawn = stage.do("createChart", "chart { id }", kind="MAP_SHEET", title="Sheet", hexes=hexes, **more)
    return drawn["chart"]["id"]


@case("Opening a stream on a fully known map")
def _(stage: Stage) -> Deed:
    return lambda: stage.audience.open([stage.token])


@case("`chunks(at:)` with 290,000 entries")
def _(stage: Stage) -> Deed:
    query = "query($at: [ChunkInput!]!) { map { chunks(at: $at) { x } } }"
    return partial(stage.send, stage.request(query, at=[{"x": 0, "y": 0}] * 290_000))


@case("8 routes across the world")
def _(stage: Stage) -> Deed:
    routes = aliased(8, "route(from: $from, to: $to) { estimatedMinutes }")
    query = f"query($from: HexInput!, $to: HexInput!) {{ map {{ {routes} }} }}"
    return partial(stage.send, stage.request(query, **jobs.far_ends(stage.world)))


@case("12 `goingStale`")
def _(stage: Stage) -> Deed:
    return partial(stage.send, stage.request(f"{{ map {{ {aliased(12, 'goingStale { totalCount }')} }} }}"))


@case("Introspection under 100 aliases")
def _(stage: Stage) -> Deed:
    types = aliased(100, "types { name description fields { name description } }")
    return partial(stage.send, stage.request(f"{{ __schema {{ {types} }} }}"))


@case("`lineage` nested 5 deep")
def _(stage: Stage) -> Deed:
    chart, selection = sheet(stage), "id"
    for _ in range(20):
        chart = stage.do("copyChart", "chart { id }", chartId=chart)["chart"]["id"]
    for _ in range(5):
        selection = f"lineage {{ chart {{ {selection} }} }}"
    return partial(stage.send, stage.request(f'{{ chart(id: "{chart}") {{ {selection} }} }}'))


@case("300 `consumePreview`")
def _(stage: Stage) -> Deed:
    for _ in range(100):
        sheet(stage)
    charts = aliased(3, "charts(first: 100) { nodes { consumePreview { charted } } }")
    return partial(stage.send, stage.request(f"{{ viewer {{ character {{ {charts} }} }} }}"))


@case("`chartStacks` of 100 charts full of notes")
def _(stage: Stage) -> Deed:
    hex = _first_hex(stage)
    for _ in range(100):
        sheet(stage, annotations=[{"hex": hex, "layer": "NOTE", "text": "x" * MAX_NOTE}] * 200)
    return partial(stage.send, stage.request("{ viewer { character { chartStacks { nodes { count } } } } }"))


@case("100 markers' text under 400 aliases, 20 times")
def _(stage: Stage) -> Deed:
    for _ in range(100):
        stage.do("placeMarker", hex=stage.home, text="x" * MAX_NOTE)
    markers = aliased(20, "markers(first: 100) { nodes { ...Texts } }")
    texts = f"fragment Texts on Marker {{ {aliased(400, 'text')} }}"
    return partial(stage.send, stage.request(f"{{ map {{ {markers} }} }} {texts}"))


@case("200 annotations' text under 400 aliases")
def _(stage: Stage) -> Deed:
    notes = f"annotations {{ {aliased(400, 'text')} }}"
    sheet(stage, annotations=[{"hex": _first_hex(stage), "layer": "NOTE", "text": "x" * MAX_NOTE}] * 200)
    query = f"{{ viewer {{ character {{ charts(first: 100) {{ nodes {{ {notes} }} }} }} }} }}"
    return partial(stage.send, stage.request(query))


@case("Every tile of a fully known map")
def _(stage: Stage) -> Deed:
    return partial(stage.send, stage.request(queries.WHOLE_MAP, {"Accept-Encoding": "gzip"}))


@case("Every tile under 5 aliases")
def _(stage: Stage) -> Deed:
    whole = "knownChunks { version tiles {" + queries.TILE + "} }"
    return partial(stage.send, stage.request(f"{{ map {{ {aliased(5, whole)} }} }}"))


@case("Every site and area of a fully known map")
def _(stage: Stage) -> Deed:
    tiles = "knownChunks { tiles { area { name } site { state } } }"
    return partial(stage.send, stage.request(f"{{ map {{ sites {{ totalCount }} {tiles} }} }}"))


@case("120 refused bodies of 4 MB")
def _(stage: Stage) -> Deed:
    def refused(number: int) -> str:
        # Reading a long query takes seconds, so most carry their bulk in a variable.
        padding, query = "x" * 4_000_000, f"{{ a{number} }}"
        return stage.send(
            stage.request(query, unused=padding) if number % 10 else stage.request(f"{query} #{padding}")
        )

    return lambda: [refused(number) for number in range(120)][-1]


@case("A header of 50 MB")
def _(stage: Stage) -> Deed:
    return partial(stage.send, stage.request("{ __typename }", {"Padding": "x" * 50_000_000}))


@case("499 refused `startExpedition` with an `Idempotency-Key`", writes=True)
def _(stage: Stage) -> Deed:
    starts = aliased(499, "startExpedition(input: $input) { errors { code } }")
    query, headers = (
        f"mutation($input: StartExpeditionInput!) {{ {starts} }}",
        {"Idempotency-Key": secrets.token_hex()},
    )
    return partial(
        stage.send,
        stage.request(query, headers, input={"kind": "MARCH", "target": jobs.off_shore(stage.world)}),
    )


@case("`advanceClock` that settles up to 500 expeditions", writes=True)
def _(stage: Stage) -> Deed:
    for player in stage.world.players[:500]:
        stage.server.do(player.token, "startExpedition", kind="AREA_SWEEP", target=stage.home)
    return partial(stage.rule, "advanceClock", minutes=jobs.SWEEP_MINUTES)


@case("The same `advanceClock` with an `Idempotency-Key`", writes=True)
def _(stage: Stage) -> Deed:
    for player in stage.world.players[:500]:
        stage.server.do(player.token, "startExpedition", kind="AREA_SWEEP", target=stage.home)
    query = f"mutation {{ advanceClock(input: {{minutes: {jobs.SWEEP_MINUTES}}}) {{ now }} }}"
    return partial(
        stage.send, request(stage.world.game_master, query, {"Idempotency-Key": secrets.token_hex()})
    )


@case("A one-hex `editTiles`", streams=True)
def _(stage: Stage) -> Deed:
    return partial(stage.rule, "editTiles", tiles=[{"hex": stage.home, "treasureFlags": ["cache"]}])


@case("A key made and revoked once a second", streams=True)
def _(stage: Stage) -> Deed:
    def deed() -> None:
        for _ in range(5):
            made = stage.do("createApiKey", "key { id }", name="Tool", scopes=["MAP_READ"])
            stage.do("revokeApiKey", keyId=made["key"]["id"])
            time.sleep(1)

    return deed


@case("A world-wide event", streams=True)
def _(stage: Stage) -> Deed:
    return partial(stage.rule, "raiseEvent", kind="storm", center=stage.home, radius=1000, freshnessLoss=5)


@case("`advanceClock` by 7 days", streams=True)
def _(stage: Stage) -> Deed:
    return partial(stage.rule, "advanceClock", minutes=7 * 24 * 60)


@case("`publishAtlas`", streams=True)
def _(stage: Stage) -> Deed:
    return partial(stage.rule, "publishAtlas")
