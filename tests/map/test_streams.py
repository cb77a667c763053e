"""Live updates. That nothing was pushed is shown by what comes next, never by waiting."""

import asyncio
import gc
from functools import partial

import pytest
from graphql.execution.collect_fields import CollectedFields
from msgspec.structs import replace

from fogline.commands.world.worlds import install_world
from fogline.resolvers.context import Context
from fogline.resolvers.map import streams
from fogline.rules.map.records import EXPLORED
from fogline.server import limits
from fogline.server.operations import rates
from fogline.server.transport import websocket
from fogline.views.map import scheduler
from fogline.views.map.watching import MapWatch
from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import explorer
from tests.support.client import Client, at
from tests.support.planting import RICH_LAND, full_record, plant
from tests.support.server import plains
from tests.support.trading import HOME, draw, found_guild, in_days, submit, surveyor
from tests.support.wires import EventStream, Socket

CHANGE = "{ resync chunks { x y version } }"
OWN_MAP = f"mapChanged {CHANGE}"
RESYNC = {"resync": True, "chunks": []}
FAR = (30, 10)  # in another chunk than home
INIT = {"type": "connection_init"}


@pytest.fixture
def opened(server, monkeypatch):
    """With the timer out of the way, so that the scheduler learns of a change only by a notice."""
    monkeypatch.setattr(scheduler, "REREAD_SECONDS", 3600)
    monkeypatch.setattr(streams, "SLOW_SECONDS", 3600)
    wires = []
    yield lambda wire: wires.append(wire) or wire
    for wire in wires:
        wire.close()
    assert not server.operations.streams


@pytest.fixture
def connect(server, opened):
    return lambda client: opened(Socket(server)).greet(token=client.token)


@pytest.fixture
def watch(connect):
    def watch(client, holder=None):
        return connect(client).subscribe(f'mapChanged(mapId: "map_{holder}") {CHANGE}' if holder else OWN_MAP)

    return watch


def rumor(gm, player, hex=FAR):
    gm.do("tellRumor", characterId=player.id, hexes=[at(*hex)])


def change(client, holder, *where):
    """The push that tells of the chunks of these hexes, as they now are."""
    chunks = client.on_map(f"map_{holder}", "knownChunks { x y version tiles { q r } }")
    told = [each for each in chunks if any(at(*hex) in each["tiles"] for hex in where)]
    return {
        "resync": False,
        "chunks": [{name: each[name] for name in ("x", "y", "version")} for each in told],
    }


def key(owner, *scopes, **limits):
    made = owner.do("createApiKey", "token key { id }", name="Tool", scopes=scopes or ["MAP_READ"], **limits)
    return Client(owner.server, made["token"], made["key"]["id"])


def test_a_push_names_the_changed_chunk_and_its_new_version_to_all_who_may_read(gm, watch):
    player, other = gm.character(), gm.character()
    wires = watch(player), watch(gm, player.id)
    rumor(gm, other, HOME)
    rumor(gm, player)
    assert [wire.event() for wire in wires] == [change(player, player.id, FAR)] * 2


def test_the_game_master_watches_the_truth(server, gm, watch):
    wire = watch(gm, server.world.id)
    gm.paint(FAR, terrain="HILLS")
    assert wire.event() == change(gm, server.world.id, FAR)


def test_an_event_is_pushed_only_where_it_is_known_and_so_is_the_end_of_its_warning(gm, watch):
    player = explorer(gm)
    wire = watch(player)
    gm.event((3, 12), 50)
    rumor(gm, player)
    assert wire.event() == change(player, player.id, FAR)
    gm.event(HOME, 1)
    assert wire.event() == change(player, player.id, HOME)
    while player.tile(*HOME, "warnings { id }"):
        gm.wait(days=1)
    assert wire.event() == change(player, player.id, HOME)


def test_a_hex_that_goes_stale_by_time_alone_is_pushed(server, gm, watch, monkeypatch):
    player = explorer(gm)
    monkeypatch.setattr(scheduler, "REREAD_SECONDS", 0)
    wire = watch(player)
    server.set_clock(100 * 24 * 60)
    assert wire.event() == change(player, player.id, HOME)
    assert player.tile(*HOME) == "STALE"


@sqlite_only
def test_on_a_running_clock_a_stream_wakes_itself_when_a_hex_is_due_to_go_stale(server, gm, watch):
    player = explorer(gm)
    server.run(server.game.mark_clock(1))
    wire = watch(player)
    server.run(server.game.mark_clock(10**7))
    gm.do("advanceClock", minutes=0)  # so that the scheduler learns the new speed
    assert wire.event() == change(player, player.id, HOME)


