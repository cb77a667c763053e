from fogline.commands.game import THE_GAME
from fogline.commands.observe.expeditions import settle
from fogline.rules.hexes import Hex, neighbours, rim, within
from fogline.server.jobs.settler import settle_due
from tests.support.client import at, east, hexes, minutes_between

HOME = Hex(10, 5)
CAVE = {"key": "cave", "kind": "den", "name": "Cave"}


def known(player, state):
    return {hex for hex, each in player.states().items() if each == state}


def preview(player, kind="MARCH", **input):
    query = """query($in: StartExpeditionInput!) { previewExpedition(input: $in) { errors { code }
        preview { estimatedMinutes workMinutes route { hexes { q r } unknownHexes } } } }"""
    answer = player.ask(query, **{"in": {"kind": kind, **input}})
    return answer["preview"] or answer["errors"][0]["code"]


def test_a_new_character_knows_the_starting_hex_and_nothing_else(gm):
    assert gm.character().states() == {HOME: "TRAVERSED"}


def test_a_march_takes_its_real_time_and_tells_no_one_until_then(gm):
    gm.paint((11, 5), terrain="MOUNTAIN")
    gm.paint((12, 5), terrain="MARSH", movementClass="ROAD")
    player = gm.character()
    started = player.set_out(path=east(HOME, 3))
    assert minutes_between(started["startedAt"], started["estimatedEnd"]) == 90
    gm.wait(60 + 10 + 20 - 1)
    assert player.expedition(started["id"], "status endedAt") == {"status": "UNDERWAY", "endedAt": None}
    assert (player.position, player.states()) == (HOME, {HOME: "TRAVERSED"})
    gm.wait(1)
    assert player.expedition(started["id"], "status endedAt") == {
        "status": "COMPLETED",
        "endedAt": "2030-01-01T01:30:00Z",
    }
    assert player.position == (13, 5)
    assert known(player, "TRAVERSED") == {Hex(q, 5) for q in range(10, 14)}


def test_armor_and_encumbrance_slow_each_hex_rounded_up(gm):
    player = gm.character(armor="LIGHT", encumbrance=1.25)
    assert preview(player, path=east(HOME, 2))["estimatedMinutes"] == 2 * 42  # 30 x 1.1 x 1.25 = 41.25
    id = player.go(path=east(HOME, 2))
    assert player.expedition(id, "endedAt")["endedAt"] == "2030-01-01T00:56:00Z"  # 27.5, twice


def test_a_route_survey_explores_its_path_and_surveys_the_neighbours(gm):
    player = gm.character(surveying="SKILLED")
    assert preview(player, "ROUTE_SURVEY", path=east(HOME, 2))["workMinutes"] == 3 * 20
    player.go("ROUTE_SURVEY", path=east(HOME, 2))
    path = {Hex(q, 5) for q in (10, 11, 12)}
    assert (known(player, "EXPLORED"), known(player, "SURVEYED")) == (path, rim(path))


def test_a_sweep_reaches_as_far_as_skill_allows_and_stops_at_the_edge(gm):
    expert, cornered = gm.character(surveying="EXPERT"), gm.character((0, 0))
    assert preview(expert, "AREA_SWEEP", target=at(*HOME))["estimatedMinutes"] == 37 * 15
    assert preview(cornered, "AREA_SWEEP", target=at(0, 0))["estimatedMinutes"] == 3 * 30
    expert.go("AREA_SWEEP")
    cornered.go("AREA_SWEEP")
    assert known(expert, "EXPLORED") == set(within(HOME, 3))
    assert known(expert, "SURVEYED") == rim(within(HOME, 3))
    assert known(cornered, "EXPLORED") == {(0, 0), (1, 0), (0, 1)}


def test_a_recon_surveys_only_hazards_within_six(gm):
    gm.paint((16, 5), (17, 5), (9, 5), hazardTags=["bog"])
    player = gm.character()
    id = player.go("EMERGENCY_RECON")
    assert known(player, "SURVEYED") == {(16, 5), (9, 5)}
    assert player.expedition(id, "endedAt")["endedAt"] == "2030-01-01T01:00:00Z"


def test_verification_needs_something_on_the_map_to_verify(gm):
    gm.paint((11, 5), site=CAVE)
    player = gm.character()
    assert preview(player, "SITE_VERIFICATION", target=at(11, 5)) == "NOT_ALLOWED"
    player.go("ROUTE_SURVEY")
    assert preview(player, "SITE_VERIFICATION", target=at(11, 5))["workMinutes"] == 6 * 30 + 15
    player.go("SITE_VERIFICATION", target=(11, 5))
    assert known(player, "EXPLORED") == {(11, 5), *neighbours(Hex(11, 5))}


