"""A game's own terrains and tile fields are treated as Fogline's own are."""

import pytest

from tests.support.calling import feed
from tests.support.charting import (
    HOME,
    chart_tile,
    consume,
    copy,
    design,
    draw,
    explore,
    explorer,
    fault,
    give,
)
from tests.support.client import at, hexes
from tests.support.declaring import serving

RULES = """
[terrains.lava]
family = "mountain"
passable = false
biome_hint = "open"
color = "#c8401e"

[terrains.shallows]
family = "ocean"
passable = true
minutes = 5

[tile_fields.magic_level]
type = "int"
known_from = "explored"
description = "How strong the magic is."

[tile_fields.soil]
type = "choice"
choices = ["clay", "black earth"]
known_from = "surveyed"

[tile_fields.smells]
type = "text"
list = true
known_from = "traversed"

[scales.duchy]
omits = ["soil"]
"""
ALL = "custom { magicLevel soil smells }"
VALUES = {"magicLevel": 7, "soil": "BLACK_EARTH", "smells": ["smoke"]}
NOTHING = {"magicLevel": None, "soil": None, "smells": []}


@pytest.fixture(scope="module")
def declaring():
    with serving(RULES) as server:
        yield server


@pytest.fixture
def gm(declaring):
    declaring.reset().gm.paint(HOME, custom=VALUES)
    return declaring.gm


def version(player):
    return player.map("chunk(x: 0, y: 0) { version }")


def test_a_value_is_remembered_until_the_next_look_corrects_it(gm):
    scout = gm.character(HOME)
    assert scout.tile(*HOME, ALL) == {"magicLevel": None, "soil": None, "smells": ["smoke"]}
    explore(scout)
    before = version(scout)
    gm.event(HOME, 0, edits=[{"hex": at(*HOME), "custom": dict.fromkeys(VALUES)}])
    gm.wait(days=8)  # so that the event's warning has ended
    assert (scout.tile(*HOME, ALL), version(scout)) == (VALUES, before)
    report = scout.expedition(scout.go("ROUTE_SURVEY"), "report { changes { fields } }")["report"]
    assert report["changes"] == [{"fields": ["custom.smells", "custom.soil", "custom.magicLevel"]}]
    assert scout.tile(*HOME, ALL) == NOTHING


def test_an_edit_leaves_the_other_fields_and_is_audited_as_it_was_sent(gm):
    gm.paint(HOME, custom={"soil": "CLAY"}, hazardTags=["bog"])
    assert gm.ask(f"{{ admin {{ truth {{ tile(q: 10, r: 5) {{ {ALL} }} }} }} }}")["truth"]["tile"] == {
        "custom": VALUES | {"soil": "CLAY"}
    }
    assert feed(gm, "GAME_MASTER_ACTED")[-1]["data"]["input"]["tiles"][0]["custom"] == {"soil": "CLAY"}


@pytest.mark.parametrize(
    ("edit", "where"),
    [
        ({"custom": {"smells": ["a\0"]}}, ("custom", "smells", "0")),
        ({"custom": {"smells": [str(n) for n in range(17)]}}, ("custom", "smells")),
        ({"terrain": "FOREST", "terrainKind": "lava"}, ("terrain",)),
    ],
)
def test_a_bad_value_is_refused_by_name_in_an_edit_and_in_a_forgery(gm, edit, where):
    edits = [{"hex": at(*HOME), **edit}]
    assert fault(gm, "editTiles", tiles=edits) == ("INVALID_INPUT", "tiles", "0", *where)
    forger = explorer(gm)
    assert fault(forger, "createChart", **design(alterations=edits)) == (
        "INVALID_INPUT",
        "alterations",
        "0",
        *where,
    )


def test_charts_carry_it_as_far_as_their_detail_and_scale_allow(gm):
    maker, reader = explorer(gm, "MASTER"), gm.character((30, 0))
    shown = {
        how: chart_tile(maker, draw(maker, **{key: how}), HOME, ALL)["custom"]
        for key, how in [
            ("detail", "TERRAIN_ONLY"),
            ("scale", "COUNTY"),
            ("scale", "DUCHY"),
            ("scale", "STRUCTURAL"),
        ]
    }
    assert shown == {
        "TERRAIN_ONLY": VALUES | {"magicLevel": None},
        "COUNTY": VALUES | {"magicLevel": None},
        "DUCHY": VALUES | {"magicLevel": None, "soil": None},
        "STRUCTURAL": VALUES,
    }
    consume(reader, give(maker, copy(maker, draw(maker)), reader))
    assert reader.tile(*HOME, ALL) == VALUES


