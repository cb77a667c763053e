"""Getting lost, taking a fix, and being found."""

import pytest

from fogline.rules.hexes import Hex, distance, within
from fogline.storage import ids
from tests.promise.story import Scripted
from tests.support.charting import IRON
from tests.support.client import at, east, hexes

CAMP = Hex(10, 8)
BEARINGS = "bearings { reckoning { q r } fix { error } }"
FIX = "fix { hex { q r } error aid }"


@pytest.fixture
def gm(server, monkeypatch):
    monkeypatch.setattr(ids, "source", Scripted())
    ids.source.begin(1)
    server.reset().gm.do("setNavigation", enabled=True, clearSky=False)
    return server.gm


def truly(player):
    query = "query($id: ID!) { admin { character(id: $id) { truePosition { q r } } } }"
    return Hex(**player.server.gm.ask(query, id=player.id)["character"]["truePosition"])


def wanderer(gm, **traits):
    player = gm.character(CAMP, **traits)
    return player, player.go(path=east(CAMP, 12))


def chart_of(player, center, radius=2, **more):
    sheet = {"kind": "MAP_SHEET", "title": "Wilds", "hexes": [at(*hex) for hex in within(center, radius)]}
    return player.server.gm.do("issueChart", "chart { id }", characterId=player.id, **sheet, **more)["id"]


def test_navigation_is_off_by_default(server):
    player, _ = wanderer(server.gm)
    assert (player.position, player.me(BEARINGS)) == ((22, 8), None)
    assert player.ask("{ world { navigation } }") == {"navigation": False}


def test_on_unfamiliar_ground_a_party_is_lost_and_its_map_waits(gm):
    player, march = wanderer(gm)
    assert player.me("position { q r }") is None
    assert player.me(BEARINGS) == {"reckoning": at(22, 8), "fix": None}
    assert truly(player) != (22, 8)
    assert player.expedition(march, "status endedOn { q } report { hexes { after } }") == {
        "status": "COMPLETED",
        "endedOn": None,
        "report": {"hexes": []},
    }
    assert player.me("senses { hex { q } traces { strength } }") == {"hex": None, "traces": []}
    assert set(player.states()) == {CAMP}


def test_familiar_ground_and_charted_roads_are_walked_surely(gm):
    player = gm.character(CAMP, cartography="SKILLED")
    player.go("AREA_SWEEP")
    player.go(path=east(CAMP, 2))
    assert player.position == (12, 8)
    gm.paint(*hexes(east((12, 8), 3)), movementClass="ROAD")
    player.do("consumeChart", chartId=chart_of(player, Hex(14, 8), 1))
    player.go(path=east((12, 8), 3))
    assert player.position == (15, 8)


def test_whoever_comes_back_to_known_ground_can_place_all_that_they_saw(gm):
    player = gm.character(CAMP, surveying="MASTER")
    player.go("AREA_SWEEP")
    known = set(player.states())
    player.go("AREA_SWEEP", path=east(CAMP, 12))
    swept = truly(player)
    assert set(player.states()) == known
    back = player.go(target=CAMP)
    ended = player.expedition(back, "status endedOn { q r } report { hexes { hex { q r } } }")
    assert (ended["status"], player.me(BEARINGS)) == ("STRAYED", None)
    assert Hex(**ended["endedOn"]) == player.position == truly(player)
    assert player.position in known
    assert player.tile(*swept) == "EXPLORED"
    assert {"hex": at(*swept)} in ended["report"]["hexes"]


@pytest.mark.parametrize("by", ["editCharacter", "setNavigation"])
def test_the_game_can_find_the_lost(gm, by):
    player, march = wanderer(gm)
    strayed_to = truly(player)
    if by == "setNavigation":
        gm.do(by, enabled=False)
    else:
        gm.do(by, characterId=player.id, position=at(3, 3))
    assert player.position == (strayed_to if by == "setNavigation" else (3, 3))
    assert player.tile(*strayed_to) == "TRAVERSED"
    assert len(player.expedition(march, "report { hexes { after } }")["report"]["hexes"]) == 12


