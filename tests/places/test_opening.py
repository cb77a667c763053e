"""Opening a site."""

import re

import pytest

from fogline.storage.characters.characters import characters
from tests.support.client import at
from tests.support.places import HERE, enter, found, read, visitor


def opened_in_feed(gm):
    entries = gm.ask("{ admin { feed(first: 100, kinds: [SITE_OPENED]) { nodes { data } } } }")
    return [each["data"] for each in entries["feed"]["nodes"]]


def test_the_first_opening_gives_xp_times_the_modifier_and_a_minor_site_gives_none(gm):
    found(gm, "ruin", HERE, (11, 5))
    found(gm, "altar", (10, 6))
    player = visitor(gm, xpModifier=1.15)
    asked = "xpGained opening { id siteKind siteName hex { q r } xp place { id } }"
    first = player.do("openSite", asked)
    opening = {"siteKind": "ruin", "siteName": "Ashford", "hex": at(*HERE), "xp": 57, "place": None}
    assert first == {"xpGained": 57, "opening": opening | {"id": first["opening"]["id"]}}
    player.go(target=(11, 5))
    assert player.do("openSite", asked) == first | {"xpGained": 0}
    player.go(target=(10, 6))
    assert (player.do("openSite", "xpGained"), player.me("xp")) == (0, 57)
    assert [each["siteKind"] for each in player.me("openings { nodes { siteKind } }")["nodes"]] == [
        "altar",
        "ruin",
    ]
    assert opened_in_feed(gm)[0] == {
        "characterId": player.id,
        "siteKey": "ruin",
        "siteKind": "ruin",
        "hex": at(*HERE),
        "xp": 57,
    }
    kinds = gm.ask('{ __type(name: "FeedKind") { enumValues { name description } } }')["enumValues"]
    described = next(each["description"] for each in kinds if each["name"] == "SITE_OPENED")
    assert set(re.findall(r"`(\w+)`", described)) == set(opened_in_feed(gm)[0])


@pytest.mark.parametrize("backend", ["sqlite"])
def test_opening_clears_the_lead_on_the_site_and_no_other(gm):
    found(gm, "ruin", (12, 5), sealed=True)
    found(gm, "den", (11, 4))
    player = gm.character()
    player.go(target=(11, 5))
    player.go("AREA_SWEEP", target=(12, 5))
    player.refusal("openSite")
    leads = "chunk(x: 0, y: 0) { leads { q r } }"
    assert player.map(leads) == {"leads": [at(11, 4), at(12, 5)]}
    found(gm, "ruin", (12, 5))
    player.do("openSite")
    assert player.map(leads) == {"leads": [at(11, 4)]}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_it_takes_standing_on_the_site_and_knowing_it(server, gm):
    found(gm, "ruin", concealed=True)
    ignorant, nowhere = gm.character(), gm.character((20, 5))
    assert ignorant.refusal("openSite")["code"] == nowhere.refusal("openSite")["code"] == "NOT_EXPLORED"
    player = visitor(gm)
    narrow = server.key_for(player, "EXPEDITIONS_WRITE", "MAP_READ")
    assert narrow.refusal("openSite") == ignorant.refusal("openSite")
    assert "Travel to (11, 5) first" in player.refusal("openSite", hex=at(11, 5))["message"]
    assert gm.refusal("openSite")["code"] == "NOT_ALLOWED"
    trip = player.set_out(target=(14, 5))
    assert player.refusal("openSite")["code"] == "ALREADY_UNDERWAY"
    player.do("recallExpedition", expeditionId=trip["id"])
    server.write(lambda tx: characters.change(tx, characters.c.id == player.id, lost_on=trip["id"]))
    assert "You are lost" in player.refusal("openSite")["message"]
    assert (player.me("xp"), opened_in_feed(gm)) == (0, [])


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_sealed_site_a_vanished_one_and_a_replaced_one_are_refused_alike(gm):
    found(gm, "dungeon", sealed=True)
    player = visitor(gm)
    sealed = player.refusal("openSite")
    gm.paint(HERE, site=None)
    vanished = player.refusal("openSite")
    found(gm, "dungeon", key="another")
    assert sealed == vanished == player.refusal("openSite")
    assert sealed["message"] == "You find no way in here."
    found(gm, "dungeon")
    inside = enter(player)
    found(gm, "dungeon", sealed=True)
    assert enter(player) == inside


@pytest.mark.parametrize("backend", ["sqlite"])
def test_sealing_an_entrance_leaves_the_site_the_same_site(gm):
    found(gm, "ruin", HERE, (11, 5))
    player = visitor(gm)
    gm.paint(HERE, (10, 6), siteSealed=True)
    truth = gm.ask("{ admin { a: site(q: 10, r: 5) { key sealed } b: site(q: 10, r: 6) { key } } }")
    assert truth == {"a": {"key": "ruin", "sealed": True}, "b": None}
    assert player.refusal("openSite")["code"] == "NOT_ALLOWED"
    gm.paint(HERE, siteSealed=False)
    assert player.do("openSite", "xpGained") == 50


def test_openings_that_race_pay_once_each_and_generate_one_place(server, gm):
    found(gm, "town")
    players = [visitor(gm) for _ in range(2)]
    asked = "xpGained opening { place { id tokens { id } } }"
    answers = server.together(*(player.attempting("openSite", asked) for player in players * 3))
    assert sorted(each["xpGained"] for each in answers) == [0, 0, 0, 0, 50, 50]
    assert [player.me("xp") for player in players] == [50, 50]
    assert all(each["opening"] == answers[0]["opening"] for each in answers)
    assert gm.ask("{ admin { places { totalCount } } }")["places"]["totalCount"] == 1
    assert len(opened_in_feed(gm)) == 2

    town = answers[0]["opening"]["place"]["id"]
    gm.do("deleteCharacter", characterId=players[0].id)
    assert read(players[1], town, "kind") == {"kind": "SETTLEMENT"}