def test_a_rumored_hex_is_promoted_by_going_there(gm):
    gm.paint((12, 5), terrain="FOREST")
    player = gm.character()
    gm.do("tellRumor", characterId=player.id, hexes=[at(12, 5), at(*HOME)])
    assert player.states() == {HOME: "TRAVERSED", (12, 5): "RUMORED"}
    assert player.tile(12, 5, "biomeHint terrain") == {"biomeHint": "WOODED", "terrain": None}
    player.go("SITE_VERIFICATION", target=(12, 5))
    assert player.tile(12, 5) == "EXPLORED"


def test_a_party_stops_before_water_and_then_plans_around_it(gm):
    gm.paint((12, 5), terrain="LAKE")
    player = gm.character()
    id = player.go("ROUTE_SURVEY", path=east(HOME, 4))
    assert player.expedition(id, "status endedAt endedOn { q }") == {
        "status": "BLOCKED",
        "endedAt": "2030-01-01T00:50:00Z",
        "endedOn": {"q": 11},
    }
    assert player.states() == {HOME: "TRAVERSED", (11, 5): "TRAVERSED", (12, 5): "SURVEYED"}
    assert (12, 5) not in hexes(preview(player, target=at(14, 5))["route"]["hexes"])
    assert preview(player, target=at(12, 5)) == preview(player, path=[at(12, 5)]) == "NO_KNOWN_ROUTE"


def test_a_recall_ends_on_the_last_hex_reached(gm):
    player = gm.character()
    id = player.set_out("AREA_SWEEP", path=east(HOME, 5))["id"]
    gm.wait(59)
    ended = player.do("recallExpedition", "expedition { status endedAt }", expeditionId=id)
    assert ended == {"status": "RECALLED", "endedAt": "2030-01-01T00:59:00Z"}
    gm.wait(days=1)
    assert player.position == (12, 5)
    assert player.states() == dict.fromkeys([HOME, (11, 5), (12, 5)], "TRAVERSED")
    assert player.refusal("recallExpedition", expeditionId=id)["code"] == "NOT_ALLOWED"


def test_bad_orders_are_refused_with_the_field_at_fault(gm):
    player = gm.character()
    for order, field in [
        ({}, ["input", "target"]),
        ({"target": at(11, 5), "path": [at(11, 5)]}, ["input", "target"]),
        ({"target": at(2**31 - 1, -(2**31))}, ["input", "target"]),
        ({"path": [at(11, 5), at(13, 5)]}, ["input", "path", "1"]),
    ]:
        refusal = player.refusal("startExpedition", kind="MARCH", **order)
        assert (refusal["code"], refusal["field"]) == ("INVALID_INPUT", field)
    assert gm.refusal("startExpedition", kind="MARCH", target=at(1, 1))["code"] == "NOT_ALLOWED"
    player.set_out(target=(11, 5))
    assert player.refusal("startExpedition", kind="MARCH", target=at(9, 5))["code"] == "ALREADY_UNDERWAY"


def test_the_report_lists_gains_sites_hazards_and_changes(server, gm):
    gm.paint((11, 5), site=CAVE | {"concealed": True}, hazardTags=["bog", "gas"])
    player = gm.character()
    selection = """report { hexes { hex { q r } before after } sites { name } hazards { level tags }
        changes { hex { q r } fields } }"""
    first = player.go("AREA_SWEEP")
    report = player.expedition(first, selection)["report"]
    assert len(report["hexes"]) == 19
    assert {"hex": at(*HOME), "before": "TRAVERSED", "after": "EXPLORED"} in report["hexes"]
    assert (report["sites"], report["changes"]) == ([{"name": "Cave"}], [])
    assert report["hazards"] == [{"level": "HIGH", "tags": ["bog", "gas"]}]
    gm.paint((9, 5), terrain="FOREST", treasureFlags=["cache"])
    second = player.go("AREA_SWEEP")
    report = player.expedition(second, selection)["report"]
    assert (report["hexes"], report["sites"]) == ([], [])
    assert report["changes"] == [{"hex": at(9, 5), "fields": ["terrain", "treasureFlags"]}]
    key = server.key_for(player, "MAP_READ", "EXPEDITIONS_READ")
    assert key.expedition(first, selection)["report"]["sites"] == []
    assert key.expedition(second, selection)["report"]["changes"][0]["fields"] == ["terrain"]


