import json
import math

import pytest

from fogline.rules.hexes import Hex
from fogline.rules.world.land import DriftTier, MovementClass, TerrainFamily
from fogline.worlds.formats import import_world
from fogline.worlds.tiled import builder
from tests.worlds.tiled_maps import STAGGERS, Sketch, json_strip, layer, legend, refusal, strip

PLAINS = '<tile id="0" type="plains"/>'


def properties(**values):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{listed}</properties>"


def tileset(*tiles, more=""):
    return f'<tileset firstgid="1" {more}>{"".join(tiles)}</tileset>'


def field(folder, *objects, tiles="", group="", sketch=None):
    """Six by six plains of 32 pixels. The middle of cell (x, y) is 24x + 16, 32y + 16, or 16 lower if x is odd."""
    sketch = sketch or Sketch({(x, y): 1 for x in range(6) for y in range(6)}, size=(6, 6))
    path = sketch.write(folder)
    extra = f'{tiles or tileset(PLAINS)}<objectgroup name="Things" {group}>{"".join(objects)}</objectgroup>'
    path.write_text(path.read_text().replace("</map>", f"{extra}</map>"))
    return path


def cells(path, has=lambda land: land.site):
    return {(hex.column, hex.row) for hex, land in import_world(path).draft.hexes.items() if has(land)}


def row(imported):
    return [imported.draft.hexes[Hex.at(column, 0)] for column in range(3)]


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_a_point_lands_on_the_tile_that_it_is_drawn_over(tmp_path, axis, index):
    tiles = tileset(PLAINS, '<tile id="1" type="forest"/>')
    for x, y in [(-3, -2), (2, -1)]:
        drawn = {(a, b): 1 for a in range(-4, 4) for b in range(-4, 4)} | {(x, y): 2}
        shifted = 16 * (((x if axis == "x" else y) + (index == "even")) % 2)
        left, top = (24 * x, 32 * y + shifted) if axis == "x" else (32 * x + shifted, 24 * y)
        around = [(left + 16 + 13 * math.cos(turn), top + 16 + 13 * math.sin(turn)) for turn in range(7)]
        points = (f'<object type="den" x="{a}" y="{b}"><point/></object>' for a, b in around)
        path = field(tmp_path, *points, tiles=tiles, sketch=Sketch(drawn, axis, index))
        assert cells(path) == cells(path, lambda land: land.terrain is TerrainFamily.FOREST)


SHAPES = {
    "rectangle": ('x="30" y="40" width="40" height="50"/>', {(1, 1), (2, 1), (2, 2)}),
    "tiny rectangle": ('x="66" y="50" width="3" height="3"/>', {(2, 1)}),
    "turned rectangle": ('x="70" y="10" width="80" height="12" rotation="90"/>', {(2, 0), (2, 1), (2, 2)}),
    "ellipse": (
        'x="34" y="40" width="60" height="80"><ellipse/></object>',
        {(2, 1), (2, 2), (2, 3), (1, 1), (1, 2), (3, 1), (3, 2)},
    ),
    "polygon": ('x="0" y="0"><polygon points="0,0 75,0 0,75"/></object>', {(0, 0), (0, 1), (1, 0)}),
    "polyline": (
        'x="16" y="16"><polyline points="0,0 0,64 48,32"/></object>',
        {(0, 0), (0, 1), (0, 2), (1, 1), (2, 1)},
    ),
    "flipped tile": (f'gid="{2**31 + 2}" x="48" y="64" width="32" height="32"/>', {(2, 1)}),
}


@pytest.mark.parametrize(("shape", "under"), SHAPES.values(), ids=SHAPES)
def test_an_object_is_one_site_on_the_hexes_beneath_it(tmp_path, shape, under):
    path = field(tmp_path, f'<object name="Keep" class="Ruin" {shape}')
    assert cells(path) == under
    (site,) = {land.site for land in import_world(path).draft.hexes.values()} - {None}
    assert (site.kind, site.name) == ("ruin", "Keep")


