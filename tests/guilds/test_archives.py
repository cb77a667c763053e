from fogline.rules.hexes import Hex, within
from tests.support.client import at, hexes
from tests.support.trading import (
    HOME,
    QUALITY,
    code,
    copy,
    draw,
    found_guild,
    held_by,
    in_archive,
    on_archive_map,
    permit,
    places,
    publish_area,
    quality,
    read,
    submit,
    surveyor,
)

EAST, WEST = Hex(11, 5), Hex(9, 5)
RICH_IRON = [{"kind": "iron", "yieldBand": "RICH"}]


def tile(client, guild, hex=HOME, selection="state"):
    return on_archive_map(client, guild, f"tile(q: {hex.q}, r: {hex.r}) {{ {selection} }}")


def entries(client, guild, selection="id", arguments="first: 100"):
    return in_archive(client, guild, f"entries({arguments}) {{ nodes {{ {selection} }} }}")["nodes"]


def tiles(client, guild, field):
    return hexes(on_archive_map(client, guild, f"{field} {{ nodes {{ q r }} }}")["nodes"])


def test_by_default_an_archive_takes_a_copy_at_the_contributors_skill_and_merges_it_at_once(gm):
    reader, giver = gm.character(), surveyor(gm, cartography="SKILLED")
    guild, chart = found_guild(reader, giver), draw(giver)
    submit(giver, guild, chart)
    selection = "status sourceGeneration submittedAt contributor { name } chart { generation holder { id } }"
    assert entries(reader, guild, selection) == [
        {
            "status": "MERGED",
            "sourceGeneration": 0,
            "submittedAt": "2030-01-01T03:30:00Z",
            "contributor": {"name": "Mapper"},
            "chart": {"generation": 1, "holder": None},
        }
    ]
    assert tile(reader, guild, HOME, f"state firstHand {QUALITY}") == {
        "state": "CHARTED",
        "firstHand": False,
        "quality": quality(60, 90, 75),
    }
    assert (held_by(giver), read(reader, chart), reader.tile(*HOME)) == ({chart}, None, "TRAVERSED")
    giver.do("giveChart", chartId=chart, characterId=reader.id)
    assert code(reader, "archiveChart", guildId=guild, chartId=chart) == "SKILL_TOO_LOW"


def test_an_archive_that_takes_the_original_ends_its_grants_and_lets_no_one_touch_it(gm):
    giver, friend = surveyor(gm), gm.character()
    guild, chart = found_guild(giver, intake="ORIGINAL"), draw(giver)
    giver.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=friend.id)
    submit(giver, guild, chart)
    assert entries(giver, guild, f"chart {{ id {QUALITY} }}") == [
        {"chart": {"id": chart, "quality": quality(70, 100, 97)}}
    ]
    assert (held_by(giver), read(friend, chart)) == (set(), None)
    for mutation, input in {
        "editChart": {"title": "Rewritten"},
        "consumeChart": {},
        "copyChart": {},
        "giveChart": {"characterId": friend.id},
        "listChart": {"price": 1},
        "archiveChart": {"guildId": guild},
        "shareChart": {"scope": "CHARACTER", "audienceId": friend.id},
    }.items():
        assert code(giver, mutation, chartId=chart, **input) == "NOT_ALLOWED", mutation


def test_the_merged_map_ages_and_moves_on_while_each_entry_keeps_what_it_said(gm):
    giver = surveyor(gm)
    guild = found_guild(giver, intake="ORIGINAL")
    submit(giver, guild, draw(giver))
    gm.event(HOME, loss=55, edits=[{"hex": at(*HOME), "resources": RICH_IRON}])
    gm.wait(days=6)
    giver.go("AREA_SWEEP")
    assert tile(giver, guild, HOME, "state resources { kind }") == {"state": "STALE", "resources": []}
    submit(giver, guild, draw(giver))
    now = {"state": "CHARTED", "resources": [{"kind": "iron"}]}
    assert tile(giver, guild, HOME, "state resources { kind }") == now
    said = entries(giver, guild, "chart { map { tile(q: 10, r: 5) { state resources { kind } } } }")
    assert [each["chart"]["map"]["tile"] for each in said] == [now, {"state": "STALE", "resources": []}]
    log = on_archive_map(giver, guild, "mergeLog { nodes { kind decisions { reason } } }")["nodes"]
    assert log == [{"kind": "ARCHIVED", "decisions": [{"reason": why}]} for why in ("FRESHNESS", "DETAIL")]


