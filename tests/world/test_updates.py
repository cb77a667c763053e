"""Importing a file into the living world."""

import csv
import io
from dataclasses import replace

import pytest
from msgspec import structs

from fogline.rules.hexes import Hex, Size, neighbours
from fogline.rules.world.land import MovementClass, TerrainFamily, TrueHex, TrueSite
from fogline.worlds.draft import WorldError
from fogline.worlds.files import Upload
from fogline.worlds.formats import read_update
from fogline.worlds.gathering import area_key
from fogline.worlds.generator import generate
from fogline.worlds.updating import plan_update
from tests.support.calling import sqlite_only
from tests.support.client import at
from tests.support.places import create, enter, found, pin, upload, visitor
from tests.world.test_world_files import MAPS, call, export, generated, held, send
from tests.worlds.test_declared import RULES

HERE, NEXT = Hex(10, 5), Hex(11, 5)


def update(gm, text, more=""):
    response = send(gm, f"update=true{more}", content=text)
    assert response.status_code == 200, response.text
    return response.json()["changes"]


def refusal(gm, text, more=""):
    before, response = held(gm.server), send(gm, f"update=true{more}", content=text)
    assert (response.status_code, held(gm.server)) == (422, before)
    return response.json()["detail"]


def edited(gm, where, **cells):
    rows = list(csv.DictReader(io.StringIO(export(gm, "csv").content.decode("utf-8-sig"))))
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(
        row | cells if where(Hex.at(int(row["column"]), int(row["row"])), row) else row for row in rows
    )
    return text.getvalue()


def sheet(columns, *rows):
    return "\n".join([f"q,r,{columns}", *(f"{hex.q},{hex.r},{cells}" for hex, cells in rows)])


@pytest.fixture
def ruin(gm):
    """The place of a site on two hexes, with a picture and a token."""
    found(gm, "ruin", HERE, NEXT, key="tor", name="Old Tor")
    place = create(gm, "WILDERNESS", HERE)
    upload(gm, place)
    pin(gm, place)
    return place


def test_one_edited_row_of_an_export_changes_one_hex_and_nothing_else(gm, ruin):
    gm.do("createOverlay", name="Border", shape="REGION", hexes=[at(*HERE)])
    gm.do("placeMarker", hex=at(*HERE), kind="town", text="One day")
    player = visitor(gm)
    enter(player)
    before, remembered = held(gm.server), player.tile(*HERE, "state terrain")
    text = edited(gm, lambda hex, _: hex == HERE, terrain="Swamp")
    told = ["1 hex: terrain on 1.", "Column 10, row 10, which is (10, 5): terrain from plains to marsh."]
    assert (update(gm, text, "&preview=true"), held(gm.server)) == (told, before)

    assert update(gm, text) == told
    marsh = structs.replace(before.hexes[HERE], terrain=TerrainFamily.MARSH)
    assert held(gm.server) == replace(before, hexes=before.hexes | {HERE: marsh})
    assert (player.tile(*HERE, "state terrain"), enter(player)["id"]) == (remembered, ruin)
    assert update(gm, text) == []
    player.go("AREA_SWEEP")
    assert player.tile(*HERE, "terrain") == "MARSH"


@sqlite_only
@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_untouched_export_changes_nothing(server, form):
    gm = server.reset(generated()).gm
    assert update(gm, export(gm, form).content) == []


@sqlite_only
def test_a_blank_cell_clears_and_a_missing_column_keeps(gm, ruin):
    gm.paint(HERE, terrain="HILLS", hazardTags=["rockfall"], treasureFlags=["hoard"], movementClass="ROAD")
    before = held(gm.server).hexes[HERE]
    update(gm, sheet("terrain,hazards,movement,concealed", (HERE, ",,trail,no")))
    assert held(gm.server).hexes[HERE] == structs.replace(
        before, hazard_tags=(), movement_class=MovementClass.TRAIL
    )


@sqlite_only
def test_a_site_keeps_its_place_when_it_is_renamed_grown_or_moved(gm, ruin):
    def keys():
        return {hex: it.site.key for hex, it in held(gm.server).hexes.items() if it.site}

    assert "row 2, site_name: One site has two names" in refusal(gm, sheet("site_name", (HERE, "New Tor")))
    assert update(gm, edited(gm, lambda _, row: row["site_key"], site_key="1.23457E+15")) == []
    update(gm, sheet("site_name", (HERE, "New Tor"), (NEXT, "New Tor")))
    beside, far, other = Hex(HERE.q - 1, HERE.r), Hex(30, 0), Hex(20, 0)
    changes = update(gm, sheet("site,site_name", (beside, "ruin,New Tor"), (other, "ruin,New Tor")))
    assert "Sites added: New Tor (ruin)." in changes
    assert [hex for hex, key in sorted(keys().items()) if key == "tor"] == [beside, HERE, NEXT]
    update(gm, sheet("site,site_name", (HERE, ","), (NEXT, ","), (beside, ","), (far, "ruin,New Tor")))
    assert keys()[far] == "tor"
    assert enter(visitor(gm, far))["id"] == ruin
    changes = update(gm, edited(gm, lambda hex, _: hex == far, site_kind="", site_name=""))
    assert "Places that are kept, but that no site leads to: New Tor (ruin)." in changes