def test_a_late_settlement_is_dated_when_it_was_due_and_sees_no_later_edit(server, gm):
    player = gm.character()
    id = player.set_out("ROUTE_SURVEY")["id"]
    server.set_clock(minutes=500)
    assert player.expedition(id, "status")["status"] == "UNDERWAY"  # a read settles nothing
    gm.event(HOME, loss=70)
    gm.paint(HOME, treasureFlags=["relic"])
    assert player.tile(*HOME, "exploredAt treasureFlags state") == {
        "exploredAt": "2030-01-01T00:30:00Z",
        "treasureFlags": [],
        "state": "STALE",
    }


def test_a_flood_ahead_blocks_a_party_and_one_behind_does_not(gm):
    ahead, behind = gm.character(), gm.character((10, 7))
    blocked, lucky = ahead.set_out(path=east(HOME, 4))["id"], behind.set_out(path=east((10, 7), 4))["id"]
    gm.wait(30)
    gm.paint((13, 5), (11, 7), terrain="LAKE")
    gm.wait(60)
    assert ahead.expedition(blocked, "status endedAt") == {
        "status": "BLOCKED",
        "endedAt": "2030-01-01T01:10:00Z",
    }
    assert behind.expedition(lucky, "status endedAt") == {
        "status": "COMPLETED",
        "endedAt": "2030-01-01T01:20:00Z",
    }


def test_settlers_that_race_settle_an_expedition_once(server, gm):
    player = gm.character()
    id = player.set_out("AREA_SWEEP")["id"]
    server.set_clock(minutes=500)
    server.together(
        settle_due(server.game), *(server.game.run_command(THE_GAME, settle, id) for _ in range(8))
    )
    # A second settlement would have found nothing new, and reported that.
    assert len(player.expedition(id, "report { hexes { after } }")["report"]["hexes"]) == 19


def test_orders_that_race_start_one_expedition(server, gm):
    player = gm.character()
    answers = server.together(
        *(player.attempting("startExpedition", kind="MARCH", target=at(12, 5)) for _ in range(8))
    )
    assert sorted(len(answer["errors"]) for answer in answers) == [0] + [1] * 7
    assert player.me("expeditions { totalCount }") == {"totalCount": 1}


def test_members_on_the_leaders_hex_come_along_and_learn_first_hand(gm):
    leader, member = gm.character(name="Leader"), gm.character(name="Member", armor="HEAVY")
    elsewhere, uninvited = gm.character((3, 3)), gm.character()
    leader.take_along(member, elsewhere)
    id = leader.set_out("ROUTE_SURVEY", path=east(HOME, 2))["id"]
    assert member.refusal("startExpedition", kind="MARCH", target=at(9, 5))["code"] == "ALREADY_UNDERWAY"
    assert member.refusal("recallExpedition", expeditionId=id)["code"] == "NOT_ALLOWED"
    gm.wait(2 * 20 + 3 * 30)
    assert member.states() == leader.states()
    assert (member.position, member.tile(12, 5, "firstHand")) == ((12, 5), True)
    assert member.expedition(id, "members { name }")["members"] == [{"name": "Leader"}, {"name": "Member"}]
    for other in (elsewhere, uninvited):
        assert (len(other.states()), other.expedition(id, "id")) == (1, None)
    leader.go(target=(14, 5), withParty=False)
    assert member.position == (12, 5)


def test_joining_takes_an_invitation_and_the_party_ends_with_its_leader(gm):
    leader, member, guest, stranger = (gm.character() for _ in range(4))
    party = leader.take_along(member)
    assert stranger.refusal("joinParty", partyId=party) == stranger.refusal("joinParty", partyId="pty_none")
    assert member.refusal("inviteToParty", characterId=guest.id)["code"] == "NOT_ALLOWED"
    assert member.refusal("removeFromParty", partyId=party, characterId=leader.id)["code"] == "NOT_ALLOWED"
    leader.do("inviteToParty", characterId=guest.id)
    assert guest.me("partyInvitations { nodes { id } }")["nodes"] == [{"id": party}]
    guest.do("removeFromParty", partyId=party, characterId=guest.id)
    assert guest.refusal("joinParty", partyId=party)["code"] == "NOT_FOUND"
    leader.do("removeFromParty", partyId=party, characterId=leader.id)
    assert member.me("party { id }") is None


def test_expeditions_page_newest_first(gm):
    player = gm.character()
    ids, seen, after = [player.go() for _ in range(5)], [], "null"
    for more in (True, True, False):
        page = player.me(
            f"expeditions(first: 2, after: {after}) {{ nodes {{ id }} pageInfo {{ hasNextPage endCursor }} }}"
        )
        seen += [node["id"] for node in page["nodes"]]
        assert page["pageInfo"]["hasNextPage"] is more
        after = f'"{page["pageInfo"]["endCursor"]}"'
    assert seen == ids[::-1]