def test_a_curated_entry_waits_for_one_verdict_and_is_kept_either_way(gm):
    curator, giver = gm.character(), surveyor(gm)
    guild = found_guild(curator, giver, merging="CURATED")
    good, bad, waiting = (submit(giver, guild, draw(giver, [hex])) for hex in (HOME, EAST, WEST))
    assert tiles(giver, guild, "search(filter: {})") == []
    assert code(giver, "curateEntry", entryId=good, merge=True) == "NOT_ALLOWED"
    assert curator.do("curateEntry", "entry { status }", entryId=good, merge=True) == {"status": "MERGED"}
    curator.do("curateEntry", entryId=bad, merge=False)
    for entry in (good, bad):
        assert code(curator, "curateEntry", entryId=entry, merge=True) == "NOT_ALLOWED"
    assert tiles(giver, guild, "search(filter: {})") == [HOME]
    for status, entry in {"MERGED": good, "DECLINED": bad, "PENDING": waiting}.items():
        assert entries(giver, guild, "id status", f"status: {status}") == [{"id": entry, "status": status}]


def test_each_permission_opens_one_door(gm):
    leader, member = gm.character(), surveyor(gm)
    guild, chart = found_guild(leader, member), draw(member)
    design = {"guildId": guild, "kind": "TILE_SNAPSHOT", "title": "Out", "hexes": places([HOME])}
    permit(leader, guild, member, "SUBMIT")
    entry = submit(member, guild, chart)
    assert (in_archive(member, guild, "id"), code(member, "copyEntry", entryId=entry)) == (None, "NOT_FOUND")
    permit(leader, guild, member, "COPY_OUT")
    assert code(member, "copyFromArchive", **design) == "NOT_ALLOWED"
    permit(leader, guild, member, "READ")
    assert entries(member, guild) == [{"id": entry}]
    assert code(member, "archiveChart", guildId=guild, chartId=chart) == "NOT_ALLOWED"
    assert (
        code(member, "copyEntry", entryId=entry) == code(member, "copyFromArchive", **design) == "NOT_ALLOWED"
    )
    permit(leader, guild, member, "READ", "COPY_OUT")
    out = member.do("copyEntry", f"chart {{ generation {QUALITY} }}", entryId=entry)
    assert out == {"generation": 2, "quality": quality(66, 96, 97)}
    member.do("copyFromArchive", **design)


def test_a_copy_of_the_merged_map_descends_from_the_entries_that_it_draws_on(gm):
    giver, learner = surveyor(gm), gm.character((30, 5))
    guild = found_guild(giver, intake="ORIGINAL")
    submit(giver, guild, draw(giver, [HOME]))
    submit(giver, guild, copy(giver, draw(giver, [EAST], detail="TERRAIN_ONLY")))
    submit(giver, guild, draw(giver, [WEST]))
    design = {"guildId": guild, "kind": "ROUTE_CHART", "title": "Out"}
    selection = f"chart {{ id generation detail sources {{ generation }} {QUALITY} }}"
    out = giver.do("copyFromArchive", selection, hexes=places([HOME, EAST]), **design)
    giver.do("giveChart", chartId=(chart := out.pop("id")), characterId=learner.id)
    assert out == {
        "generation": 2,
        "detail": "TERRAIN_ONLY",
        "sources": [{"generation": 0}, {"generation": 1}],
        "quality": quality(67, 97, 97),
    }
    learner.do("consumeChart", chartId=chart)
    assert [learner.tile(*hex, "state firstHand") for hex in (HOME, EAST)] == [
        {"state": state, "firstHand": False} for state in ("CHARTED", "SURVEYED")
    ]
    assert code(giver, "copyFromArchive", hexes=places([HOME, (10, 6)]), **design) == "NOT_EXPLORED"
    assert code(giver, "copyFromArchive", hexes=places([WEST, EAST]), **design) == "INVALID_INPUT"


def test_pins_are_read_with_the_archive_and_placed_by_those_who_may_submit(server, gm):
    leader, member, stranger = gm.character(), gm.character(), gm.character()
    guild = found_guild(leader, member)
    pin = {"mapId": f"map_{guild}", "hex": at(30, 5), "kind": "rally", "text": "Meet here"}
    marker = member.do("placeMarker", "marker { id }", **pin)["id"]
    leader.do("editMarker", markerId=marker, text="Meet at dawn")
    permit(leader, guild, member, "READ")
    assert on_archive_map(member, guild, "markers { nodes { text } }") == {
        "nodes": [{"text": "Meet at dawn"}]
    }
    assert member.map("markers { totalCount }") == {"totalCount": 0}
    narrow = server.key_for(leader, "MAP_WRITE", "GUILD_READ")
    for client, refused in [(member, "NOT_ALLOWED"), (narrow, "NOT_ALLOWED"), (stranger, "NOT_FOUND")]:
        assert code(client, "placeMarker", **pin) == code(client, "deleteMarker", markerId=marker) == refused
    leader.do("deleteMarker", markerId=marker)
    assert on_archive_map(member, guild, "markers { totalCount }") == {"totalCount": 0}


