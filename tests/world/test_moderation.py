"""The game master's moderation."""

import json

import pytest

from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import (
    HOME,
    IRON,
    ROW,
    chart_tile,
    copy,
    draw,
    explorer,
    fault,
    give,
    note,
    places,
    read,
)
from tests.support.client import at, east
from tests.support.trading import found_guild, in_archive, on_archive_map, submit

RUDE = "Rude words"
GONE = "[removed]"


def audited(gm):
    return trading.nodes(gm, "{ admin { feed(kinds: [GAME_MASTER_ACTED]) { nodes { data } } } }")[-1]["data"]


def moderate(gm, mutation, selection="", **input):
    answer = gm.do(mutation, selection, **input)
    assert audited(gm) == {"mutation": mutation, "input": input}
    return answer


@sqlite_only
def test_any_expedition_can_be_recalled_and_any_contract_cancelled(gm):
    trading.found_towns(gm)
    poster, taker = gm.character(coins=30), gm.character()
    taker.do("takeContract", contractId=(contract := trading.post(poster)))
    trip = taker.set_out(path=east(HOME, 5))["id"]
    gm.wait(30)
    assert moderate(gm, "recallExpedition", "expedition { status }", expeditionId=trip) == {
        "status": "RECALLED"
    }
    assert moderate(gm, "cancelContract", "contract { status }", contractId=contract) == {
        "status": "CANCELLED"
    }
    assert (taker.position, poster.me("coins")) == ((11, 5), 30)
    assert fault(gm, "recallExpedition", expeditionId=trip) == ("NOT_ALLOWED", "expeditionId")
    assert fault(gm, "cancelContract", contractId=contract) == ("NOT_ALLOWED", "contractId")


def test_a_struck_name_leaves_every_chart_and_the_next_takes_its_place(gm):
    vandal, elder = explorer(gm, route=ROW), explorer(gm)
    chart = draw(vandal, ROW, names=[{"text": RUDE, "hexes": places(hex)} for hex in (HOME, ROW[2])])
    draw(elder, names=[{"text": "Long Acre", "hexes": places(HOME)}])
    entry = vandal.do("archiveChart", "entry { chart { id } }", guildId=found_guild(vandal), chartId=chart)

    def heard():
        return [
            it["commonName"]["text"]
            for it in vandal.map("namedFeatures { nodes { commonName { text } } }")["nodes"]
        ]

    assert moderate(gm, "strikeName", "struck", text=RUDE, hex=at(*HOME)) == 2
    assert heard() == ["Long Acre", RUDE]
    vandal.do("destroyChart", chartId=chart)
    assert heard() == ["Long Acre", RUDE], "the archive's copy still counts"
    assert [gm.do("strikeName", "struck", text=RUDE) for _ in range(2)] == [1, 0]
    assert (heard(), read(vandal, entry["chart"]["id"], "names { siteKind }")) == (["Long Acre"], [])


def test_a_withdrawn_entry_leaves_the_merged_map_and_keeps_its_provenance(gm):
    honest, forger = explorer(gm, "MASTER"), explorer(gm, "MASTER", route=ROW[1::-1], name="Forger")
    guild = found_guild(honest, forger)
    submit(honest, guild, draw(honest))
    tiles = "knownChunks { version tiles(knownOnly: true) { q disputed resources { kind } quality { freshness } } }"
    before = on_archive_map(honest, guild, tiles)
    entry = submit(forger, guild, draw(forger, ROW[:2], alterations=[{"hex": at(*HOME), "resources": IRON}]))
    copied = honest.do("copyEntry", "chart { id }", entryId=entry)["id"]
    assert on_archive_map(honest, guild, tiles) != before
    assert moderate(gm, "withdrawEntry", "entry { status }", entryId=entry) == {"status": "WITHDRAWN"}
    assert on_archive_map(honest, guild, tiles) == before
    listed = "entries(status: WITHDRAWN) { nodes { contributor { name } chart { hexes { q } map { knownChunks { x } } } } }"
    assert in_archive(honest, guild, listed)["nodes"] == [
        {"contributor": {"name": "Forger"}, "chart": {"hexes": [], "map": {"knownChunks": []}}}
    ]
    assert read(honest, copied, "sources { maker { name } }") == [{"maker": {"name": "Forger"}}]
    for who, mutation in (gm, "withdrawEntry"), (honest, "copyEntry"):
        assert fault(who, mutation, entryId=entry) == ("NOT_ALLOWED", "entryId")


