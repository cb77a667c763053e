"""Long operations give way to others, and answers are bounded. The benchmark has the times."""

import asyncio
import json

import pytest

from fogline import pacing
from fogline.gates.executor import codegen, paced, size
from fogline.rules.checks import MAX_NOTE
from fogline.rules.hexes import Size
from fogline.rules.map.records import CHARTED
from fogline.server import limits
from tests.support import charting
from tests.support.calling import call, error_of
from tests.support.client import at
from tests.support.planting import full_record, plant

CHUNKS = 6  # of the tests' world


@pytest.fixture(params=["sqlite", "sqlite, stock executor"])
def backend(request):
    return request.param


@pytest.fixture
def pauses(monkeypatch):
    """Every slice is over as soon as it begins, and each wait for the next is noted."""
    owners, wait = [], pacing.FairQueue.wait
    monkeypatch.setattr(pacing, "SLICE_SECONDS", -1)
    monkeypatch.setattr(paced, "PATIENCE_SECONDS", 1000)
    monkeypatch.setattr(
        pacing.FairQueue, "wait", lambda queue, owner: owners.append(owner) or wait(queue, owner)
    )
    return owners


def aliased(count, field):
    return " ".join(f"a{n}: {field}" for n in range(count))


def know_all(server):
    player = server.gm.character(cartography="MASTER")
    plant(server, player.id, dict.fromkeys(Size(45, 30).hexes(), full_record(CHARTED)))
    return player


def test_whatever_reads_a_whole_map_can_pause_at_every_chunk(server, pauses):
    player = know_all(server)
    for field in (
        "route(from: {q: 0, r: 0}, to: {q: 44, r: 7}) { estimatedMinutes }",
        "goingStale { totalCount }",
        "verificationQueue { totalCount }",
        "search(filter: {}, first: 1) { totalCount }",
        "coverage { knownHexes }",
        "sites { totalCount }",
    ):
        pauses.clear()
        player.map(field)
        assert pauses.count(player.id) >= CHUNKS - 1, field


def test_a_short_operation_never_waits_behind_long_ones(server, pauses):
    player = know_all(server)
    pauses.clear()
    player.send("{ world { name } viewer { character { name } } map { tile(q: 1, r: 1) { state } } }")
    assert pauses == []


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}])
def test_a_write_never_queues_behind_long_reads_while_it_holds_the_lock(server, pauses, monkeypatch, headers):
    player, locked, wait = know_all(server), [], pacing.FairQueue.wait
    chart = charting.draw(player, [(19, 5), (20, 5)], kind="MAP_SHEET")
    writer = server.database.backend._writer._connection
    monkeypatch.setattr(
        pacing.FairQueue, "wait", lambda *it: locked.append(writer.in_transaction) or wait(*it)
    )
    consume = f'mutation {{ consumeChart(input: {{chartId: "{chart}"}}) {{ errors {{ code }} }} }}'
    assert call(player, consume, headers=headers).json()["data"] == {"consumeChart": {"errors": []}}
    assert not any(locked)


def test_an_answer_is_the_same_however_often_it_pauses_and_however_it_is_kept(server, request, monkeypatch):
    player = charting.explorer(server.gm, route=charting.ROW)
    chart = charting.draw(player, annotations=[charting.note("NOTE", 'A "note" ✓')])
    chart = charting.copy(player, charting.copy(player, chart))
    query = f"""{{ chart(id: "{chart}") {{ lineage {{ chart {{ annotations {{ text }} lineage {{ maker {{ name }} }} }} }} }}
        map {{ knownChunks {{ version leads {{ q }} tiles(knownOnly: true) {{ q area {{ name }} }} all: tiles {{ state hazardTags }} }}
            chunks(at: [{{x: 9, y: 9}}]) {{ x }} }}
        __type(name: "Hex") {{ fields {{ name args {{ name }} }} }} }}"""
    usual = call(player, query).content
    pauses = request.getfixturevalue("pauses")
    monkeypatch.setattr(paced, "LONG_POINTS", -1)
    monkeypatch.setattr(paced, "MOST_UNFINISHED", 2)
    monkeypatch.setattr(size, "LARGE_BYTES", 200)
    assert "errors" not in json.loads(usual)
    assert call(player, query).content == usual
    assert len(pauses) > 100


