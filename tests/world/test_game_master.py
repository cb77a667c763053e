import pytest

from fogline.rules.hexes import Hex, within
from tests.support.client import at

HOME = Hex(10, 5)
TOWN = {"key": "t", "kind": "town", "name": "Ford"}


def true_tile(gm, hex, selection):
    return gm.ask(f"{{ admin {{ truth {{ tile(q: {hex[0]}, r: {hex[1]}) {{ {selection} }} }} }} }}")["truth"][
        "tile"
    ]


def atlas(who, selection):
    return who.ask(f"{{ world {{ atlas {{ it: {selection} }} }} }}")["atlas"]["it"]


def test_an_edit_changes_only_the_fields_given_and_null_clears_a_site(gm):
    gm.paint(
        HOME, terrain="HILLS", terrainKind="moor", hazardTags=["bog", "bog"], site=TOWN | {"concealed": True}
    )
    gm.paint(HOME, movementClass="TRAIL", terrain=None)
    selection = "terrain terrainKind travelMinutes hazardTags site { name }"
    assert true_tile(gm, HOME, selection) == {
        "terrain": "HILLS",
        "terrainKind": "moor",
        "travelMinutes": 15,
        "hazardTags": ["bog"],
        "site": {"name": "Ford"},
    }
    assert gm.ask("{ admin { site(q: 10, r: 5) { key concealed } } }")["site"] == {
        "key": "t",
        "concealed": True,
    }
    gm.paint(HOME, site=None, terrainKind=None, hazardTags=[], resources=[])
    assert true_tile(gm, HOME, selection) == {
        "terrain": "HILLS",
        "terrainKind": None,
        "travelMinutes": 15,
        "hazardTags": [],
        "site": None,
    }


def test_the_truth_never_goes_stale(gm):
    gm.event(HOME, loss=100)
    gm.wait(days=900)
    assert true_tile(gm, HOME, "state") == {"state": "EXPLORED"}


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"hex": at(45, 0)}, ["hex"]),
        ({"waterCoverage": 1.5}, ["waterCoverage"]),
        ({"hazardTags": ["ok", ""]}, ["hazardTags", "1"]),
        ({"treasureFlags": list("abcdefghijklmnopq")}, ["treasureFlags"]),
        ({"resources": [{"kind": "x" * 61, "yieldBand": "POOR"}]}, ["resources", "0", "kind"]),
        ({"site": TOWN | {"name": "a\0b"}}, ["site", "name"]),
    ],
)
def test_one_bad_edit_refuses_them_all(gm, bad, field):
    refusal = gm.refusal("editTiles", tiles=[{"hex": at(*HOME), "terrain": "LAKE"}, {"hex": at(1, 1)} | bad])
    assert refusal["field"] == ["input", "tiles", "1", *field]
    assert true_tile(gm, HOME, "terrain") == {"terrain": "PLAINS"}


def test_a_character_cannot_start_in_water_or_overloaded(gm):
    gm.paint(HOME, terrain="OCEAN")
    assert "ocean" in gm.refusal("createCharacter", name="A", position=at(*HOME))["message"]
    assert (
        gm.refusal("createCharacter", name="A", position=at(1, 1), encumbrance=1.6)["field"][1]
        == "encumbrance"
    )
    assert gm.ask("{ admin { characters { totalCount } } }")["characters"]["totalCount"] == 0


def test_the_game_master_sees_a_characters_map_as_they_do(gm):
    player = gm.character(coins=2**53 - 1)
    player.go("AREA_SWEEP")
    selection = "coins map { knownChunks { version tiles { id state terrain } } }"
    theirs = player.ask(f"{{ viewer {{ character {{ {selection} }} }} }}")
    assert (
        gm.ask(f"query($id: ID!) {{ admin {{ character(id: $id) {{ {selection} }} }} }}", id=player.id)
        == theirs
    )
    assert theirs["character"]["coins"] == 2**53 - 1