@sqlite_only
def test_a_key_without_content_read_hears_nothing_of_the_content_layer(server, gm, watch):
    player = gm.character()
    plant(server, player.id, {HOME: full_record(EXPLORED)})
    shallow = key(player)
    deep_wire, wire = watch(player), watch(shallow)
    plant(server, player.id, {HOME: full_record(EXPLORED, replace(RICH_LAND, resources=()))})
    assert deep_wire.event() == change(player, player.id, HOME)
    rumor(gm, player)
    assert wire.event() == change(shallow, player.id, FAR)


@sqlite_only
@pytest.mark.parametrize("end", ["revoked", "expired", "given away", "destroyed"])
def test_a_lent_chart_is_watched_until_the_grant_ends(gm, watch, end):
    owner, reader = surveyor(gm), gm.character()
    chart = draw(owner)
    terms = {"scope": "CHARACTER", "audienceId": reader.id, "expiresAt": in_days(gm, 1)}
    grant = owner.do("shareChart", "grant { id }", chartId=chart, **terms)["id"]
    wire = watch(reader, chart)
    gm.event(HOME, 5)
    assert wire.event() == change(reader, chart, HOME)
    {
        "revoked": lambda: owner.do("revokeGrant", grantId=grant),
        "expired": lambda: gm.wait(days=1000),  # which makes it stale too, and that is not pushed
        "given away": lambda: owner.do("giveChart", chartId=chart, characterId=gm.character().id),
        "destroyed": lambda: owner.do("destroyChart", chartId=chart),
    }[end]()
    assert wire.ending() == "complete"


@sqlite_only
@pytest.mark.parametrize("end", ["shortened", "dropped", "cancelled", "lapsed"])
def test_a_stream_ends_with_a_contracts_grant_though_its_map_is_as_it_was(server, gm, watch, end):
    trading.found_towns(gm)
    poster, taker = surveyor(gm, coins=100), gm.character()
    contract, chart = trading.post(poster, days=0.02), draw(poster)
    share = partial(poster.do, "shareChart", chartId=chart, scope="CONTRACT", audienceId=contract)
    share()
    taker.do("takeContract", contractId=contract)
    wire = watch(taker, chart)
    assert not wire.sent
    {
        "shortened": lambda: (share(expiresAt=in_days(gm, 0.01)), gm.wait(20)),
        "dropped": lambda: taker.do("dropContract", contractId=contract),
        "cancelled": lambda: gm.do("cancelContract", contractId=contract),
        "lapsed": lambda: gm.wait(30),
    }[end]()
    assert wire.ending() == "complete"


@sqlite_only
def test_a_grant_and_a_key_expire_by_the_clock_alone(server, gm, watch, monkeypatch):
    monkeypatch.setattr(scheduler, "REREAD_SECONDS", 0)
    owner, reader = surveyor(gm), gm.character()
    chart, soon = draw(owner), in_days(gm, 1)
    owner.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=reader.id, expiresAt=soon)
    wires = watch(reader, chart), watch(key(reader, expiresAt=soon))
    server.set_clock(2 * 24 * 60)
    assert [wire.ending() for wire in wires] == ["complete", "UNAUTHENTICATED"]


@pytest.mark.parametrize("end", ["removed", "blinded"])
def test_an_archive_is_watched_by_a_member_and_their_bot_while_they_may_read(gm, watch, end):
    leader, member = surveyor(gm), gm.character()
    guild = found_guild(leader, member)
    bot = key(member, "MAP_READ", "CONTENT_READ", "GUILD_READ", guildId=guild)
    wires = watch(member, guild), watch(bot, guild)
    assert [watch(bot).ending(), watch(bot, member.id).ending()] == ["NOT_FOUND"] * 2
    rumor(gm, member)
    submit(leader, guild, draw(leader))
    assert [wire.event() for wire in wires] == [change(member, guild, HOME)] * 2
    if end == "removed":
        leader.do("removeFromGuild", guildId=guild, characterId=member.id)
    else:
        trading.permit(leader, guild, member, "SUBMIT")
    assert [wire.ending() for wire in wires] == ["complete"] * 2


@sqlite_only
def test_a_right_that_ends_with_no_notice_is_checked_before_the_next_push(server, gm, watch):
    owner, reader = surveyor(gm), gm.character()
    chart = draw(owner)
    owner.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=reader.id, expiresAt=in_days(gm, 1))
    wire = watch(reader, chart)
    server.set_clock(3 * 24 * 60)
    gm.event(HOME, 5)
    assert wire.ending() == "complete"