def test_a_list_of_several_batches_comes_whole_and_in_order(server, monkeypatch):
    monkeypatch.setattr(size, "LARGE_BYTES", codegen.BATCH_BYTES * 3 // 2)
    wide = "x" * (codegen.BATCH_BYTES // 100)
    tiles = know_all(server).map(f"chunk(x: 0, y: 0) {{ tiles {{ {wide}: q }} }}")["tiles"]
    assert tiles == [{wide: index % 20} for index in range(400)]


def test_owners_take_turns_however_much_each_has_waiting():
    async def race():
        queue, order = pacing.FairQueue(), []

        async def wait(owner):
            await queue.wait(owner)
            order.append(owner)

        await asyncio.gather(*map(wait, ["greedy"] * 20), wait("modest"))
        return order

    assert asyncio.run(race()).index("modest") == 1


def test_heavy_fields_of_one_operation_take_turns(server, gm):
    player, running, most = gm.character(), 0, 0
    rows = server.database.rows

    async def counted(*arguments):
        nonlocal running, most
        most = max(most, running := running + 1)
        try:
            return await rows(*arguments)
        finally:
            running -= 1

    server.database.rows = counted
    try:
        assert len(player.ask(f"{{ map {{ {aliased(20, 'markers { totalCount }')} }} }}")) == 20
    finally:
        del server.database.rows
    assert most == paced.HEAVY_AT_ONCE


@pytest.mark.parametrize(
    "selection",
    [
        f"markers(first: 30) {{ nodes {{ {aliased(400, 'text')} }} }}",
        f"markers(first: 30) {{ nodes {{ {'x' * 3_000_000}: id }} }}",
    ],
    ids=["long texts", "a long alias"],
)
def test_too_large_an_answer_is_refused_by_name(gm, selection):
    player = gm.character()
    place = "placeMarker(input: $in) { errors { code } }"
    marker = {"hex": at(10, 5), "text": "𝄞" * MAX_NOTE}
    player.send(f"mutation($in: PlaceMarkerInput!) {{ {aliased(30, place)} }}", **{"in": marker})
    refused = call(player, f"{{ map {{ {selection} }} }}")
    assert error_of(refused) == {"code": "LIMIT_EXCEEDED", "limit": "answer", "most": limits.ANSWER.most}
    assert "data" not in refused.json()


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_a_large_answer_within_the_limit_arrives_whole(gm, accept):
    player, text = gm.character(), "é" * MAX_NOTE
    player.do("placeMarker", hex=at(10, 5), text=text)
    query = f"{{ map {{ markers {{ nodes {{ {aliased(400, 'text')} }} }} }} }}"
    body = call(player, query, headers={"Accept": accept}).text
    answer = json.loads(body if accept.endswith("json") else body.split("data: ")[1].split("\n")[0])
    assert len(body.encode()) > size.LARGE_BYTES
    assert answer["data"]["map"]["markers"]["nodes"] == [{f"a{n}": text for n in range(400)}]


def test_notes_that_are_loaded_count_though_their_text_is_not_selected(gm, monkeypatch):
    player = charting.explorer(gm)
    monkeypatch.setattr(pacing, "MOST_KEPT_BYTES", 3 * MAX_NOTE)
    query = "{ viewer { character { charts { nodes { annotations { layer } } } } } }"
    charting.draw(player, annotations=[charting.note("NOTE", "x" * MAX_NOTE)] * 2)
    assert "errors" not in player.send(query)
    charting.draw(player, annotations=[charting.note("NOTE", "x" * MAX_NOTE)])
    assert error_of(call(player, query))["limit"] == "answer"


def test_work_far_beyond_the_estimate_is_stopped(gm, monkeypatch):
    player = charting.explorer(gm)
    line = [charting.draw(player)]
    for _ in range(5):
        line.append(charting.copy(player, line[-1]))
    query = "query($id: ID!) { chart(id: $id) { lineage { chart { lineage { chart { id } } } } } }"
    monkeypatch.setattr(paced, "MOST_POINTS", 60)
    assert "errors" not in player.send(query, id=line[0])
    assert error_of(call(player, query, {"id": line[-1]}))["limit"] == "work"


def test_an_error_that_repeats_is_not_reported_without_end(server, monkeypatch):
    monkeypatch.setattr(paced, "MOST_ERRORS", 5)
    query = "query($v: Boolean = true) { map { chunk(x: 0, y: 0) { tiles { quality { freshness @skip(if: $v) } } } } }"
    answer = know_all(server).send(query, v=None)
    assert (len(answer["errors"]), len(answer["data"]["map"]["chunk"]["tiles"])) == (5, 400)