def test_an_archives_map_needs_the_guild_scope_by_any_path(server, gm):
    leader = gm.character()
    guild, narrow = found_guild(leader), server.key_for(leader, "MAP_READ")
    (error,) = narrow.send(f'{{ mapView(id: "map_{guild}") {{ id }} }}')["errors"]
    assert (error["extensions"]["code"], "GUILD_READ" in error["message"]) == ("FORBIDDEN", True)


def test_a_dashboard_asks_for_coverage_by_area_and_state(gm):
    publish_area(gm, "Vale", Hex(12, 5), 2)
    publish_area(gm, "Waste", Hex(30, 5))
    giver = surveyor(gm)
    guild = found_guild(giver)
    submit(giver, guild, draw(giver, [WEST, HOME, EAST]))
    submit(giver, guild, draw(giver, [(10, 6)], detail="TERRAIN_ONLY"))
    gm.event(EAST, loss=70)
    found = on_archive_map(
        giver, guild, "coverage { area { name } knownHexes percent byState { state hexCount } }"
    )
    assert {
        each["area"] and each["area"]["name"]: (
            each["knownHexes"],
            each["percent"],
            {count["state"]: count["hexCount"] for count in each["byState"]},
        )
        for each in found
    } == {
        "Vale": (3, 15, {"SURVEYED": 1, "CHARTED": 1, "STALE": 1}),
        "Waste": (0, 0, {}),
        None: (1, None, {"CHARTED": 1}),
    }


def test_a_dashboard_asks_what_is_stale_or_about_to_be(gm):
    giver = surveyor(gm)
    guild = found_guild(giver, intake="ORIGINAL")
    submit(giver, guild, draw(giver, [WEST, HOME, EAST]))
    gm.event(EAST, loss=70)
    gm.event(HOME, loss=55)  # five points to spare, at one a day
    assert tiles(giver, guild, "goingStale(withinDays: 4)") == [EAST]
    assert tiles(giver, guild, "goingStale") == [EAST, HOME]
    assert tiles(giver, guild, "goingStale(withinDays: 61)") == [EAST, HOME, WEST]
    after = on_archive_map(giver, guild, "goingStale(first: 1) { pageInfo { endCursor } }")["pageInfo"]
    assert tiles(giver, guild, f'goingStale(after: "{after["endCursor"]}")') == [HOME]


def test_a_dashboard_asks_for_disputes_which_head_the_queue_of_places_to_verify(gm):
    first = surveyor(gm)
    gm.paint(EAST, resources=RICH_IRON)
    second = surveyor(gm)
    guild = found_guild(first, second)
    for giver in (first, second):
        submit(giver, guild, draw(giver, [WEST, HOME, EAST]))
    gm.event(WEST, loss=70)
    assert tiles(first, guild, "search(filter: {disputed: true})") == [EAST]
    assert tiles(first, guild, "verificationQueue") == [EAST, WEST]
    gm.wait(days=15)
    first.go("AREA_SWEEP")
    submit(first, guild, draw(first, [WEST, HOME, EAST]))
    assert tiles(first, guild, "verificationQueue") == []


def test_a_dashboard_asks_for_contributions_and_recent_entries(gm):
    small, large = surveyor(gm, name="Small"), surveyor(gm, name="Large")
    guild = found_guild(small, large)
    submit(large, guild, draw(large, within(HOME, 1), "First"))
    submit(small, guild, draw(small, [HOME], "Second"))
    submit(small, guild, draw(small, [EAST], "Third"))
    large.do("removeFromGuild", guildId=guild, characterId=large.id)
    selection = "{ pageInfo { endCursor } nodes { contributor { name } entryCount hexCount hexesTaken } }"
    top = in_archive(small, guild, f"contributions(first: 1) {selection}")
    rest = in_archive(small, guild, f'contributions(after: "{top["pageInfo"]["endCursor"]}") {selection}')
    assert top["nodes"] + rest["nodes"] == [
        {"contributor": {"name": "Large"}, "entryCount": 1, "hexCount": 7, "hexesTaken": 7},
        {"contributor": {"name": "Small"}, "entryCount": 2, "hexCount": 2, "hexesTaken": 0},
    ]
    assert entries(small, guild, "chart { title }", "first: 2") == [
        {"chart": {"title": title}} for title in ("Third", "Second")
    ]


def test_a_tool_asks_for_the_nearest_rich_iron_at_least_so_fresh(gm):
    gm.paint(WEST, EAST, (10, 6), resources=RICH_IRON)
    gm.paint(HOME, resources=[{"kind": "iron", "yieldBand": "POOR"}])
    giver = surveyor(gm)
    guild = found_guild(giver)
    submit(giver, guild, draw(giver, within(HOME, 1)))
    gm.event(EAST, loss=30)
    wanted = 'search(filter: {resource: "iron", minYield: RICH, near: {q: 15, r: 5}, minFreshness: %d})'
    assert tiles(giver, guild, wanted % 60) == [EAST, (10, 6), WEST]
    assert tiles(giver, guild, wanted % 80) == [(10, 6), WEST]
