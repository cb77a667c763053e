"""What a party learns of changes made while it is underway, and leaving it on the way."""

import pytest

from fogline.rules.hexes import within
from fogline.storage.truth.past import changes
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, IRON, places
from tests.support.client import at, east

# Out and back along a row, for about six days.
LONG_WAY = [*east(HOME, 2), *[at(13, 5), at(14, 5)] * 220]


@pytest.mark.parametrize("kind", ["MARCH", "ROUTE_SURVEY"])
def test_a_hex_is_recorded_as_it_was_when_the_party_passed(gm, kind):
    scout = gm.character()
    scout.set_out(kind, path=LONG_WAY)
    gm.wait(days=1)
    gm.paint((11, 5), terrain="MARSH")
    gm.paint((12, 5), (13, 5), terrain="FOREST")
    gm.wait(days=3)
    gm.paint((11, 5), (11, 4), terrain="LAKE", site={"key": "wreck", "kind": "ruin", "name": "Wreck"})
    gm.wait(days=9)
    assert scout.tile(11, 5, "terrain seenAt") == {"terrain": "PLAINS", "seenAt": "2030-01-01T00:20:00Z"}
    assert [scout.tile(q, 5, "terrain") for q in (12, 13)] == ["PLAINS", "FOREST"]
    assert scout.tile(11, 4, "biomeHint") == {"MARCH": None, "ROUTE_SURVEY": "OPEN"}[kind]
    assert scout.map("chunk(x: 0, y: 0) { leads { q } }") == {"leads": []}


@sqlite_only
def test_an_event_behind_a_party_ages_what_it_recorded(gm):
    scout = gm.character(cartography="MASTER")
    scout.set_out("ROUTE_SURVEY", path=east(HOME, 2))
    gm.wait(30)
    gm.event((11, 5), loss=30, edits=[{"hex": at(11, 5), "resources": IRON}])
    gm.event((12, 5), loss=30)
    gm.wait(100)
    scout.do("createChart", kind="TILE_SNAPSHOT", title="Row", hexes=places(HOME, (11, 5), (12, 5)))
    assert [scout.tile(q, 5, "quality { freshness }")["freshness"] for q in (10, 11, 12)] == [99, 69, 100]
    assert scout.tile(11, 5, "resources { kind } exploredAt") == {
        "resources": [],
        "exploredAt": "2030-01-01T00:20:00Z",
    }


@sqlite_only
def test_an_area_keeps_the_rate_and_the_name_that_it_had_when_the_party_passed(gm):
    area = gm.do("createArea", "area { id }", name="Fen", hexes=places(HOME), changeRate=10)["id"]
    scout = gm.character()
    scout.set_out("ROUTE_SURVEY", path=east(HOME, 1))
    gm.wait(10)
    gm.do("editArea", areaId=area, changeRate=0)
    gm.do("publishAtlas")
    gm.wait(days=4)
    assert scout.tile(*HOME, "state area { name }") == {"state": "STALE", "area": None}


def test_the_past_is_kept_only_while_a_party_needs_it(server, gm):
    def kept():
        return server.run(changes.count(server.database))

    gm.paint((30, 5), terrain="FOREST")
    gm.character().set_out(path=east(HOME, 1))
    gm.paint((30, 5), terrain="HILLS")
    assert kept() == 1
    gm.wait(20)
    gm.paint((30, 5), terrain="MARSH")
    assert kept() == 0


@sqlite_only
@pytest.mark.parametrize("minutes", [0, 19])
def test_turning_back_early_does_not_tell_whether_the_next_hex_is_water(gm, minutes):
    gm.paint((11, 5), terrain="LAKE")
    scouts = gm.character(), gm.character((10, 7))
    marches = [scout.set_out(path=east(scout.position, 1))["id"] for scout in scouts]
    gm.wait(minutes)
    for scout, march in zip(scouts, marches, strict=True):
        assert scout.do("recallExpedition", "expedition { status }", expeditionId=march) == {
            "status": "RECALLED"
        }
        assert len(scout.states()) == 1


@pytest.mark.parametrize("how", ["leaves", "is removed", "is disbanded"])
def test_a_member_who_is_out_of_the_party_stops_on_the_last_hex_reached(gm, how):
    leader, member = gm.character(cartography="MASTER"), gm.character()
    party = leader.take_along(member)
    trip = leader.set_out("AREA_SWEEP", path=east(HOME, 5), autoShare=True)["id"]
    gm.wait(59)
    actor, leaver = (
        (member, member) if how == "leaves" else (leader, member if how == "is removed" else leader)
    )
    actor.do("removeFromParty", partyId=party, characterId=leaver.id)
    assert (member.position, member.me("underway { id }")) == ((12, 5), None)
    gm.wait(days=1)
    assert member.expedition(trip, "status endedAt endedOn { q } chart { id }") == {
        "status": "RECALLED",
        "endedAt": "2030-01-01T00:59:00Z",
        "endedOn": {"q": 12},
        "chart": None,
    }
    assert member.states() == dict.fromkeys([HOME, (11, 5), (12, 5)], "TRAVERSED")
    assert (member.position, leader.position) == ((12, 5), (15, 5))
    feed = gm.ask("{ admin { feed(kinds: [EXPEDITION_LEFT, EXPEDITION_ENDED]) { nodes { data } } } }")
    left, ended = (each["data"] for each in feed["feed"]["nodes"])
    assert (left["characterId"], left["endedOn"], ended["characterIds"]) == (
        member.id,
        at(12, 5),
        [leader.id],
    )


@sqlite_only
def test_a_leader_cannot_cheat_a_follower_of_the_work_at_the_last_minute(gm):
    leader, patient, hasty = (gm.character() for _ in range(3))
    party = leader.take_along(patient, hasty)
    trip = leader.set_out("AREA_SWEEP", path=east(HOME, 1))["id"]
    gm.wait(229)
    leader.do("removeFromParty", partyId=party, characterId=leader.id)
    assert hasty.do("recallExpedition", "expedition { status }", expeditionId=trip) == {"status": "RECALLED"}
    gm.wait(1)
    assert [each.tile(11, 5) for each in (leader, patient, hasty)] == ["EXPLORED", "EXPLORED", "TRAVERSED"]


@sqlite_only
def test_someone_who_leaves_while_lost_is_not_with_those_lost_further_on(gm):
    leader, member = gm.character(), gm.character()
    party = leader.take_along(member)
    gm.do("setNavigation", enabled=True)
    trip = leader.set_out(path=east(HOME, 4))["id"]
    gm.wait(45)
    member.do("removeFromParty", partyId=party, characterId=member.id)
    gm.wait(days=1)
    leader.take_along(member)
    assert leader.expedition(leader.go(path=[]), "members { id }") == {"members": [{"id": leader.id}]}
    gm.do("setNavigation", enabled=False)
    assert member.position in within(leader.position, 2)
    assert len(member.expedition(trip, "report { hexes { after } }")["report"]["hexes"]) == 2


@sqlite_only
def test_a_guest_of_a_party_sees_only_its_leader(gm):
    leader, member, guest = gm.character(name="Lea"), gm.character(name="Mem"), gm.character()
    leader.take_along(member)
    leader.do("inviteToParty", characterId=guest.id)
    assert guest.me("partyInvitations { nodes { members { name } } }") == {
        "nodes": [{"members": [{"name": "Lea"}]}]
    }
    assert len(member.me("party { members { name } }")["members"]) == 2
