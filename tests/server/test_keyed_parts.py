"""Long mutations hold the write lock in short parts, and under a key still happen exactly once."""

import asyncio
import inspect
import re
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import get_type_hints

import msgspec
import pytest
from sqlalchemy import select

from fogline import commands, resolvers
from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import Requester
from fogline.commands.charts.copying import merge_charts, prepare_merge
from fogline.commands.expeditions.expeditions import start_expedition
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import Hex
from fogline.server.operations import idempotency
from fogline.storage.db.database import Database
from fogline.storage.map.maps import map_chunks
from fogline.storage.receipts import receipts
from fogline.views.context import Outdated
from fogline.views.expeditions.planning import ExpeditionRequest, search_for
from tests.support.calling import call, calling, feed, sqlite_only
from tests.support.client import at, east

ONCE = {"Idempotency-Key": "order 1"}


@pytest.fixture
def in_parts(monkeypatch):
    """Every field is a part, and every payload that reads anything is too long for the lock."""
    monkeypatch.setattr(idempotency, "PART_SECONDS", 0)


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(idempotency, "PART_SECONDS", 60)


def payments(player, count):
    pay = f'editCharacter(input: {{characterId: "{player.id}", addCoins: 1}})'
    fields = (f"a{it}: {pay} {{ character {{ coins ledger {{ totalCount }} }} }}" for it in range(count))
    return f"mutation {{ {' '.join(fields)} }}"


def paid(count):
    return {
        f"a{it}": {"character": {"coins": it + 1, "ledger": {"totalCount": it + 1}}} for it in range(count)
    }


@contextmanager
def transactions(server):
    """The statements of each write transaction."""
    found, is_open = [], False

    def note(statement):
        nonlocal is_open
        if statement.startswith("BEGIN"):
            found.append([])
        elif is_open and statement != "COMMIT":
            found[-1].append(statement)
        is_open = statement.startswith("BEGIN") or (is_open and statement != "COMMIT")

    server.database.traces.append(note)
    try:
        yield found
    finally:
        server.database.traces.remove(note)


def test_duplicates_share_the_parts_and_get_one_answer(server, gm, in_parts):
    player = gm.character()
    answers = server.together(*(calling(gm, payments(player, 5), headers=ONCE) for _ in range(3)))
    assert [each.json()["data"] for each in answers] == [paid(5)] * 3
    assert sum("idempotent-replayed" not in each.headers for each in answers) == 1
    assert player.me("coins") == 5


def test_a_retry_goes_on_from_wherever_the_first_try_was_cut_off(server, gm, in_parts):
    async def cut_off_after(parts, request):
        listener, left = asyncio.ensure_future(request), iter(range(parts - 1))
        write = server.database.write

        async def counted(work, **options):
            result = await write(work, **options)
            if next(left, None) is None:
                raise asyncio.CancelledError
            return result

        server.database.write = counted
        await asyncio.wait([listener])
        del server.database.write
        return listener.cancelled()

    for parts in (1, 2, 3):
        player = gm.character()
        query, key = payments(player, 3), {"Idempotency-Key": str(parts)}
        assert server.run(cut_off_after(parts, calling(gm, query, headers=key)))
        assert player.me("coins") == parts
        assert call(gm, query, headers=key).json()["data"] == paid(3)
        assert player.me("coins") == 3


@sqlite_only
def test_a_short_operation_is_one_transaction_and_a_long_payload_is_read_outside(
    server, gm, unhurried, monkeypatch
):
    player = gm.character()
    with transactions(server) as short:
        assert call(gm, payments(player, 3), headers=ONCE).json()["data"] == paid(3)
    assert len(short) == 1
    monkeypatch.setattr(idempotency, "PART_SECONDS", 0)
    pages = " ".join(f"a{it}: ledger {{ totalCount }}" for it in range(50))
    query = f'mutation {{ createCharacter(input: {{name: "A", position: {{q: 1, r: 1}}}}) {{ token character {{ {pages} }} }} }}'
    with transactions(server) as long:
        made = call(gm, query, headers={"Idempotency-Key": "2"}).json()["data"]["createCharacter"]
    assert len(made["character"]) == 50
    assert sum("FROM ledger" in statement for each in long for statement in each) < 5
    assert made["token"] not in repr(server.run(receipts.all(server.database)))


@sqlite_only
def test_errors_come_as_they_do_without_a_key(gm, in_parts):
    edit = f'editCharacter(input: {{characterId: "{gm.character().id}"}})'
    bad = "{ character { ledger(first: -1) { totalCount } } }"
    query = f"mutation($no: Boolean = true) {{ __typename a: {edit} {bad} ...F c: {edit} @skip(if: $no) {bad} }} fragment F on Mutation {{ a: {edit} {{ errors {{ code }} }} b: {edit} {bad} }}"
    plain = call(gm, query).json()
    assert len(plain["errors"]) == 2
    assert call(gm, query, headers=ONCE).json() == plain
    assert "INVALID_INPUT" in call(gm, query, {"no": None}, {"Idempotency-Key": "2"}).text


@sqlite_only
def test_a_keyed_advance_settles_one_at_a_time_before_the_next_field(server, gm, unhurried):
    players = [gm.character() for _ in range(3)]
    for player in players:
        player.set_out(path=east((10, 5), 1))
    edit = f'editCharacter(input: {{characterId: "{players[2].id}"}}) {{ character {{ position {{ q }} }} }}'
    query = f"mutation {{ advanceClock(input: {{minutes: 60}}) {{ now }} {edit} }}"
    with transactions(server) as found:
        first = call(gm, query, headers=ONCE)
    assert first.json()["data"]["editCharacter"]["character"]["position"] == {"q": 11}
    assert sum(any("INSERT INTO map_chunks" in statement for statement in each) for each in found) == 3
    assert call(gm, query, headers=ONCE).text == first.text
    assert gm.ask("{ world { now } }")["now"] == "2030-01-01T01:00:00Z"


