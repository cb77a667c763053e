import pytest

from fogline.rules.hexes import Hex, Size, within
from tests.support.client import at, east, hexes
from tests.support.server import plains

HOME = Hex(10, 5)
RUIN = {"key": "ruin", "kind": "ruin", "name": "Old Hall"}


def test_chunks_tile_the_world_and_stop_at_its_edge(gm):
    player = gm.character()
    asked = "[{x: 2, y: 1}, {x: 3, y: 0}, {x: 0, y: 0}, {x: -1, y: 0}]"
    corner, outside, first, before = player.map(f"chunks(at: {asked}) {{ x tiles {{ q r }} }}")
    assert (outside, before, len(first["tiles"])) == (None, None, 400)
    assert hexes(corner["tiles"]) == [
        Hex.at(column, row) for row in range(20, 30) for column in range(40, 45)
    ]
    assert player.map("tile(q: 45, r: 0) { id }") is None
    assert player.map("knownChunks { x y tiles(knownOnly: true) { q r } }") == [
        {"x": 0, "y": 0, "tiles": [at(*HOME)]}
    ]


@pytest.mark.parametrize(
    "selection",
    [
        "chunks(at: [" + "{x: 0, y: 0} " * 65 + "]) { x }",
        "search(filter: {}, first: 501) { totalCount }",
        "search(filter: {within: 1}) { totalCount }",
        "markers(first: -1) { totalCount }",
        'markers(after: "nonsense") { totalCount }',
        'search(filter: {}, after: "WzFd") { totalCount }',
        'markers(after: "Wzk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5LCJhIl0") { totalCount }',
    ],
)
def test_a_bad_page_or_too_many_chunks_is_named_as_bad_input(gm, selection):
    (error,) = gm.character().send(f"{{ map {{ {selection} }} }}")["errors"]
    assert error["extensions"]["code"] == "INVALID_INPUT"


def test_ids_differ_from_map_to_map(gm):
    gm.paint(HOME, site=RUIN)
    players = [gm.character(), gm.character()]
    for player in players:
        player.go("ROUTE_SURVEY")
    one, other = (player.tile(*HOME, "id site { id }") for player in players)
    assert one["id"] != other["id"]
    assert one["site"]["id"] != other["site"]["id"]


def test_a_map_is_readable_by_its_holder_and_the_game_master_alone(gm):
    player, other = gm.character(), gm.character()
    own, truth = player.map("id"), gm.ask("{ admin { truth { id } } }")["truth"]["id"]
    readers = {"player": player, "other": other, "gm": gm}
    assert [name for name, who in readers.items() if who.on_map(own, "id")] == ["player", "gm"]
    assert [name for name, who in readers.items() if who.on_map(truth, "id")] == ["gm"]
    assert (
        gm.ask("{ map { id } }") is gm.on_map("map_chr_nobody", "id") is gm.on_map("map_chr_\0", "id") is None
    )


def test_search_orders_by_distance_and_pages(gm):
    for q, band in [(7, "RICH"), (9, "POOR"), (11, "RICH"), (12, "RICH"), (30, "RICH")]:
        gm.paint(
            (q, 5), resources=[{"kind": "iron", "yieldBand": band}, {"kind": "clay", "yieldBand": "RICH"}]
        )
    player = gm.character(surveying="MASTER")
    player.go("AREA_SWEEP")
    search = 'search(filter: {resource: "iron", minYield: FAIR, near: {q: 10, r: 5}}, first: 2'
    page = player.map(f"{search}) {{ totalCount edges {{ cursor node {{ q }} }} }}")
    assert (page["totalCount"], [edge["node"]["q"] for edge in page["edges"]]) == (3, [11, 12])
    rest = player.map(
        f'{search}, after: "{page["edges"][1]["cursor"]}") {{ nodes {{ q }} pageInfo {{ hasNextPage hasPreviousPage }} }}'
    )
    assert rest == {"nodes": [{"q": 7}], "pageInfo": {"hasNextPage": False, "hasPreviousPage": True}}
    assert player.map("search(filter: {states: [UNKNOWN]}) { totalCount }")["totalCount"] == 45 * 30 - 61