@sqlite_only
@pytest.mark.parametrize("end", ["revoked", "expired", "maker revoked", "owner deleted"])
def test_a_stream_ends_with_its_key(gm, connect, end):
    player = gm.character()
    tool = key(player, "MAP_READ", "EXPEDITIONS_READ", expiresAt=in_days(gm, 1))
    wire = connect(tool).subscribe(OWN_MAP).subscribe("expeditionChanged { id }", "2")
    {
        "revoked": lambda: player.do("revokeApiKey", keyId=tool.id),
        "expired": lambda: gm.wait(days=1),
        "maker revoked": lambda: gm.do("revokeTokens", characterId=player.id),
        "owner deleted": lambda: gm.do("deleteCharacter", characterId=player.id),
    }[end]()
    assert [wire.ending(), wire.ending(), wire.subscribe(OWN_MAP).ending()] == ["UNAUTHENTICATED"] * 3


@pytest.mark.parametrize("end", ["its maker", "all that was issued", "the world"])
def test_a_stream_ends_with_what_its_key_came_from(server, gm, watch, end):
    player = gm.character()
    maker = key(player, "MAP_READ", "KEYS")
    wire = watch(key(maker))
    {
        "its maker": lambda: player.do("revokeApiKey", keyId=maker.id),
        "all that was issued": lambda: gm.do("revokeIssuedTokens", keyId=gm.ask("{ viewer { id } }")["id"]),
        "the world": lambda: server.run(install_world(server.database, plains(), replace=True)),
    }[end]()
    assert wire.ending() == "UNAUTHENTICATED"


@sqlite_only
def test_a_change_wakes_only_the_streams_that_it_can_touch(server, gm, watch, connect, monkeypatch):
    idler, witness = explorer(gm), gm.character(FAR)
    watch(idler)
    connect(idler).subscribe("expeditionChanged { id }")
    wire, renew, looked = watch(witness), Context.renew, set()
    gm.event(FAR, 1)
    wire.event()  # by now the others have done their first looks

    async def noted(context):
        looked.add(context.requester.character_id)
        await renew(context)

    monkeypatch.setattr(Context, "renew", noted)
    idler.do("revokeApiKey", keyId=key(idler).id)
    gm.paint(HOME, terrain="HILLS")
    gm.wait(1)
    gm.event(FAR, 1)
    # Streams are woken in order of opening, and this is the last.
    assert wire.event() == change(witness, witness.id, FAR)
    assert looked == {witness.id}


@sqlite_only
def test_a_new_atlas_reaches_every_stream_and_only_a_few_look_at_once(gm, connect, monkeypatch):
    player, look, looking, crowds = gm.character(), MapWatch.look, set(), []
    wire = connect(player)
    for id in range(10):
        wire.subscribe(OWN_MAP, str(id))

    async def counted(watch, *args):
        looking.add(watch)
        crowds.append(len(looking))
        try:
            return await look(watch, *args)
        finally:
            looking.remove(watch)

    monkeypatch.setattr(scheduler, "TURN_SECONDS", 3600)
    monkeypatch.setattr(MapWatch, "look", counted)
    for ctx, hex in (lambda: gm.do("publishAtlas"), HOME), (lambda: rumor(gm, player), FAR):
        ctx()
        assert [wire.event() for _ in range(10)] == [change(player, player.id, hex)] * 10
    assert max(crowds) == scheduler.TURNS


@sqlite_only
def test_a_long_look_gives_way_and_may_be_cancelled_while_it_waits(server, monkeypatch):
    monkeypatch.setattr(scheduler, "TURN_SECONDS", -1)
    turns, order = asyncio.Semaphore(1), []

    async def look(name, steps):
        turn = scheduler.Turn(turns)
        async with turn:
            for _ in range(steps):
                await turn.pause()
            order.append(name)

    async def race():
        endless = asyncio.create_task(look("endless", 10**9))
        await asyncio.gather(look("long", 5), look("short", 0))
        endless.cancel()
        await asyncio.gather(endless, return_exceptions=True)
        await turns.acquire()

    server.run(race())
    assert order == ["short", "long"] and turns.locked()


@sqlite_only
def test_opening_is_charged_for_each_known_chunk_and_a_push_is_not(server, gm, watch, monkeypatch):
    player, charges = gm.character(), []
    rumor(gm, player)
    monkeypatch.setattr(server.operations.rates, "charge", lambda _, points: charges.append(points))
    wire = watch(player)
    assert charges == [rates.LEAST_POINTS, 2 * streams.POINTS_A_CHUNK]
    plant(server, player.id, {HOME: full_record(EXPLORED)})
    wire.event()
    assert charges[2] < rates.LEAST_POINTS


@sqlite_only
def test_a_stream_keeps_nothing_of_its_pushes(server, gm, watch):
    def kept_after(pushes):
        for q in pushes:
            rumor(gm, player, (q, 20))
            wire.event()
        gc.collect()
        return sum(type(each) is CollectedFields for each in gc.get_objects())

    player = gm.character()
    wire = watch(player)
    assert kept_after(range(2)) >= kept_after(range(2, 8))