@pytest.mark.parametrize(
    ("traits", "drawn_at", "hour", "expected"),
    [
        ({}, "PRACTICED", None, (9, "NONE")),
        ({}, "MASTER", None, (7, "NONE")),
        ({"navigation": "SKILLED"}, "MASTER", 12, (2, "SUN")),
        ({"navigation": "SKILLED"}, "MASTER", 23, (3, "STARS")),
        ({"navigation": "SKILLED", "hasCompass": True}, "MASTER", 23, (2, "COMPASS")),
        ({"navigation": "MASTER", "hasCompass": True}, "MASTER", None, (1, "COMPASS")),
    ],
)
def test_a_fix_narrows_with_skill_precision_and_aids(server, gm, traits, drawn_at, hour, expected):
    player, _ = wanderer(gm, **traits)
    if hour:
        server.set_clock(hour * 60)
        gm.do("setNavigation", clearSky=True)
    design = {
        "kind": "TILE_SNAPSHOT",
        "title": "Here",
        "hexes": [at(*truly(player))],
        "cartography": drawn_at,
    }
    chart = gm.do("issueChart", "chart { id }", characterId=player.id, **design)["id"]
    fix = player.do("takeFix", FIX, chartId=chart)
    assert (fix["error"], fix["aid"]) == expected
    assert distance(Hex(**fix["hex"]), truly(player)) <= fix["error"]
    assert player.me("bearings { reckoning { q r } }")["reckoning"] == fix["hex"]


def test_asking_again_gives_the_same_fix_to_the_whole_party(gm):
    leader, friend = gm.character(CAMP), gm.character(CAMP)
    leader.take_along(friend)
    leader.go(path=east(CAMP, 12))
    fixes = []
    for who in (leader, leader, friend):
        fixes.append(who.do("takeFix", FIX, chartId=chart_of(who, truly(who))))
        gm.wait(days=1)
        leader.go("AREA_SWEEP", path=[])
    assert fixes[0] == fixes[1] == fixes[2]
    leader.go(target=(30, 4))
    assert truly(leader) == truly(friend)


def test_a_fix_needs_a_chart_of_that_ground_and_goes_with_it(gm):
    player, _ = wanderer(gm, navigation="EXPERT")
    other = gm.character(CAMP)
    assert "need no fix" in other.refusal("takeFix", chartId=chart_of(other, CAMP))["message"]
    assert "on that chart" in player.refusal("takeFix", chartId=chart_of(player, Hex(3, 3)))["message"]
    chart = chart_of(player, truly(player))
    for lose in (
        lambda: player.do("putChartAway", chartId=chart),
        lambda: player.go(path=[]),
        lambda: player.do("giveChart", chartId=chart, characterId=other.id),
    ):
        player.do("takeFix", chartId=chart)
        assert player.me(BEARINGS)["fix"] == {"error": 3}
        lose()
        assert player.me(BEARINGS)["fix"] is None
    assert player.refusal("putChartAway", chartId=chart)["code"] == "NOT_ALLOWED"


@pytest.mark.parametrize("kind", ["MARCH", "AREA_SWEEP"])
def test_an_old_notebook_does_not_replace_a_later_chart(gm, kind):
    player = gm.character(CAMP, cartography="MASTER")
    march = player.go(kind, path=east(CAMP, 12))
    there = truly(player)
    gm.wait(days=10)
    gm.paint(there, terrain="FOREST", resources=IRON)
    player.do("consumeChart", chartId=chart_of(player, there, 0))
    gm.do("setNavigation", enabled=False)
    assert player.tile(*there, "state terrain resources { kind } quality { freshness }") == {
        "state": "CHARTED",
        "terrain": "FOREST",
        "resources": [{"kind": "iron"}],
        "quality": {"freshness": 100},
    }
    report = player.expedition(march, "report { hexes { hex { q r } } changes { fields } }")["report"]
    assert report["changes"] == []
    assert {"hex": at(*there)} not in report["hexes"]
    # What they saw in person lies beneath the chart.
    drawn = player.attempt("createChart", kind="TILE_SNAPSHOT", title="Then", hexes=[at(*there)])
    assert (drawn["errors"] == []) == (kind == "AREA_SWEEP")


def test_a_notebook_still_corrects_an_earlier_chart(gm):
    player, _ = wanderer(gm)
    there = truly(player)
    player.do("consumeChart", chartId=chart_of(player, there, 0))
    gm.paint(there, resources=IRON)
    player.go("AREA_SWEEP", path=[])
    gm.do("setNavigation", enabled=False)
    assert player.tile(*there, "state resources { kind }") == {
        "state": "EXPLORED",
        "resources": [{"kind": "iron"}],
    }


def test_a_late_settlement_does_not_replace_a_later_chart_either(server):
    player = server.gm.character(CAMP)
    player.set_out("AREA_SWEEP")
    server.set_clock(24 * 60)
    player.do("consumeChart", chartId=chart_of(player, CAMP, 0))
    server.gm.wait(1)
    assert (player.me("underway { id }"), player.tile(*CAMP)) == (None, "CHARTED")


