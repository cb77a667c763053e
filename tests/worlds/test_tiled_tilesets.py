import json
import tomllib

import pytest

from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import first_row, json_strip, layer, legend, refusal, strip

LAND = ["plains", "forest", "ocean"]
PLAINS = '<tile id="0" type="plains"/>'

XML_TILES = {
    "type": '<tile id="1" type="Forest"/>',
    "class, as in 1.9": '<tile id="1" class="FOREST"/>',
    "property": '<tile id="1"><properties><property name="Terrain" value="forest"/></properties></tile>',
    "text": '<tile id="1"><properties><property name="terrain">forest\n</property></properties></tile>',
    "both": '<tile id="1" type="hills">'
    '<properties><property name="terrain" value="forest"/></properties></tile>',
}
JSON_TILESETS = {
    "type and class": {"tiles": [{"id": 0, "type": "plains"}, {"id": 1, "class": "forest"}]},
    "a list of properties": {
        "tiles": [
            {"id": 0, "type": "plains"},
            {"id": 1, "properties": [{"name": "terrain", "value": "forest"}]},
        ]
    },
    "before 1.2": {
        "tiles": {"0": {"type": "plains"}, "1": {"terrain": [0, 0, 0, 0]}},
        "tileproperties": {"1": {"terrain": "forest"}},
    },
}


@pytest.mark.parametrize("tile", XML_TILES.values(), ids=XML_TILES)
def test_without_a_legend_an_xml_tile_names_its_own_terrain(tmp_path, tile):
    path = strip(tmp_path, layer("1,2,0"), tileset=f'<tileset firstgid="1">{PLAINS}{tile}</tileset>')
    assert first_row(import_world(path)) == LAND


@pytest.mark.parametrize("tileset", JSON_TILESETS.values(), ids=JSON_TILESETS)
def test_without_a_legend_a_json_tile_names_its_own_terrain(tmp_path, tileset):
    assert first_row(import_world(json_strip(tmp_path, tileset))) == LAND


@pytest.mark.parametrize("source", ["sets/land.tsx", "sets/land.tsj", "sets/land.json", "sets\\land.tsx"])
def test_either_kind_of_map_can_name_either_kind_of_tileset(tmp_path, source):
    sets = tmp_path / "sets"
    sets.mkdir()
    (sets / "land.tsx").write_text(f"<tileset>{PLAINS}{XML_TILES['type']}</tileset>")
    (sets / "land.tsj").write_text(json.dumps({"type": "tileset", **JSON_TILESETS["type and class"]}))
    (sets / "land.json").write_text(json.dumps(JSON_TILESETS["before 1.2"]))
    tmx = strip(tmp_path, layer("1,2,0"), tileset=f'<tileset firstgid="1" source="{source}"/>')
    assert first_row(import_world(tmx)) == LAND
    assert first_row(import_world(json_strip(tmp_path, {"source": source}))) == LAND


def test_each_tileset_counts_from_its_first_id(tmp_path):
    tilesets = f'<tileset firstgid="40">{XML_TILES["type"]}</tileset><tileset firstgid="1">{PLAINS}</tileset>'
    assert first_row(import_world(strip(tmp_path, layer("1,41,0"), tileset=tilesets))) == LAND


def test_a_missing_tileset_matters_only_when_its_classes_are_needed(tmp_path):
    path = strip(tmp_path, layer("1,2,0"), tileset='<tileset firstgid="1" source="gone.tsx"/>')
    assert first_row(import_world(path, legend(tmp_path, '1 = "plains"', '2 = "forest"'))) == LAND
    assert f"Cannot read {tmp_path / 'gone.tsx'}" in refusal(path, legend(tmp_path, '1 = "plains"'))


def test_the_legend_overrules_a_class_and_falls_back_on_it(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,2,0")), legend(tmp_path, '1 = "marsh"', '9 = "lake"'))
    assert first_row(imported) == ["marsh", "forest", "ocean"]
    assert "Tiles named by their class or terrain property: 2." in imported.read
    assert imported.passed_over == ("Legend lines for tiles that no cell shows: 9.",)


def test_a_tile_that_is_always_covered_needs_no_terrain(tmp_path):
    assert first_row(import_world(strip(tmp_path, layer("7,7,0"), layer("1,2,0")))) == LAND


def test_unknown_tiles_are_refused_with_a_legend_that_works_once_filled_in(tmp_path):
    tiles = '<tile id="0" type="Sw&#10;amp"/><tile id="1"><image source="art/pine.png"/></tile>'
    path = strip(
        tmp_path,
        layer("1,2,2"),
        tileset=f'<tileset firstgid="1"><image source="sheet.png"/>{tiles}</tileset>',
    )
    message = refusal(path)
    printed = message[message.index("\n[tiles]\n") :]
    assert tomllib.loads(printed) == {"tiles": {"1": "", "2": ""}}
    assert '1 = ""  # 1 cell, tile 0 of sheet.png, class "Sw amp"' in printed
    assert '2 = ""  # 2 cells, pine.png' in printed

    saved = tmp_path / "mine.toml"
    saved.write_text(printed.replace('1 = ""', '1 = "marsh"'))
    again = refusal(path, saved)
    assert str(saved) in again
    assert tomllib.loads(again[again.index("\n[tiles]\n") :]) == {"tiles": {"2": ""}}

    saved.write_text(printed.replace('""', '"marsh"'))
    assert first_row(import_world(path, saved)) == ["marsh"] * 3


def test_a_misspelt_terrain_property_is_not_covered_up_by_the_class(tmp_path):
    tileset = f'<tileset firstgid="1">{XML_TILES["both"].replace("forest", "forrest")}</tileset>'
    assert 'terrain property "forrest"' in refusal(strip(tmp_path, layer("2,2,2"), tileset=tileset))
