"""A tileset's own words, and a legend's ranges, overlays and ignored tiles."""

import tomllib

import pytest

from fogline.rules.world.land import MovementClass
from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import first_row, json_strip, layer, legend, refusal, strip

BARE = '<tileset firstgid="1" name="land"/>'
COLOURS = '<wangcolor name="Woods"/><wangcolor name="sand"/>'


def tileset(inside):
    return f'<tileset firstgid="1" name="land">{inside}</tileset>'


def having(name, value, id=0, more=""):
    return f'<tile id="{id}" {more}><properties><property name="{name}" value="{value}"/></properties></tile>'


def wang(wangid):
    return f'<wangsets><wangset>{COLOURS}<wangtile tileid="0" wangid="{wangid}"/></wangset></wangsets>'


@pytest.mark.parametrize(
    "inside",
    [
        having("terrainType", "FOREST", more='type="Walkable"'),
        having("type", "Forest"),
        '<tile id="0" type="woodland"/>',
        '<tile id="0" type="Walkable"><image source="art/hexForest_02.png"/></tile>',
        wang("0,1,0,1,0,1,0,2"),
        '<terraintypes><terrain name="sand"/><terrain name="forest"/></terraintypes><tile id="0" terrain="1,1,,1"/>',
    ],
)
def test_a_tilesets_own_word_gives_the_terrain(tmp_path, inside):
    imported = import_world(strip(tmp_path, layer("1,1,1"), tileset=tileset(inside)))
    assert (first_row(imported), imported.passed_over) == (["forest"] * 3, ())


def test_wang_colours_are_read_from_json_too(tmp_path):
    tiles = [{"tileid": id, "wangid": [0, id + 1] * 4} for id in (0, 1)]
    path = json_strip(
        tmp_path, {"wangsets": [{"colors": [{"name": "bog"}, {"name": "lake"}], "wangtiles": tiles}]}
    )
    assert first_row(import_world(path)) == ["marsh", "lake", "ocean"]


@pytest.mark.parametrize(
    ("inside", "word"),
    [
        (wang("0,1,0,1,0,2,0,2"), "woods and sand"),
        ('<tile id="0"><image source="forest_road.png"/></tile>', "forest road"),
        (having("terrainType", "dune").replace("</tile>", '<image source="grass.png"/></tile>'), "dune"),
    ],
)
def test_a_doubtful_word_is_asked_about_and_not_guessed(tmp_path, inside, word):
    message = refusal(strip(tmp_path, layer("1,1,1"), tileset=tileset(inside)))
    assert tomllib.loads(message[message.index("[words]") :])["words"] == {word: ""}


def test_one_line_of_the_printed_legend_serves_every_tile_with_its_word(tmp_path):
    tiles = "".join(having("terrainType", "Dune", id) for id in range(3))
    message = refusal(path := strip(tmp_path, layer("1,2,3"), tileset=tileset(tiles)))
    printed = message[message.index("[words]") :]
    assert tomllib.loads(printed) == {"words": {"dune": ""}, "tiles": {"1": "", "2": "", "3": ""}}
    assert '2 = ""  # 1 cell, tile 1 of land, terrainType "Dune"' in printed
    (key := tmp_path / "key.toml").write_text(printed.replace('dune = ""', 'dune = "hills"'))
    assert first_row(import_world(path, key)) == ["hills"] * 3


def test_a_range_gives_many_tiles_and_a_shorter_line_makes_an_exception(tmp_path):
    key = legend(tmp_path, '7 = "lake"', '1-20 = "forest"')
    assert first_row(import_world(strip(tmp_path, layer("1,7,20"), tileset=BARE), key)) == [
        "forest",
        "lake",
        "forest",
    ]


def test_an_upper_tile_lies_over_the_ground_or_is_ignored(tmp_path):
    path, ground = (
        strip(tmp_path, layer("1,2,2"), layer("3,3,0"), tileset=BARE),
        ['1 = "forest"', '2 = "hills"'],
    )
    assert '3 = "ignore"' in refusal(path, legend(tmp_path, *ground, '3 = ""'))
    for line, roads in ('3 = { movement_class = "road" }', 2), ('3 = "road"', 2), ('3 = "Ignore"', 0):
        imported = import_world(path, legend(tmp_path, *ground, line))
        assert first_row(imported) == ["forest", "hills", "hills"]
        assert sum(it.movement_class is MovementClass.ROAD for it in imported.draft.hexes.values()) == roads


def test_empty_cells_and_the_ground_under_a_lone_road_take_the_terrain_for_blanks(tmp_path):
    path, lines = strip(tmp_path, layer("1,3,0"), tileset=BARE), ['1 = "forest"', '3 = "road"']
    assert '3 = ""  # 1 cell with no ground beneath' in refusal(path, legend(tmp_path, *lines))
    imported = import_world(path, legend(tmp_path, *lines, "[words]", 'blank = "plains"'))
    assert first_row(imported) == ["forest", "plains", "plains"]


def test_an_enum_that_was_saved_as_a_number_is_reported_and_becomes_no_tag(tmp_path):
    enum = {"name": "hazard_tags", "type": "int", "propertytype": "Hazard", "value": 5}
    written = " ".join(f'{name}="{value}"' for name, value in enum.items())
    tiles = f'<tile id="0" type="lake"><properties><property {written}/></properties></tile>'
    as_json = [{"id": id, "type": "lake", "properties": [enum]} for id in (0, 1)]
    for path in (
        strip(tmp_path, layer("1,1,1"), tileset=tileset(tiles)),
        json_strip(tmp_path, {"tiles": as_json}),
    ):
        imported = import_world(path)
        assert {it.hazard_tags for it in imported.draft.hexes.values()} == {()}
        assert [(it[:22], it[-12:]) for it in imported.passed_over] == [
            ("Enums saved as numbers", "hazard_tags.")
        ]


def test_a_tile_with_properties_lies_over_the_ground_though_its_class_is_a_synonym(tmp_path):
    tiles = '<tile id="0" type="hills"/>' + having("site_kind", "farm", id=1, more='type="farm"')
    imported = import_world(strip(tmp_path, layer("1,1,0"), layer("0,2,2", "Works"), tileset=tileset(tiles)))
    assert first_row(imported) == ["hills", "hills", "plains"]
    assert [it.site and it.site.kind for it in imported.draft.hexes.values()] == [None, "farm", "farm"]