def test_a_hex_that_the_notebook_has_surveyed_takes_no_lead(gm):
    player, _ = wanderer(gm)
    player.go("AREA_SWEEP", path=[])
    gm.paint(*within(truly(player), 2), site={"key": "ruin", "kind": "ruin", "name": "Old"})
    player.go(path=[at(23, 8)])
    gm.do("setNavigation", enabled=False)
    assert [lead for chunk in player.map("knownChunks { leads { q } }") for lead in chunk["leads"]] == []


def test_a_reckoning_in_the_middle_of_a_lake_is_no_trap(gm):
    player, _ = wanderer(gm)
    ashore = truly(player)
    gm.paint(*within(Hex(22, 8), 1), terrain="LAKE")
    chart = chart_of(player, Hex(22, 8), 1)
    gm.paint(*within(Hex(22, 8), 1), terrain="PLAINS")
    player.do("consumeChart", chartId=chart)
    preview = (
        "{ previewExpedition(input: {kind: MARCH, path: [{q: 23, r: 8}]}) { preview { estimatedMinutes } } }"
    )
    assert player.ask(preview) == {"preview": {"estimatedMinutes": 30}}
    player.go(path=[at(23, 8)])
    assert truly(player) != ashore


def test_the_reckoning_of_a_party_underway_is_where_its_plan_starts(gm):
    leader, friend = gm.character(CAMP), gm.character(CAMP)
    leader.take_along(friend)
    leader.go(path=east(CAMP, 12))
    fix = leader.do("takeFix", FIX, chartId=chart_of(leader, truly(leader)))["hex"]
    assert fix != at(22, 8)
    leader.set_out(target=CAMP)
    assert leader.me(BEARINGS) == friend.me(BEARINGS) == {"reckoning": fix, "fix": None}


def test_work_on_the_spot_does_not_part_those_who_are_lost_together(gm):
    leader, friend = gm.character(CAMP), gm.character(CAMP)
    leader.take_along(friend)
    leader.go(path=east(CAMP, 12))
    friend.go("AREA_SWEEP", path=[])
    assert len(leader.expedition(leader.go(path=[at(23, 8)]), "members { id }")["members"]) == 2
    friend.go(path=[at(24, 8)])
    assert len(leader.expedition(leader.go(path=[at(24, 8)]), "members { id }")["members"]) == 1


@pytest.mark.parametrize("on_again", [False, True])
def test_those_found_while_underway_stay_found(gm, on_again):
    player, _ = wanderer(gm)
    start = truly(player)
    march = player.set_out(path=[at(23, 8)])["id"]
    gm.do("setNavigation", enabled=False)
    gm.do("setNavigation", enabled=on_again)
    assert player.position == start
    player.do("recallExpedition", expeditionId=march)
    assert player.me("position { q r }") == at(*start)


def test_a_party_outlives_the_leader_who_lost_it(gm):
    leader, friend = gm.character(CAMP), gm.character(CAMP)
    leader.take_along(friend)
    march = leader.set_out(path=east(CAMP, 12))["id"]
    gm.wait(100)
    gm.do("deleteCharacter", characterId=leader.id)
    assert friend.me(BEARINGS) == {"reckoning": at(15, 8), "fix": None}
    gm.do("setNavigation", enabled=False)
    assert len(friend.expedition(march, "report { hexes { after } }")["report"]["hexes"]) == 5


def test_listing_the_lost_takes_no_more_statements_for_more_of_them_and_reads_no_notebook(server, gm):
    counts = []
    for _ in range(2):
        wanderer(gm), wanderer(gm)
        with server.statements() as sent:
            gm.ask(f"{{ admin {{ characters {{ nodes {{ truePosition {{ q }} {BEARINGS} }} }} }} }}")
        counts.append(len(sent))
    assert counts[0] == counts[1]
    assert not any("notebook" in statement for statement in sent)


def test_bearings_and_senses_are_not_a_companions_to_read(gm):
    leader, friend = gm.character(CAMP, "Leader"), gm.character(CAMP, "Friend")
    leader.take_along(friend)
    leader.go(path=east(CAMP, 2))
    seen = leader.me("party { members { name bearings { __typename } senses { __typename } } }")["members"]
    assert seen == [
        {"name": "Friend", "bearings": None, "senses": None},
        {"name": "Leader", "bearings": {"__typename": "Bearings"}, "senses": {"__typename": "Sensing"}},
    ]
