"""The limits on what a player stores."""

import pytest
from sqlalchemy import select, text, update

from fogline.rules.ruleset import rules_with
from fogline.storage.characters.tallies import Change, tallies, tally
from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, copy, design, draw, explorer, give, read
from tests.support.client import at
from tests.support.trading import found_guild, held_by, post, sell, submit, terms


def limit(gm, **limits):
    gm.server.game.rules = rules_with({"limits": limits})


def refused(player, mutation, **input):
    error = player.refusal(mutation, **input)
    assert error["code"] == "NOT_ALLOWED"
    return error["message"]


def test_someone_past_the_limit_on_charts_is_refused_only_more(gm):
    maker, other = explorer(gm, "MASTER"), gm.character(coins=10)
    original = draw(maker)
    sold, given, burnt, eaten, *merged = (copy(maker, original) for _ in range(6))
    guild = found_guild(maker)
    limit(gm, charts=2)
    assert refused(maker, "copyChart", chartId=original) == (
        "A character keeps at most 2 charts of their own making. Sell, give or destroy one first."
    )
    submit(maker, guild, original)  # the archive's copy is never theirs to keep
    sheet = maker.do("mergeCharts", "chart { id }", chartIds=merged, title="Both")["id"]
    other.do("buyChart", listingId=sell(maker, sold))
    give(maker, given, other)
    maker.do("destroyChart", chartId=burnt)
    maker.do("consumeChart", chartId=eaten)
    assert "at most 2 charts" in refused(maker, "createChart", **design())
    maker.do("destroyChart", chartId=sheet)
    last = draw(maker)
    assert "at most 2 charts" in refused(maker, "createChart", **design())
    assert held_by(maker) == {original, last}


@sqlite_only
def test_nothing_that_others_send_fills_a_players_room(gm):
    victim, pest = explorer(gm), explorer(gm)
    limit(gm, charts=1, invitations=1, guilds=1)
    give(pest, give(victim, draw(victim), pest), victim)
    for _ in range(2):
        give(pest, draw(pest), victim)
    pest.do("inviteToGuild", guildId=found_guild(pest), characterId=victim.id)
    draw(victim)
    victim.do("inviteToGuild", guildId=found_guild(victim), characterId=pest.id)
    give(pest, draw(pest), victim)  # nor is a giver told that they are full
    assert len(held_by(victim)) == 5


@sqlite_only
def test_an_auto_share_is_refused_on_setting_out_and_never_on_settling(gm):
    leader = explorer(gm)
    limit(gm, charts=1, daily={"charts": 2})
    expedition = leader.set_out("ROUTE_SURVEY", autoShare=True)["id"]
    drawn = draw(leader)
    gm.wait(30)
    shared = leader.expedition(expedition, "chart { id }")["chart"]["id"]
    leader.do("destroyChart", chartId=drawn)
    limit(gm, charts=1)
    again = {"kind": "ROUTE_SURVEY", "target": at(*HOME), "autoShare": True}
    assert "at most 1 charts" in refused(leader, "startExpedition", **again)
    leader.do("destroyChart", chartId=shared)
    leader.do("startExpedition", **again)


def test_making_and_destroying_is_bounded_by_the_real_day(gm):
    maker = explorer(gm)
    limit(gm, daily={"charts": 2})
    for _ in range(2):
        for _ in range(2):
            maker.do("destroyChart", chartId=draw(maker))
        gm.wait(days=1)
        assert refused(maker, "createChart", **design()) == (
            "A character makes at most 2 charts in a day. Try again after midnight UTC, in real time."
        )
        yesterday = update(tallies).where(tallies.c.day > 0).values(day=tallies.c.day - 1)
        gm.server.write(lambda tx: tx.run(yesterday))  # noqa: B023