@pytest.mark.parametrize("backend", ["postgres", "sqlite, stock executor"])
def test_everyone_who_goes_hears_an_expedition_set_out_and_end(gm, connect):
    leader, guest, stranger = (gm.character() for _ in range(3))
    leader.take_along(guest)
    wires = [connect(each).subscribe("expeditionChanged { id status }") for each in (leader, guest)]
    stranger.set_out("AREA_SWEEP")
    id = leader.set_out("AREA_SWEEP")["id"]
    assert [wire.event() for wire in wires] == [{"id": id, "status": "UNDERWAY"}] * 2
    gm.wait(days=1)
    assert [wire.event() for wire in wires] == [{"id": id, "status": "COMPLETED"}] * 2


@sqlite_only
def test_a_forbidden_map_is_refused_as_one_that_does_not_exist(server, gm, watch):
    player, other = gm.character(), surveyor(gm)
    holders = other.id, draw(other), found_guild(other), server.world.id, "chr_none", "cht_\\u0000", "?"
    first, *rest = (watch(player, holder).hear() for holder in holders)
    assert first["payload"][0]["extensions"]["code"] == "NOT_FOUND" and all(each == first for each in rest)
    assert watch(key(other), holders[1]).ending() == "FORBIDDEN"


@sqlite_only
def test_a_key_has_a_limit_of_subscriptions_across_sockets_and_gets_back_those_it_ends(gm, connect, watch):
    player = gm.character()
    wire = connect(player)
    for id in range(limits.SUBSCRIPTIONS.most):
        wire.subscribe(OWN_MAP, str(id))
    assert not wire.sent
    assert watch(player).hear()["payload"][0]["extensions"]["limit"] == "subscriptions"
    wire.say({"type": "complete", "id": "0"})
    assert wire.subscribe(f"mapChanged(resyncFirst: true) {CHANGE}", "0").event() == RESYNC


@sqlite_only
def test_a_slow_reader_gets_one_resync_and_then_goes_on(gm, watch, monkeypatch):
    player = gm.character()
    wire = watch(player)
    monkeypatch.setattr(streams, "monotonic", lambda: now)
    now = 0
    wire.reading.clear()
    rumor(gm, player)
    wire.until(lambda: wire.blocked)
    for q in range(5):
        rumor(gm, player, (q, 20))
    now = streams.SLOW_SECONDS + 1
    wire.reading.set()
    assert [wire.event()["resync"], wire.event()] == [False, RESYNC]
    rumor(gm, player, (31, 10))
    assert wire.event() == change(player, player.id, FAR)


@sqlite_only
def test_a_stream_outlasts_a_lost_database_and_then_says_resync(gm, watch, monkeypatch):
    player = gm.character()
    wire, renew, failures = watch(player), Context.renew, [ConnectionResetError()] * 2

    async def failing(context):
        if failures:
            raise failures.pop()
        await renew(context)

    monkeypatch.setattr(streams, "OUTAGE_SECONDS", 0)
    monkeypatch.setattr(Context, "renew", failing)
    rumor(gm, player)
    assert wire.event() == RESYNC


@sqlite_only
def test_server_sent_events_carry_a_stream_to_the_end_of_its_key(gm, opened):
    player = gm.character()
    wire = opened(EventStream(player, f"subscription {{ {OWN_MAP} }}"))
    rumor(gm, player)
    assert wire.hear()[1]["data"] == {"mapChanged": change(player, player.id, FAR)}
    gm.do("revokeTokens", characterId=player.id)
    assert wire.hear()[1]["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
    assert wire.hear() == ("complete", "")


@sqlite_only
def test_a_breach_of_the_protocol_closes_the_socket_with_its_code(server, gm, opened, connect, monkeypatch):
    def code(wire, message):
        wire.say(message)
        return wire.hear()

    player = gm.character()
    subscribe = {"type": "subscribe", "id": "1", "payload": {"query": f"subscription {{ {OWN_MAP} }}"}}
    for message in (
        "{",
        "[]",
        '"\\ud800"',
        "[" * 5000,
        {"type": "?"},
        subscribe | {"id": 1},
        subscribe | {"payload": 1},
    ):
        assert code(connect(player), message) == 4400
    assert code(opened(Socket(server)), subscribe) == 4401
    for payload in None, {"token": "fog_é\0"}, {"token": gm.token, "Fogline-Character": "chr_\0"}:
        assert code(opened(Socket(server)), INIT | {"payload": payload}) == 4403
    assert opened(Socket(server, ["graphql-ws"])).hear() == 4406
    assert code(connect(player).subscribe(OWN_MAP), subscribe) == 4409
    assert code(connect(player), INIT) == 4429
    assert connect(player).subscribe("mapChangd").hear()["type"] == "error"
    monkeypatch.setattr(websocket, "INIT_SECONDS", 0)
    assert opened(Socket(server)).hear() == 4408