@sqlite_only
def test_another_process_gets_sqlite_between_long_transactions(server):
    other, turns = Database(server.url), []

    async def note(tx, who, seconds):
        turns.append(who)
        await asyncio.sleep(seconds)

    async def hog():
        while "other" not in turns and len(turns) < 8:
            await server.database.write(lambda tx: note(tx, "hog", 0.15))

    async def wait_for_a_turn():
        while not turns:
            await asyncio.sleep(0.001)
        await other.write(lambda tx: note(tx, "other", 0))
        await other.close()

    server.together(hog(), wait_for_a_turn())
    assert turns.index("other") < 8


def test_what_every_command_returns_can_be_kept_in_a_receipt():
    source = "".join(path.read_text() for path in Path(resolvers.__file__).parent.rglob("*.py"))
    found = {
        name: msgspec.inspect.type_info(get_type_hints(command)["return"])
        for module in walk_packages(commands.__path__, "fogline.commands.")
        for name, command in vars(import_module(module.name)).items()
        if inspect.iscoroutinefunction(command) and re.search(rf"\w\.{name}\b(?!\()", source)
    }
    assert len(found) > 70
    assert [name for name, kind in found.items() if re.search("CustomType|AnyType", repr(kind))] == []


@sqlite_only
@pytest.mark.parametrize("headers", [None, ONCE])
def test_a_route_is_searched_for_outside_the_lock(server, gm, headers, monkeypatch):
    query = "mutation { startExpedition(input: {kind: MARCH, target: {q: 30, r: 5}}) { errors { code } } }"
    player = gm.character()
    monkeypatch.delattr(
        "fogline.views.expeditions.planning.find_route"
    )  # the search that a transaction would make
    assert call(player, query, headers=headers).json()["data"]["startExpedition"]["errors"] == []
    again = call(player, query, headers=headers and {"Idempotency-Key": "2"})
    assert again.json()["data"]["startExpedition"]["errors"] == [{"code": "ALREADY_UNDERWAY"}]


@sqlite_only
@pytest.mark.parametrize("change", ["start", "pace", "knowledge", "nothing"])
def test_a_search_holds_only_while_what_it_went_by_does(server, gm, change):
    player, order = gm.character(), ExpeditionRequest(ExpeditionKind.MARCH, Hex(20, 5))
    who = Requester("", player.id, PLAYER_SCOPES)
    ctx = server.run(server.game.read_context())
    strict, insistent = (server.run(search_for(who, order, ctx, tries)) for tries in (0, 2))

    def holds(search):
        try:
            return bool(server.run(server.game.run_command(who, start_expedition, order, search=search)))
        except Outdated:
            return False

    if change == "knowledge":
        gm.do("tellRumor", characterId=player.id, hexes=[at(12, 8)])
    elif change != "nothing":
        edit = {"position": at(11, 5)} if change == "start" else {"encumbrance": 1.5}
        gm.do("editCharacter", characterId=player.id, **edit)
    assert holds(strict) == (change == "nothing")
    assert change == "nothing" or holds(insistent) == (change == "knowledge")


@sqlite_only
def test_a_merge_that_was_worked_out_before_a_forged_word_was_removed_is_outdated(server, gm):
    player = gm.character(cartography="MASTER")
    player.go("AREA_SWEEP")
    sheet = {"kind": "MAP_SHEET", "title": "A", "hexes": [at(10, 5)]}
    lie = {"alterations": [{"hex": at(10, 5), "hazardTags": ["rude"]}]}
    ids = [player.do("createChart", "chart { id }", **sheet, **more)["id"] for more in ({}, lie)]
    who = Requester("", player.id, PLAYER_SCOPES)
    sheet = server.run(prepare_merge(server.run(server.game.read_context()), who, ids))
    gm.do("removeText", text="rude")
    with pytest.raises(Outdated):
        server.run(server.game.run_command(who, merge_charts, ids, "B", sheet=sheet))
    query = 'mutation($ids: [ID!]!) { mergeCharts(input: {chartIds: $ids, title: "B"}) { chart { title } } }'
    assert call(player, query, {"ids": ids}, ONCE).json()["data"] == {
        "mergeCharts": {"chart": {"title": "B"}}
    }


def test_an_archive_of_any_size_ends_in_as_many_statements(server, gm):
    player, counts = gm.character(cartography="MASTER"), []
    player.go("AREA_SWEEP")
    chart = player.do("createChart", "chart { id }", kind="MAP_SHEET", title="A", hexes=[at(10, 5)])["id"]
    for copies in (1, 4):
        guild = player.do("createGuild", "guild { id }", name=f"Of {copies}")["id"]
        for _ in range(copies):
            player.do("archiveChart", guildId=guild, chartId=chart, intake="COPY")
        with server.statements() as sent:
            player.do("removeFromGuild", guildId=guild, characterId=player.id)
        counts.append(len(sent))
    assert counts[0] == counts[1]
    assert len(feed(gm, "CHART_DESTROYED")) == 5
    holders = server.run(server.database.rows(select(map_chunks.c.holder_id).distinct()))
    assert {id for (id,) in holders} == {player.id, chart}