@sqlite_only
@pytest.mark.parametrize(
    "name", ["grants", "purchases", "contracts_posted", "contracts_taken", "guilds", "expeditions"]
)
def test_each_deed_that_leaves_a_record_has_a_daily_limit(gm, name):
    player, other = explorer(gm, coins=100), explorer(gm, coins=100)
    trading.found_towns(gm)
    mutation, input = {
        "grants": (
            "shareChart",
            lambda: {"chartId": draw(player), "scope": "CHARACTER", "audienceId": other.id},
        ),
        "purchases": ("buyChart", lambda: {"listingId": sell(other, draw(other))}),
        "contracts_posted": ("postContract", lambda: terms(player)),
        "contracts_taken": ("takeContract", lambda: {"contractId": post(other)}),
        "guilds": ("createGuild", lambda: {"name": "Compass"}),
        "expeditions": ("startExpedition", lambda: {"kind": "ROUTE_SURVEY", "target": at(*HOME)}),
    }[name]
    player.do(mutation, **input())
    gm.wait(30)
    limit(gm, daily={name: 1})
    assert "at most 1 " in refused(player, mutation, **input())


def test_a_contract_gives_back_its_room_however_it_ends(gm):
    poster, taker = gm.character(coins=200), explorer(gm)
    trading.found_towns(gm)
    limit(gm, contracts=1)
    poster.do("cancelContract", contractId=post(poster))
    taker.do("takeContract", contractId=(wanted := post(poster)))
    taker.do("fulfillContract", contractId=wanted, chartId=draw(taker))
    post(poster, days=1)
    assert "at most 1 contracts open" in refused(poster, "postContract", **terms(poster))
    gm.wait(days=2)
    post(poster)
    assert poster.me("coins") == 140


@sqlite_only
def test_grants_invitations_entries_markers_and_lineage_are_bounded(gm):
    maker, member, first, second = explorer(gm), explorer(gm), gm.character(), gm.character()
    limit(gm, grants=1, invitations=1, archive_entries=1, markers=1, lineage=2)
    chart, guild = draw(maker), found_guild(maker, member)
    for mutation, who, input in (
        ("shareChart", "audienceId", {"chartId": chart, "scope": "CHARACTER"}),
        ("inviteToGuild", "characterId", {"guildId": guild}),
        ("inviteToParty", "characterId", {}),
    ):
        for _ in range(2):  # a second click adds nothing
            maker.do(mutation, **input, **{who: first.id})
        assert "at most 1 " in refused(maker, mutation, **input, **{who: second.id})
    assert read(second, chart) is None
    submit(maker, guild, chart)
    assert "at most 1 charts to one archive" in refused(maker, "archiveChart", guildId=guild, chartId=chart)
    submit(member, guild, draw(member))
    maker.do("placeMarker", **(marker := {"hex": at(*HOME), "kind": "camp", "text": "Here"}))
    assert "at most 1 markers" in refused(maker, "placeMarker", **marker)
    assert "lineage holds at most 2" in refused(maker, "copyChart", chartId=copy(maker, chart))


@pytest.mark.parametrize("backend", ["postgres"])
def test_requests_that_race_cannot_pass_a_limit_together(gm):
    maker = explorer(gm)
    original = draw(maker)
    limit(gm, charts=3)
    gm.server.together(*(maker.attempting("copyChart", chartId=original) for _ in range(5)))
    assert len(held_by(maker)) == 3


@pytest.mark.parametrize("backend", ["postgres"])
def test_counting_takes_no_predicate_lock_that_a_stranger_could_run_into(gm):
    player = gm.character()
    locks = text(
        "SELECT count(*) FROM pg_locks WHERE mode = 'SIReadLock' AND pid = pg_backend_pid() "
        "AND relation IN ('tallies'::regclass, 'pk_tallies'::regclass)"
    )

    async def count_then_read(tx):
        totals = [(await tally(tx, player.id, Change("charts", 1)))[0] for _ in range(2)]
        ((after_counting,),) = await tx.rows(locks)
        await tx.rows(select(tallies))
        ((after_reading,),) = await tx.rows(locks)
        return totals, after_counting, after_reading > 0

    assert gm.server.write(count_then_read) == ([1, 2], 0, True)