@sqlite_only
def test_an_area_keeps_its_id_when_it_is_renamed_or_grown(server):
    gm = server.reset(generate(3, Size(48, 40))).gm
    before = held(server)
    area, other = before.areas[:2]
    update(gm, edited(gm, lambda _, row: row["area"] == area.name, area="Renamed", area_change_rate="2"))
    after = held(server)
    assert (after.areas[0], after.hexes) == (
        structs.replace(area, name="Renamed", change_rate=200),
        before.hexes,
    )
    a, b = [hex for hex, it in before.hexes.items() if it.area_id == other.id and it.passable][:2]
    assert "Areas added: Fresh." in update(gm, sheet("area", (a, "renamed"), (b, "Fresh")))
    after = held(server)
    names = {it.id: it.name for it in after.areas}
    assert (after.hexes[a].area_id, names[after.hexes[b].area_id]) == (area.id, "Fresh")
    assert (after.atlas, after.atlas_areas) == (before.atlas, {a: other.id, b: other.id})


@sqlite_only
def test_a_party_underway_meets_the_new_land_only_from_then_on(gm):
    player, goal = gm.character(HERE), Hex(HERE.q + 6, HERE.r)
    path = [Hex(q, HERE.r) for q in range(HERE.q + 1, goal.q + 1)]
    player.set_out("ROUTE_SURVEY", path=[at(*hex) for hex in path])
    gm.wait(minutes=gm.server.game.rules.travel.guess_minutes * 3)
    update(gm, sheet("terrain", (HERE, "forest"), (goal, "forest")))
    gm.wait(days=10)
    assert [player.tile(*hex, "terrain") for hex in (HERE, goal)] == ["PLAINS", "FOREST"]


@sqlite_only
def test_a_tiled_map_and_text_mappers_text_update_what_they_give(gm):
    files = {"file": (MAPS / "island.tmx").read_bytes(), "legend": (MAPS / "legend.toml").read_bytes()}
    send(gm, files=files)
    first, camp = held(gm.server), Hex(6, 1)
    gm.paint(camp, terrain="HILLS", treasureFlags=["hoard"])
    assert send(gm, "update=true", files=files).json()["changes"][0] == "1 hex: terrain on 1."
    assert held(gm.server).hexes == first.hexes | {
        camp: structs.replace(first.hexes[camp], treasure_flags=("hoard",))
    }
    assert update(gm, '0504 forest "Elm"')[0] == "1 hex: terrain on 1, site_kind on 1, site_name on 1."


@sqlite_only
def test_what_would_not_line_up_is_refused(gm):
    for x in 45, -1, 5000:
        assert "row 3: This is outside the world" in refusal(gm, f"x,y,terrain\n0,0,lake\n{x},0,lake")
    assert "may not line up" in refusal(gm, "x,y,terrain\n4,4,lake", "&shift=true")
    assert "may not line up" in refusal(gm, "x,y,terrain\n4,4,lake", "&layout=odd-r")
    assert "This is for a site, and none is here" in refusal(gm, sheet("site_name", (HERE, "Tor")))
    assert "The header has: q, r, notes" in refusal(gm, sheet("notes", (HERE, "Wet")))
    for query in "update=true&replace=true", "update=true&layout=flat", "updat=true":
        assert send(gm, query, content=sheet("terrain", (HERE, "lake"))).status_code == 400


def test_replacing_lists_all_that_will_go_to_the_game_master_alone(gm, ruin):
    gm.do("createOverlay", name="Border", shape="REGION", hexes=[at(*HERE)])
    gm.do("placeMarker", hex=at(*HERE), kind="town", text="One day")
    gm.do("editAtlas", landmarks=[{"hex": at(*HERE), "name": "Tor", "kind": "ruin"}])
    player, text = gm.character(), sheet("terrain", (HERE, "lake"))
    contents = ["1,350 hexes and their sites", "1 character", "2 places", "4 pictures", "1 token", "1 marker"]
    contents += ["1 overlay", "1 landmark"]
    assert call(gm, "GET", "/world/contents").json() == {"contents": contents}
    assert send(gm, "preview=true", content=text).json()["replaces"] == contents
    detail = send(gm, "", content=text).json()["detail"]
    assert ", ".join(contents) in detail and "/world/export.json" in detail and "--" not in detail
    assert call(player, "GET", "/world/contents").status_code == 403
    for query in "update=true", "update=true&preview=true":
        assert send(player, query, content=text).status_code == 403