def test_a_route_prefers_a_known_road_and_sums_up_its_dangers(gm):
    road = [at(10, 6), at(11, 6), at(12, 6), at(13, 5)]
    gm.paint(*hexes(road), movementClass="ROAD")
    gm.paint(
        (11, 6),
        hazardTags=["bandits"],
        creatures=[{"kind": "ogre", "density": "SPARSE", "aggression": "HOSTILE"}],
    )
    player = gm.character()
    route = """route(from: {q: 10, r: 5}, to: {q: 13, r: 5}) { hexes { q r } estimatedMinutes unknownHexes
        safety { rating worstHazard hazardousHexes hostileHexes } }"""
    guess = player.map(route)
    assert (guess["hexes"], guess["estimatedMinutes"], guess["unknownHexes"]) == (
        [at(*HOME), *east(HOME, 3)],
        90,
        3,
    )
    player.go("ROUTE_SURVEY", path=road)
    known = player.map(route)
    assert (known["hexes"][1:], known["estimatedMinutes"], known["unknownHexes"]) == (road, 40, 0)
    assert known["safety"] == {
        "rating": "RISKY",
        "worstHazard": "MODERATE",
        "hazardousHexes": 1,
        "hostileHexes": 1,
    }


def test_a_route_finds_a_long_way_round(server):
    gm = server.reset(plains(Size(20, 100))).gm
    gm.paint(*(Hex.at(10, row) for row in range(99)), terrain="OCEAN")
    truth = gm.ask("{ admin { truth { id } } }")["truth"]["id"]
    route = "route(from: {q: 9, r: 0}, to: {q: 11, r: 0}) { hexes { q r } }"
    assert Hex.at(10, 99) in hexes(gm.on_map(truth, route)["hexes"])
    gm.paint(Hex.at(10, 99), terrain="OCEAN")
    assert gm.on_map(truth, route) is None


def test_a_site_across_two_chunks_is_partial_then_discovered_then_stale(gm):
    gm.paint((19, 0), (20, 0), site=RUIN)
    player = gm.character((18, 0), surveying="PRACTICED")

    def site():
        (found,) = player.map("sites { nodes { name state footprint { q } seenOn { q } } }")["nodes"]
        return found["state"], [hex["q"] for hex in found["footprint"]], [hex["q"] for hex in found["seenOn"]]

    assert player.map("sites { nodes { id } }")["nodes"] == []
    player.go("ROUTE_SURVEY")
    assert site() == ("PARTIAL", [], [19])
    player.go("ROUTE_SURVEY", target=(19, 0))
    assert site() == ("PARTIAL", [19], [19, 20])
    player.go("AREA_SWEEP")
    assert site() == ("DISCOVERED", [19, 20], [19, 20])
    gm.wait(days=31)
    assert site()[0] == "STALE"


def test_completing_an_area_earns_a_lasting_codex_entry(gm):
    area = gm.do("createArea", "area { id }", name="Ashfen", hexes=[at(*hex) for hex in within(HOME, 2)])
    player = gm.character()
    assert player.me("areaCompletion { percent }") == []
    gm.do("publishAtlas")
    player.go("ROUTE_SURVEY")
    assert player.me("areaCompletion { area { name } surveyedHexes percent }") == [
        {"area": {"name": "Ashfen"}, "surveyedHexes": 7, "percent": 36}
    ]
    assert player.me("codex { totalCount }") == {"totalCount": 0}
    player.go("AREA_SWEEP")
    player.go("AREA_SWEEP")
    gm.do("deleteArea", areaId=area["id"])
    gm.do("publishAtlas")
    assert player.me("codex { nodes { kind areaId areaName } }")["nodes"] == [
        {"kind": "SURVEY_MASTER", "areaId": area["id"], "areaName": "Ashfen"}
    ]


def test_markers_are_placed_moved_edited_and_deleted_by_their_owner(gm):
    player, other = gm.character(), gm.character()
    text = "'); DROP TABLE markers; -- <b>é\n😀"
    id = player.do("placeMarker", "marker { id }", hex=at(40, 0), text=text)["id"]
    gm.do("placeMarker", hex=at(40, 0), text="Ambush")
    player.do("editMarker", markerId=id, hex=at(41, 0), kind="danger")
    assert player.map("markers { nodes { hex { q } kind text } }")["nodes"] == [
        {"hex": {"q": 41}, "kind": "danger", "text": text}
    ]
    assert other.map("markers { totalCount }") == {"totalCount": 0}
    assert other.refusal("deleteMarker", markerId=id) == other.refusal("deleteMarker", markerId="mrk_none")
    assert player.refusal("editMarker", markerId=id, text=" ")["field"] == ["input", "text"]
    player.do("deleteMarker", markerId=id)
    assert player.map("markers { totalCount }") == {"totalCount": 0}
    assert gm.ask("{ admin { truth { markers { nodes { text } } } } }")["truth"]["markers"]["nodes"] == [
        {"text": "Ambush"}
    ]