def test_an_object_takes_from_its_layer_and_its_tile_what_it_does_not_say_itself(tmp_path):
    camp = f'<tile id="1" type="camp">{properties(creatures="bandits", concealed="true")}</tile>'
    path = field(
        tmp_path,
        properties(hazard_tags="traps", creatures="rats"),
        f'<object gid="2" x="0" y="0" width="64" height="64">{properties(concealed="false")}</object>',
        tiles=tileset(PLAINS, camp, more='objectalignment="center"'),
        group='offsetx="64" offsety="48"',
    )
    land = import_world(path).draft.hexes[Hex.at(2, 1)]
    assert (land.site.kind, land.site.concealed, land.hazard_tags) == ("camp", False, ("traps",))
    assert [each.kind for each in land.creatures] == ["bandits"]


def test_objects_also_give_terrain_roads_areas_and_contents(tmp_path):
    everywhere, corner = 'x="-9000" y="-9000" width="99999" height="99999"', 'x="16" y="16"'
    imported = import_world(
        field(
            tmp_path,
            f'<object name="Fens" type="area" {everywhere}>{properties(region="East", hazard_tags="fog")}</object>',
            f'<object name="The Sump" type="marsh" {corner}/><object type="road" {corner}/>',
            f"<object {corner}>{properties(hazard_tags='leeches', mood='grim')}</object>",
            f'<object name="Lost" type="den" x="900" y="0"/><object name="Draft" type="den" visible="0" {corner}/>',
        )
    )
    land, (area,) = imported.draft.hexes[Hex(0, 0)], imported.draft.areas
    assert (land.terrain, land.water_coverage, land.site) == (TerrainFamily.MARSH, 0.4, None)
    assert (land.movement_class, land.hazard_tags) == (MovementClass.ROAD, ("fog", "leeches"))
    assert (area.name, area.region) == ("Fens", "East")
    assert {each.area_id for each in imported.draft.hexes.values()} == {area.id}
    assert imported.passed_over == (
        '1 object of layer "Things" beyond the world\'s edge: "Lost".',
        '1 object of layer "Things" hidden in Tiled: "Draft".',
        "Properties that name no field: mood.",
    )


def test_a_json_map_has_typed_properties_and_objects(tmp_path):
    site = {"name": "site", "type": "class", "value": {"kind": "spring", "concealed": True}}
    tiles = [{"id": 0, "type": "marsh", "properties": [site, {"name": "waterCoverage", "value": 0.75}]}]
    path = json_strip(
        tmp_path,
        {"tiles": [*tiles, {"id": 1, "type": "hills"}]},
        tilewidth=32,
        tileheight=32,
        hexsidelength=16,
    )
    map = json.loads(path.read_text())
    map["layers"].append(
        {"type": "objectgroup", "objects": [{"type": "town", "x": 40, "y": 30, "point": True}]}
    )
    path.write_text(json.dumps(map))
    marsh, hills, _ = row(import_world(path))
    assert (marsh.site.kind, marsh.site.concealed, marsh.water_coverage) == ("spring", True, 0.75)
    assert (hills.site.kind, hills.drift_tier) == ("town", DriftTier.SLOW)


def test_a_tiles_properties_count_unless_the_legend_gives_more_than_a_terrain(tmp_path):
    tiles = (f'<tile id="{id}">{properties(resources="iron (rich)")}</tile>' for id in (0, 1))
    path = strip(tmp_path, layer("1,2,0"), tileset=tileset(*tiles))
    key = legend(tmp_path, '1 = "hills"', '2 = { terrain = "hills", hazard_tags = ["ice"] }')
    assert [len(land.resources) for land in row(import_world(path, key))] == [1, 0, 0]


def test_a_tile_with_properties_and_no_terrain_adds_to_the_ground_beneath(tmp_path):
    tiles = tileset(
        PLAINS, '<tile id="1" type="hills"/>', f'<tile id="2">{properties(site_kind="ruin")}</tile>'
    )
    plains, hills, _ = row(import_world(strip(tmp_path, layer("1,2,1"), layer("3,3,0"), tileset=tiles)))
    assert (plains.terrain, hills.terrain) == (TerrainFamily.PLAINS, TerrainFamily.HILLS)
    assert plains.site == hills.site
    assert plains.site.kind == "ruin"
    assert "No terrain is known" in refusal(strip(tmp_path, layer("1,2,3"), tileset=tiles))