def planned(land, text, legend=None):
    """The first row of a world of one row, after an update."""
    found = read_update(Upload("map", text.encode()), legend and Upload("key", legend.encode()), rules=RULES)
    hexes = {Hex.at(column, 0): it for column, it in enumerate(land)}
    return [*plan_update(found, Size(len(land), 1), hexes, {}, RULES).land.values()]


def test_a_tiled_map_sets_on_each_hex_just_what_lies_on_it():
    text = """<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="5" height="1"
        tilewidth="32" tileheight="32" hexsidelength="16"><tileset firstgid="1"/>
        <layer><data encoding="csv">0,1,2,3,4</data></layer>
        <objectgroup><object type="ruin" x="16" y="16"/></objectgroup></map>"""
    legend = """[tiles]
        1 = { terrain = "hills", movement_class = "wilderness", water_coverage = 0.5 }
        2 = { terrain = "hills", site = { kind = "den", name = "Pit" } }
        3 = { terrain = "hills", drift_tier = "fast", site = { kind = "den", concealed = true } }
        4 = "mountain"
    """
    hills = TrueHex(TerrainFamily.HILLS)
    tor, pit = TrueSite("tor", "ruin", "Tor", True), TrueSite("pit", "den", "Pit", True)
    land = [
        structs.replace(hills, site=tor),
        structs.replace(hills, movement_class=MovementClass.ROAD),
        structs.replace(hills, site=pit),
        hills,
        TrueHex(TerrainFamily.MOUNTAIN, terrain_kind="lava"),
    ]
    after = planned(land, text, legend)
    assert after[:3] == [land[0], structs.replace(hills, water_coverage=0.5), land[2]]
    assert after[4] == TrueHex(TerrainFamily.MOUNTAIN)
    # An export names lava's family in this column, so a sheet needs a terrain_kind to clear it.
    assert planned(land, "x,y,terrain\n4,0,mountain") == land


PLAINS = TrueHex(TerrainFamily.PLAINS)
DEN = structs.replace(PLAINS, site=TrueSite("pit", "den", "The Pit", concealed=True))


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("x,y,site,site_name\n1,0,den,The Pit", [DEN, DEN, PLAINS]),
        ("x,y,site_key\n1,0,pit", [DEN, DEN, PLAINS]),
        ("x,y,site,site_name\n0,0,,\n2,0,den,The Pit", [PLAINS, PLAINS, DEN]),
    ],
)
def test_a_concealed_site_stays_so_where_it_grows_or_moves(text, after):
    assert planned([DEN, PLAINS, PLAINS], text) == after


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,site\n0,0,town", 'row 2, site_kind: One site has two kinds: "town" here, and "den"'),
        ("x,y,site_name\n1,0,", 'row 2, site_name: One site has two names: "" here, and "The Pit"'),
    ],
)
def test_a_site_is_changed_on_all_its_hexes_or_on_none(text, message):
    with pytest.raises(WorldError, match=message):
        planned([DEN, DEN], text)


def test_a_site_that_had_two_names_already_can_still_be_edited():
    other = structs.replace(PLAINS, site=structs.replace(DEN.site, name="The Back Door"))
    after = planned([DEN, other], "x,y,sealed\n0,0,yes\n1,0,yes")
    assert [it.site.sealed for it in after] == [True, True]


def test_text_mappers_label_names_a_site_and_leaves_its_kind():
    after = planned([PLAINS, DEN, PLAINS], '0000 "The Hole"\n0100 "Elm"')
    assert [(it.site.kind, it.site.name) for it in after[1:]] == [("den", "The Hole"), ("landmark", "Elm")]


@sqlite_only
def test_an_area_is_neither_split_by_a_stale_key_nor_added_with_no_hexes(gm):
    update(gm, sheet("area", (HERE, "Weald"), (NEXT, "Weald")))
    key = area_key(held(gm.server).areas[-1])
    text = sheet("area,area_key", (HERE, f"Downs,{key}"), (NEXT, f"Weald,{key}"))
    assert 'row 2, area_key: This is also the key of "Weald"' in refusal(gm, text)
    sea = [(hex, "ocean,") for hex in neighbours(HERE)]
    assert "Areas added" not in str(update(gm, sheet("terrain,area", (HERE, "ocean,Deep"), *sea)))