def test_a_disbanded_guild_is_gone_for_its_members(gm):
    leader, member = explorer(gm), gm.character()
    guild, chart = found_guild(leader, member), draw(leader)
    submit(leader, guild, chart)
    leader.do("shareChart", chartId=chart, scope="GUILD", audienceId=guild)
    moderate(gm, "disbandGuild", guildId=guild)
    assert (member.me("guilds { id }"), read(member, chart)) == ([], None)
    assert read(leader, chart, "grants { totalCount }") == {"totalCount": 0}
    assert fault(gm, "disbandGuild", guildId=guild) == ("NOT_FOUND", "guildId")


EVERYTHING = """{
  market { nodes { title } } townBoard { nodes { title } }
  map { markers { nodes { text kind } } mergeLog { nodes { titles } } }
  viewer { apiKeys { nodes { name } } character {
    ledger { nodes { memo } } guilds { name }
    charts { nodes { title annotations { text } names { name { text } siteKind } map { ...Tiles } } }
    map { ...Tiles }
  } }
}
fragment Tiles on MapView { tile(q: 10, r: 5) { terrainKind treasureFlags resources { kind } site { kind name } } }"""


@pytest.fixture
def vandal(gm):
    trading.found_towns(gm)
    vandal = explorer(gm, "MASTER", coins=100)
    lie = {"terrainKind": RUDE, "treasureFlags": [RUDE], "resources": [{"kind": RUDE, "yieldBand": "RICH"}]}
    lie |= {"hex": at(*HOME), "site": {"kind": RUDE, "name": RUDE}}
    names = [{"text": RUDE, "hexes": places(HOME)}, {"text": "Polite", "site": at(*HOME)}]
    vandal.chart = draw(
        vandal, title=RUDE, annotations=[note("NOTE", RUDE), note("NOTE")], names=names, alterations=[lie]
    )
    vandal.things = [
        trading.sell(vandal, copy(vandal, vandal.chart)),
        trading.post(vandal, title=RUDE),
        found_guild(vandal, name=RUDE),
        vandal.do("placeMarker", "marker { id }", hex=at(*HOME), text=RUDE, kind=RUDE)["id"],
        vandal.do("createApiKey", "key { id }", name=RUDE, scopes=["MAP_READ"])["id"],
    ]
    return vandal


def test_a_text_is_removed_wherever_it_has_spread(gm, vandal):
    victim = gm.character((30, 5))
    issued = gm.do(
        "issueChart",
        "chart { id }",
        characterId=victim.id,
        kind="TILE_SNAPSHOT",
        title="Own",
        hexes=places(HOME),
    )
    victim.do("consumeChart", chartId=give(vandal, copy(vandal, vandal.chart), victim))
    assert all(RUDE in json.dumps(who.send(EVERYTHING)["data"]) for who in (vandal, victim))
    assert moderate(gm, "removeText", "removed", text=RUDE) > 10
    assert not any(RUDE in json.dumps(who.send(EVERYTHING)["data"]) for who in (vandal, victim))
    assert read(vandal, vandal.chart, "annotations { text }") == [{"text": GONE}, {"text": "Here"}]
    assert victim.tile(*HOME, "site { kind name }") == {"kind": GONE, "name": GONE}
    assert read(victim, issued["id"]) == "Own"
    assert trading.nodes(victim, '{ market(filter: {title: "rude"}) { nodes { id } } }') == []


@sqlite_only
def test_the_worlds_own_words_stay_on_maps(gm):
    gm.paint(HOME, resources=IRON)
    maker = explorer(gm)
    chart = draw(maker, title="iron")
    gm.do("removeText", text="iron")
    assert read(maker, chart) == GONE
    assert chart_tile(maker, chart, HOME, "resources { kind }") == {"resources": [{"kind": "iron"}]}


def test_the_writing_on_one_thing_is_removed_by_its_id(gm, vandal):
    moderate(gm, "removeText", id=f"{vandal.chart}#1")
    assert read(vandal, vandal.chart, "title annotations { text }") == {
        "title": RUDE,
        "annotations": [{"text": RUDE}, {"text": GONE}],
    }
    for id in vandal.chart, *vandal.things:
        gm.do("removeText", id=id)
    seen = vandal.send(EVERYTHING)["data"]
    copied, original = seen["viewer"]["character"]["charts"]["nodes"]
    assert (original["title"], original["annotations"], original["names"]) == (GONE, [{"text": GONE}] * 2, [])
    assert copied["title"] == RUDE
    others = (
        seen["market"],
        seen["townBoard"],
        seen["map"],
        seen["viewer"]["apiKeys"],
        seen["viewer"]["character"]["guilds"],
    )
    assert RUDE not in json.dumps(others)
    for bad, code in ({"id": "cht_none"}, "NOT_FOUND"), ({"id": "\0"}, "NOT_FOUND"), ({}, "INVALID_INPUT"):
        assert fault(gm, "removeText", **bad) == (code, "id")