def test_a_tile_of_the_class_road_adds_a_road(tmp_path):
    tiles = tileset(PLAINS, '<tile id="1" type="Road"/>')
    plain, road, _ = row(import_world(strip(tmp_path, layer("1,1,1"), layer("0,2,0"), tileset=tiles)))
    assert (road.terrain, road.movement_class) == (plain.terrain, MovementClass.ROAD)


def test_a_list_property_is_a_list(tmp_path):
    items = '<item value="ice"/><item type="string" value="fog"/>'
    listed = f'<properties><property name="hazard_tags" type="list">{items}</property></properties>'
    xml = strip(tmp_path, layer("1,1,0"), tileset=tileset(f'<tile id="0" type="hills">{listed}</tile>'))
    value = [{"type": "string", "value": each} for each in ("ice", "fog")]
    tiles = [
        {"id": id, "type": "hills", "properties": [{"name": "hazard_tags", "value": value}]} for id in (0, 1)
    ]
    for path in (xml, json_strip(tmp_path, {"tiles": tiles})):
        assert row(import_world(path))[0].hazard_tags == ("ice", "fog")


def test_properties_of_a_group_or_a_tile_layer_are_reported_as_unread(tmp_path):
    secret = properties(concealed="true", mood="grim")
    land = layer("1,1,1").replace("<data", f"{secret}<data")
    assert import_world(strip(tmp_path, f'<group name="Secret">{secret}{land}</group>')).passed_over == tuple(
        f"The site_concealed of {owner}. Only tiles, objects and object layers give fields."
        for owner in ('group "Secret"', 'layer "Secret/Land"')
    )


def test_the_report_shows_which_classes_became_sites(tmp_path):
    objects = (
        f'<object type="{kind}" x="16" y="{y}"/>' for kind, y in [("swamp", 16), ("den", 48), ("den", 80)]
    )
    assert "Kinds of site: 2 den, 1 swamp." in import_world(field(tmp_path, *objects)).read


def test_a_bad_property_is_refused_with_its_owner(tmp_path):
    bad = properties(water_coverage="lots")
    assert 'Object "Pond" of layer "Things", at water_coverage: "lots"' in refusal(
        field(tmp_path, f'<object name="Pond" x="9" y="9">{bad}</object>')
    )
    assert 'Tile 1 (tile 0 of its tileset, class "lake"), at water_coverage' in refusal(
        field(tmp_path, tiles=tileset(f'<tile id="0" type="lake">{bad}</tile>'))
    )
    assert "objects[0].x" in refusal(field(tmp_path, '<object type="den" x="nan"/>'))


def test_objects_that_span_too_much_are_refused_before_the_work_is_done(tmp_path, monkeypatch):
    endless = '<object type="road"><polyline points="0,0 2000000000,0"/></object>'
    assert "span over 4,000,000 hexes" in refusal(field(tmp_path, endless))
    monkeypatch.setattr(builder, "MAX_LAID", 100)
    assert "span over 100" in refusal(field(tmp_path, '<object type="den" width="999" height="999"/>' * 3))


@pytest.mark.parametrize(("version", "cell"), [("1.10.1", (50, 3)), ("", (50, 3)), ("1.9.2", (51, 2))])
def test_odd_sizes_place_an_object_where_its_version_of_tiled_drew_it(tmp_path, version, cell):
    sizes = (
        f'width="60" height="5" tilewidth="65" tileheight="56" hexsidelength="33" tiledversion="{version}"'
    )
    point = f'<object type="ruin" x="{50 * 49 + 32}" y="{3 * 56 + 20}"><point/></object>'
    path = strip(tmp_path, layer(",".join("1" * 300)), f"<objectgroup>{point}</objectgroup>")
    path.write_text(path.read_text().replace('width="3" height="1"', sizes))
    assert cells(path) == {cell}


def test_a_capsule_has_round_ends_and_a_clear_object_is_hidden(tmp_path):
    def covered(inside="", more=""):
        box = 'x="10" y="10" width="108" height="170"'
        return cells(field(tmp_path, f'<object type="ruin" {box} {more}>{inside}</object>'))

    assert covered("<ellipse/>") < covered("<capsule/>") < covered()
    assert (0, 0) in covered() - covered("<capsule/>")
    assert covered(more='opacity="0"') == set() != covered(more='opacity="0.5"')
