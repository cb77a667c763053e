"""No player harms another, or gains, at no cost to themselves."""

import pytest

from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, common, copy, draw, explore, explorer, fault, give, read, site_called
from tests.support.client import DAY, at
from tests.support.trading import found_guild, in_archive, submit

TOWN = {"key": "town", "kind": "town", "name": "Town"}


def hexes_taken(member, guild):
    return [
        each["hexesTaken"]
        for each in in_archive(member, guild, "contributions { nodes { hexesTaken } }")["nodes"]
    ]


@sqlite_only
@pytest.mark.parametrize("tier", ["SLOW", "EXTREME"])
def test_a_forged_drift_tier_shows_but_the_chart_ages_as_an_honest_one(gm, tier):
    gm.paint(HOME, driftTier="FAST")
    honest, forger = (gm.character(cartography="SKILLED") for _ in range(2))
    explore(honest, forger)
    gm.wait(days=10)
    true, false = draw(honest), draw(forger, alterations=[{"hex": at(*HOME), "driftTier": tier}])
    for days, freshness in (0, 50), (2, 41):
        gm.wait(days=days)
        assert read(forger, false, "quality { freshness }") == read(honest, true, "quality { freshness }")
        assert read(forger, false, "quality { freshness }") == {"freshness": freshness}
    assert read(forger, false, "map { tile(q: 10, r: 5) { driftTier } }") == {"tile": {"driftTier": tier}}


def test_neither_guilds_nor_gifts_give_a_character_more_than_one_vote(gm):
    gm.paint(HOME, site=TOWN)
    elder, upstart, townsman = explorer(gm), explorer(gm), gm.character()
    give(elder, copy(elder, draw(elder, names=site_called("Greyhold"))), townsman)
    new = draw(upstart, names=site_called("Newhold"))
    for _ in range(3):
        submit(upstart, found_guild(upstart), new)
    for holder in elder, townsman:
        give(upstart, copy(upstart, new), holder)
    for _ in range(3):
        give(upstart, copy(upstart, new), gm.character((30, 5)))
    assert common(elder) == "Greyhold"


@sqlite_only
def test_a_gift_from_hand_to_hand_spreads_a_name_until_its_receiver_chooses_another(gm):
    gm.paint(HOME, site=TOWN)
    elder, upstart, neighbour = (explorer(gm) for _ in range(3))
    draw(elder, names=site_called("Greyhold"))
    give(upstart, copy(upstart, draw(upstart, names=site_called("Newhold"))), neighbour)
    assert common(elder) == "Newhold"
    draw(neighbour, names=site_called("Greyhold"))
    assert common(elder) == "Greyhold"


def test_the_dead_have_no_vote(gm):
    gm.paint(HOME, site=TOWN)
    elder, heir = explorer(gm), explorer(gm)
    submit(elder, guild := found_guild(elder, heir), draw(elder, names=site_called("Greyhold")))
    gm.do("deleteCharacter", characterId=elder.id)
    assert common(heir) is None
    (entry,) = in_archive(heir, guild, "entries { nodes { chart { names { name { text } } } } }")["nodes"]
    assert entry["chart"]["names"] == [{"name": {"text": "Greyhold"}}]


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_a_guild_that_empties_ends_and_tells_no_former_member(gm, how):
    last, former = explorer(gm), explorer(gm)
    guild, lent = found_guild(last, former), draw(former)
    entry = former.do("archiveChart", "entry { chart { id } }", guildId=guild, chartId=lent)
    former.do("shareChart", chartId=lent, scope="GUILD", audienceId=guild)
    former.do("removeFromGuild", guildId=guild, characterId=former.id)
    before = read(former, lent, "grants { totalCount } copies { totalCount }")
    if how == "leaves":
        last.do("removeFromGuild", guildId=guild, characterId=last.id)
    else:
        gm.do("deleteCharacter", characterId=last.id)
    assert trading.in_guild(gm, guild, "id") is read(gm, entry["chart"]["id"]) is None
    assert gm.on_map(f"map_{guild}", "id") is None
    assert read(former, lent, "grants { totalCount } copies { totalCount }") == before


def test_a_takers_notice_is_short_and_nothing_renews_it(gm):
    trading.found_towns(gm)
    poster, taker, relief = gm.character(coins=30), gm.character(), gm.character()
    contract = trading.post(poster, days=365)
    gm.wait(days=10)
    taker.do("takeContract", contractId=contract)
    gm.wait(3 * DAY - 1)
    for who, mutation in (taker, "dropContract"), (taker, "takeContract"), (relief, "takeContract"):
        who.do(mutation, contractId=contract)
    assert "until 2030-01-14 00:00 UTC" in poster.refusal("cancelContract", contractId=contract)["message"]
    gm.wait(1)
    assert poster.do("cancelContract", "contract { status }", contractId=contract) == {"status": "CANCELLED"}
    assert poster.me("coins") == 30


def test_one_spell_of_field_work_is_credited_once_however_it_is_submitted(gm):
    maker, friend = explorer(gm, "MASTER"), gm.character(cartography="MASTER")
    guild, ladder = found_guild(maker, friend), [draw(maker)]
    for _ in range(3):
        ladder.insert(0, copy(maker, ladder[0]))
    for chart in *ladder, ladder[-1], ladder[-1]:
        gm.wait(10)
        submit(maker, guild, chart)
    gm.wait(10)
    submit(friend, guild, give(maker, ladder[-1], friend))
    assert hexes_taken(maker, guild) == [1, 0]
    maker.go("ROUTE_SURVEY")
    submit(maker, guild, draw(maker))
    assert hexes_taken(maker, guild) == [2, 0]


@sqlite_only
def test_no_cover_shows_a_generated_position_and_a_seller_titles_their_listing(gm):
    seller, buyer = gm.character(cartography="MASTER"), gm.character(coins=5)
    shared = seller.expedition(seller.go("AREA_SWEEP", autoShare=True), "chart { id title }")["chart"]
    assert shared["title"] == "Area sweep, 2030-01-01"
    as_the_first_release_wrote = draw(seller, title="Site verification at (13, -5)")
    trading.sell(seller, as_the_first_release_wrote)
    assert fault(seller, "listChart", chartId=shared["id"], price=5, title=" ") == ("INVALID_INPUT", "title")
    listing = seller.do("listChart", "listing { id }", chartId=shared["id"], price=5, title="Fine fields")[
        "id"
    ]
    assert trading.nodes(buyer, "{ market { nodes { title chart { title } } } }") == [
        {"title": title, "chart": {"title": title}} for title in ("Fine fields", "Site verification")
    ]
    assert trading.nodes(buyer, '{ market(filter: {title: "13"}) { nodes { id } } }') == []
    assert buyer.do("buyChart", "chart { title }", listingId=listing) == {"title": shared["title"]}


@sqlite_only
def test_a_leader_cannot_take_an_original_by_changing_the_intake_at_the_last_moment(gm):
    leader, member = gm.character(), explorer(gm)
    submission = {"guildId": found_guild(leader, member, intake="ORIGINAL"), "chartId": draw(member)}
    assert fault(member, "archiveChart", **submission, intake="COPY") == ("NOT_ALLOWED", "intake")
    member.do("archiveChart", **submission, intake="ORIGINAL")
    assert trading.held_by(member) == set()
