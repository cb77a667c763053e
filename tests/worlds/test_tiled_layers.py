from fogline.rules.hexes import Hex
from fogline.rules.world.atlas import Atlas
from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import Sketch, first_row, json_strip, layer, legend, strip


def test_the_top_filled_layer_wins_and_empty_cells_are_ocean(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,1,0", "Low"), layer("0,2,0", "High")))
    assert first_row(imported) == ["plains", "forest", "ocean"]
    assert 'Layer "Low": 2 filled cells.' in imported.read
    assert 'Layer "High": 1 filled cell.' in imported.read
    assert "Terrain: 1 plains, 1 forest, 1 ocean." in imported.read
    assert imported.passed_over == ()


def test_the_world_takes_the_name_of_the_file_and_has_no_areas_or_atlas(tmp_path):
    stages = []
    draft = import_world(strip(tmp_path, layer("1,1,0")), progress=stages.append).draft
    assert (draft.name, draft.areas, draft.atlas) == ("strip", (), Atlas())
    assert stages


def test_groups_keep_their_place_in_the_stack(tmp_path):
    group = f'<group name="A"><group name="B">{layer("0,2,2", "Woods")}</group></group>'
    imported = import_world(strip(tmp_path, layer("1,1,1"), group, layer("0,0,1")))
    assert first_row(imported) == ["plains", "forest", "plains"]
    assert 'Layer "A/B/Woods": 2 filled cells.' in imported.read


def test_json_groups_are_read_and_hidden_alike(tmp_path):
    layers = [
        {"type": "group", "name": "A", "layers": [{"type": "tilelayer", "data": [2, 0, 1]}]},
        {
            "type": "group",
            "name": "B",
            "visible": False,
            "layers": [{"type": "tilelayer", "data": [1, 1, 1]}],
        },
    ]
    path = json_strip(tmp_path, {}, layers=layers)
    assert first_row(import_world(path, legend(tmp_path, '1 = "hills"', '2 = "lake"'))) == [
        "lake",
        "ocean",
        "hills",
    ]


def test_what_is_hidden_in_tiled_is_passed_over_and_reported(tmp_path):
    hidden = layer("2,2,2", "Draft", 'visible="0"') + layer("2,2,2", "Clear", 'opacity="0"')
    group = f'<group name="Old" visible="0">{layer("2,2,2")}</group>'
    imported = import_world(strip(tmp_path, layer("1,1,0"), hidden, group))
    assert first_row(imported) == ["plains", "plains", "ocean"]
    assert [line.split(".")[0] for line in imported.passed_over] == [
        'Hidden layer "Draft"',
        'Hidden layer "Clear"',
        'Hidden group "Old"',
    ]


def test_bare_objects_and_image_layers_are_passed_over_and_reported(tmp_path):
    others = '<objectgroup name="Camps"><object id="4"/><object name="A"/></objectgroup><imagelayer name="Sky" x="1.5"/>'
    imported = import_world(strip(tmp_path, layer("1,1,0"), others))
    assert imported.passed_over == (
        'Image layer "Sky".',
        '2 objects of layer "Camps" with no class and no property of a hex: id 4, "A".',
    )


def test_an_offset_in_pixels_moves_no_tile_and_is_reported(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,0,0", more='offsetx="48" offsety="-2.5"')))
    assert first_row(imported) == ["plains", "ocean", "ocean"]
    assert "(48, -2.5) pixels" in imported.passed_over[0]


def test_an_old_layer_with_its_own_place_is_clipped_to_the_map(tmp_path):
    east, west = layer("1,2,2", more='x="2"'), layer("1,2", "West", 'x="-1" width="2"')
    imported = import_world(strip(tmp_path, east, west, layer("1,1,1", "Lost", 'y="5"')))
    assert first_row(imported) == ["forest", "ocean", "plains"]
    assert imported.passed_over[0] == '2 cells of layer "Land" beyond the map\'s edge.'


def test_an_empty_layer_of_an_infinite_map_is_no_flaw(tmp_path):
    path = Sketch({(-3, -3): 1}).write(tmp_path)
    path.write_text(path.read_text().replace("</map>", layer("\n", "Blank") + "</map>"))
    assert 'Layer "Blank": 0 filled cells.' in import_world(path, legend(tmp_path, '1 = "hills"')).read


def test_flag_bits_on_no_tile_leave_a_cell_empty(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,1,1"), layer(f"{2**31},{0xF0000002},0")))
    assert first_row(imported) == ["plains", "forest", "plains"]


def test_a_map_of_water_says_that_no_one_can_start_there(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,1,1")), legend(tmp_path, '1 = "lake"'))
    assert imported.read[-1] == "There is no land for a character to start on."


def test_touching_cells_of_one_site_tile_are_one_site(tmp_path):
    sketch = Sketch({(0, 0): 1, (1, 0): 1, (2, 1): 1, (3, 0): 2, (5, 0): 1}, size=(6, 2))
    ruin = '{ terrain = "hills", site = { kind = "ruin" } }'
    imported = import_world(sketch.write(tmp_path), legend(tmp_path, f"1 = {ruin}", f"2 = {ruin}"))
    first, second, third, other_tile, apart = (imported.draft.hexes[Hex.at(*at)].site for at in sketch.cells)
    assert first == second == third
    assert len({first.key, other_tile.key, apart.key}) == 3
    assert "3 sites." in imported.read


def test_a_name_cannot_break_the_lines_of_the_report(tmp_path):
    imported = import_world(strip(tmp_path, layer("1,1,1", "Two&#10;lines" + "!" * 500)))
    assert all(line.isprintable() and len(line) < 200 for line in imported.read)