def test_the_atlas_changes_only_when_published_and_only_in_the_parts_named(gm):
    player = gm.character()
    gm.paint(HOME, site=TOWN)
    gm.do("createArea", name="Vale", region="North", hexes=[at(*hex) for hex in within(HOME, 3)])
    assert atlas(player, "towns { name }") == atlas(player, "areas { name }") == []
    gm.do("publishAtlas", parts=["TOWNS"])
    assert (atlas(player, "towns { name }"), atlas(player, "areas { name }")) == ([{"name": "Ford"}], [])
    gm.do("editAtlas", worldName="Vael", landmarks=[{"name": "Spire", "kind": "peak", "hex": at(3, 3)}])
    gm.do("publishAtlas")
    assert atlas(player, "areas { name region hexCount }") == [
        {"name": "Vale", "region": "North", "hexCount": 37}
    ]
    assert atlas(player, "landmarks { name }") == [{"name": "Spire"}]
    assert player.ask("{ world { name atlasEdition } }") == {"name": "Vael", "atlasEdition": 4}


def test_areas_hold_only_hexes_that_can_be_surveyed(gm):
    area = gm.do("createArea", "area { id }", name="Vale", hexes=[at(*hex) for hex in within(HOME, 1)])
    gm.paint(*within(HOME, 1), terrain="LAKE")
    (held,) = gm.ask("{ admin { areas { hexCount hexes { q r } } } }")["areas"]
    assert held["hexCount"] == 6
    assert at(*HOME) not in held["hexes"]
    assert gm.refusal("editArea", areaId=area["id"], hexes=[at(*HOME)])["field"] == ["input", "hexes", "0"]
    assert gm.refusal("editArea", areaId="area_nothing")["code"] == "NOT_FOUND"
    assert gm.do("editArea", "area { name hexCount }", areaId=area["id"], name="Mere", hexes=[at(1, 1)]) == {
        "name": "Mere",
        "hexCount": 1,
    }


def test_the_clock_never_runs_backwards(gm):
    assert gm.refusal("advanceClock", minutes=-1)["code"] == "INVALID_INPUT"
    assert gm.wait(90) == gm.ask("{ world { now } }")["now"] == "2030-01-01T01:30:00Z"


def test_each_mutation_of_a_document_reads_what_the_one_before_it_wrote(gm):
    player = gm.character()
    tell = "tellRumor(input: {characterId: $id, hexes: [{q: %d, r: 1}]}) { character { map { tile(q: 2, r: 1) { state } } } }"
    data = gm.send(f"mutation($id: ID!) {{ a: {tell % 1} b: {tell % 2} }}", id=player.id)["data"]
    assert [each["character"]["map"]["tile"]["state"] for each in data.values()] == ["UNKNOWN", "RUMORED"]


def test_an_unpublished_area_reaches_no_player(gm):
    far = gm.do("createArea", "area { id }", name="Far", hexes=[at(30, 5), at(31, 5)])
    gm.do("publishAtlas")
    player = gm.character()
    player.go("AREA_SWEEP")
    gm.do("editArea", areaId=far["id"], hexes=[at(10, 5), at(11, 5)])
    second = player.go("AREA_SWEEP")
    assert player.expedition(second, "report { changes { fields } }")["report"]["changes"] == []
    assert player.me("areaCompletion { percent }") == [{"percent": 0}]


def test_an_area_published_smaller_honours_those_who_had_the_rest(gm):
    area = gm.do("createArea", "area { id }", name="Vale", hexes=[at(*HOME), at(30, 5)])
    gm.do("publishAtlas")
    player = gm.character()
    player.go("AREA_SWEEP")
    version = player.map("chunk(x: 0, y: 0) { version }")
    gm.do("editArea", areaId=area["id"], name="Dale", hexes=[at(*HOME)])
    gm.do("publishAtlas")
    assert player.me("codex { nodes { areaName } }")["nodes"] == [{"areaName": "Dale"}]
    assert player.map("chunk(x: 0, y: 0) { version }") != version


def test_a_new_terrain_drops_the_old_terrains_kind(gm):
    gm.paint(HOME, terrainKind="desert")
    gm.paint(HOME, terrain="MARSH")
    assert true_tile(gm, HOME, "terrainKind") == {"terrainKind": None}