def test_a_forged_value_is_disputed_and_can_be_moderated(gm, declaring):
    honest, forger, reader = (gm.character(HOME, cartography="SKILLED") for _ in range(3))
    explore(honest, forger)
    lie = {"hex": at(*HOME), "custom": {"magicLevel": 99, "smells": ["rude"]}, "terrainKind": "Lava"}
    forged = draw(forger, alterations=[lie])
    assert chart_tile(forger, forged, HOME, "terrain terrainKind biomeHint passable") == {
        "terrain": "MOUNTAIN",
        "terrainKind": "lava",
        "biomeHint": "OPEN",
        "passable": False,
    }
    altered = "query($id: ID!) { chart(id: $id) { alterations { fields } } }"
    narrow = declaring.key_for(forger, "MAP_READ", "CHARTS_READ")
    assert [who.ask(altered, id=forged)["alterations"][0]["fields"] for who in (forger, narrow)] == [
        ["terrainKind", "custom.magicLevel", "custom.smells"],
        ["terrainKind", "custom.smells"],
    ]
    consume(reader, give(honest, draw(honest), reader))
    consume(reader, give(forger, forged, reader))
    assert reader.tile(*HOME, "disputedFields") == ["custom.magicLevel"]
    gm.do("removeText", text="rude")
    assert reader.tile(*HOME, ALL)["smells"] == ["[removed]"]


@pytest.mark.parametrize(
    ("filter", "columns"),
    [
        ("custom: {magicLevel: {atLeast: 5}}", [10]),
        ("custom: {magicLevel: {atLeast: 0, atMost: 6}}", [11]),
        ("custom: {magicLevel: {equals: 0}}", [11]),
        ("custom: {magicLevel: {}}", [10, 11]),
        ("custom: {magicLevel: {anyOf: []}}", []),
        ('custom: {soil: {anyOf: [CLAY, BLACK_EARTH]}, smells: {contains: "SMO"}}', [10]),
        ('terrainKind: "Shallows"', [12]),
    ],
)
def test_a_search_tests_each_value(gm, filter, columns):
    gm.paint((11, 5), custom={"magicLevel": 0, "soil": "CLAY"})
    gm.paint((12, 5), terrainKind="shallows")
    scout = explorer(gm, route=(HOME, (11, 5), (12, 5)))
    assert [
        each["q"] for each in scout.map(f"search(filter: {{{filter}}}) {{ nodes {{ q }} }}")["nodes"]
    ] == columns


def test_a_terrain_decides_where_a_party_can_go_and_how_fast(gm):
    gm.paint((11, 5), terrainKind="shallows")
    gm.paint((12, 5), terrainKind="lava")
    assert "lava" in gm.refusal("createCharacter", name="Ash", position=at(12, 5))["message"]
    scout = gm.character(HOME)
    assert scout.expedition(scout.go(path=[at(11, 5), at(12, 5)]), "status") == {"status": "BLOCKED"}
    assert scout.tile(11, 5, "terrain travelMinutes") == {"terrain": "OCEAN", "travelMinutes": 5}
    route = scout.map("route(from: {q: 11, r: 5}, to: {q: 13, r: 5}) { hexes { q r } }")
    assert (12, 5) not in hexes(route["hexes"]) and len(route["hexes"]) == 4
    gm.paint((12, 5), terrain="MOUNTAIN")  # which is no longer lava
    assert gm.character((12, 5)).tile(12, 5, "terrainKind travelMinutes") == {
        "terrainKind": None,
        "travelMinutes": 60,
    }


def test_a_client_can_learn_the_declarations(gm):
    world = gm.ask(
        "{ world { customTerrains { name family travelMinutes color } customFields { name type isList choices knownFrom } } }"
    )
    assert [list(each.values()) for each in world["customTerrains"] + world["customFields"]] == [
        ["lava", "MOUNTAIN", None, "#c8401e"],
        ["shallows", "OCEAN", 5, None],
        ["magicLevel", "INT", False, [], "EXPLORED"],
        ["soil", "CHOICE", False, ["CLAY", "BLACK_EARTH"], "SURVEYED"],
        ["smells", "TEXT", True, [], "TRAVERSED"],
    ]
