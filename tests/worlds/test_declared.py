"""A game's own terrains and tile fields, in every kind of file and picture."""

import csv
import io
import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from fogline.rules import ruleset
from fogline.rules.hexes import Hex, Size
from fogline.rules.map.records import SURVEYED
from fogline.rules.ruleset import Rules, rules_with
from fogline.rules.world.land import TerrainFamily, TrueHex, can_be_surveyed
from fogline.rules.world.tile_fields import TileField, with_values
from fogline.worlds.draft import WorldDraft, WorldError
from fogline.worlds.files import Upload
from fogline.worlds.formats import WRITERS, import_world
from fogline.worlds.generator import generate
from fogline.worlds.pictures.options import Sun
from fogline.worlds.pictures.studio import Studio
from tests.worlds.tiled_maps import json_strip, layer, legend, strip

DECLARED = tomllib.loads("""
[terrains]
lava = { family = "mountain", passable = false, color = "#c8401e" }
"salt flats" = { family = "lake", passable = true }
[tile_fields]
magic_level = { type = "int", known_from = "explored" }
tree_percent = { type = "float", known_from = "surveyed" }
cursed = { type = "boolean", known_from = "traversed" }
site_lore = { type = "text", known_from = "explored", version = 2 }
soil = { type = "choice", choices = ["none", "red clay"], known_from = "surveyed" }
resources = { type = "text", list = true, known_from = "explored" }
water = { type = "float", list = true, known_from = "explored" }
""")
RULES = rules_with(DECLARED)
HERE = Hex(0, 0)


def read(data, rules=RULES, legend=None):
    source = data if isinstance(data, Path) else Upload("w", data.encode() if isinstance(data, str) else data)
    return import_world(source, legend, rules=rules)


def sheet(title, cell, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["q", "r", "terrain", title], [0, 0, "plains", cell]])
    return text.getvalue()


def changed(**fields):
    old = DECLARED["tile_fields"]
    return rules_with(DECLARED | {"tile_fields": old | {name: old[name] | it for name, it in fields.items()}})


def test_a_cell_is_read_as_people_type_it():
    for title, cell, separator, key, value in [
        ("Magic Level", " 0 ", ",", "magic_level", 0),
        ("custom.magicLevel", "\u22121,200", ",", "magic_level", -1200),
        ("MAGIC_LEVEL (0-9)", "3.0", ",", "magic_level", 3),
        ("Tree percent", "1.234", ",", "tree_percent", 1.234),
        ("Tree percent", "1,234", ";", "tree_percent", 1.234),
        ("tree_percent", "1.234,5", ";", "tree_percent", 1234.5),
        ("tree_percent", "1\u202f234,5", "\t", "tree_percent", 1234.5),
        ("tree_percent", "-1.5E-03", ",", "tree_percent", -0.0015),
        ("Cursed?", "x", ",", "cursed", True),
        ("cursed", "FALSE", ",", "cursed", False),
        ("site lore", r"Old Gods, C:\ | none", ",", "site_lore@2", r"Old Gods, C:\ | none"),
        ("soil", "RED_CLAY", ",", "soil", "red clay"),
        ("soil", "None", ",", "soil", "none"),
        ("Custom.Resources", r"Fey; salt\, coarse | Fey", ",", "resources", ("Fey", "salt, coarse")),
        ("water", "1,5 | 1,5", ",", "water", (1.5, 1.5)),
        ("water", "1.5,2", ",", "water", (1.5, 2.0)),
    ]:
        assert repr(read(sheet(title, cell, separator)).draft.hexes[HERE].extra) == repr(((key, value),))
    ours = read(sheet("resources", "iron"))
    assert (ours.draft.hexes[HERE].resources[0].kind, ours.draft.hexes[HERE].extra) == ("iron", ())
    assert "The column resources is Fogline's. For the game's, write custom.resources." in ours.read
    assert read(sheet("custom.moons", "2")).passed_over == ('Columns that name no field: D "custom.moons".',)


def test_a_doubtful_cell_is_refused_with_its_place():
    for text, message in [
        (sheet("magic_level", "2.5"), 'column D (magic_level): "2.5" is not a whole number'),
        (sheet("magic_level", "3.000"), "could mean two things"),
        (sheet("magic_level", "3000000000"), "outside the range"),
        (sheet("tree_percent", "1,234"), "Write 1234 for the thousands, or 1,2340 for the fraction"),
        (sheet("tree_percent", "1.234", ";"), "could mean two things"),
        (sheet("tree_percent", "1e999"), "too large"),
        (sheet("water", "1,5"), "one number or several"),
        (sheet("soil", "peat"), "Use one of: none, red clay."),
        (sheet("magic_levl", "1"), "This looks like magic_level"),
        ("q,r,terrain,tree_percent,soil\n0,0,lava,1,5,", "The comma in 1,5 parts it"),
        ("q,r,terrain\n0,0,ash", "lake, river, lava, salt flats\nash = "),
        ("q,r,terrain,terrain_kind\n0,0,lava,glass", "lava is a kind already"),
    ]:
        with pytest.raises(WorldError, match=re.escape(message)):
            read(text)


def test_a_declared_terrain_decides_areas_and_where_to_start():
    names = ["Salt-Flat", "LAVA", "lava", "lava", "lava"]
    result = read("column,row,terrain,area\n" + "".join(f"{x},0,{it},Waste\n" for x, it in enumerate(names)))
    hexes = list(result.draft.hexes.values())
    assert (hexes[1].terrain, hexes[1].terrain_kind) == (TerrainFamily.MOUNTAIN, "lava")
    assert [it.area_id is not None for it in hexes] == [True, True, False, False, False]
    assert "Terrain: 4 lava, 1 salt flats." in result.read
    assert "A character could start on the hex q = 0, r = 0, which is salt flats." in result.read
    assert "1 hex of lake of the kind lava" in read("q,r,terrain,terrain_kind\n0,0,lake,Lava").read[-1]


TEXTS = st.text(st.sampled_from("aE\u0301\u212b =+-@'\"\\,;|:()[#0"), min_size=1, max_size=8).filter(
    str.strip
)
FLOATS = st.floats(-1e300, 1e300)


@settings(max_examples=40, deadline=None)
@given(
    st.tuples(
        st.integers(-(2**31), 2**31 - 1),
        FLOATS,
        st.booleans(),
        TEXTS,
        st.just("red clay"),
        st.lists(TEXTS, max_size=3),
        st.lists(FLOATS, max_size=3),
    )
)
@example((0, 0.0, False, "none", "none", ["none"], [0.0]))
@example((-5, 1.234, True, "=cmd|' /C calc'!A0", "none", ["[a", "-"], [-1.0, 123.456]))
def test_every_value_comes_back_exactly_from_both_exports(row):
    values = {field: field.checked(value) for field, value in zip(RULES.fields.custom, row, strict=True)}
    lava = with_values(TrueHex(TerrainFamily.MOUNTAIN, terrain_kind="lava"), values)
    hexes = {HERE: lava, Hex(1, 0): TrueHex(TerrainFamily.PLAINS, terrain_kind="salt_flats")}
    files = {form: write(WorldDraft("W", Size(2, 1), hexes), RULES) for form, write in WRITERS.items()}
    assert [repr(read(data).draft.hexes) for data in files.values()] == [repr(hexes)] * 2
    header, cells, _ = csv.reader(io.StringIO(files["csv"].decode()))
    assert header[-4:] == ["site_lore", "soil", "custom.resources", "custom.water"]
    assert not [cell for cell in cells if re.match(r"[=+@]|-(?![0-9.e+-]+$)", cell)]


def test_tiled_gives_fields_and_terrains_by_property_class_and_legend(tmp_path):
    typed = [("magicLevel", "int", 0), ("tree_percent", "float", 1.234), ("Cursed", "bool", False)]
    typed += [("custom", "class", {"resources": "Fey"}), ("moons", "int", 2)]
    properties = [{"name": name, "type": type, "value": value} for name, type, value in typed]
    result = read(
        json_strip(tmp_path, {"tiles": [{"id": 0, "type": "Lava", "properties": properties}]}),
        legend=legend(
            tmp_path,
            '2 = { terrain = "Salt Flats", Soil = "Red Clay", custom.resources = ["Fey"], water = [1, 0.5] }',
        ),
    )
    lava, flats, _ = result.draft.hexes.values()
    assert (lava.terrain_kind, flats.terrain_kind, flats.terrain) == (
        "lava",
        "salt flats",
        TerrainFamily.LAKE,
    )
    assert lava.extra == (
        ("cursed", False),
        ("magic_level", 0),
        ("resources", ("Fey",)),
        ("tree_percent", 1.234),
    )
    assert flats.extra == (("resources", ("Fey",)), ("soil", "red clay"), ("water", (1.0, 0.5)))
    assert result.passed_over == ("Properties that name no field: moons.",)

    objects = """<objectgroup name="Notes"><properties><property name="cursed" type="bool" value="true"/></properties>
    <object id="1" class="mountain" x="16" y="16"><point/></object>
    <object id="2" class="lava" x="40" y="32"><point/></object></objectgroup>"""
    path = strip(tmp_path, layer("1,2,1"), objects)
    path.write_text(
        path.read_text().replace("<map ", '<map tilewidth="32" tileheight="32" hexsidelength="16" ')
    )
    hexes = read(path, legend=legend(tmp_path, '1 = "lava"')).draft.hexes.values()
    cursed = (("cursed", True),)
    assert [(it.terrain_kind, it.extra) for it in hexes] == [(None, cursed), ("lava", cursed), ("lava", ())]
    with pytest.raises(WorldError, match=r"tiles\.1\.magic_level: Give a whole number"):
        read(path, legend=legend(tmp_path, '1 = { terrain = "lava", magic_level = 1.5 }'))


def test_a_world_file_carries_its_declarations_and_is_never_misread():
    page = (Path(__file__).parents[2] / "docs/game-masters/world-file.md").read_text(encoding="utf-8")
    text = re.findall(r"```json\n(.*?)```", page, re.S)[1]
    hidden = read(text, Rules())
    assert (
        hidden.read[-1] == "Kept but hidden, until the rules declare them: the values of magic_level, soil."
    )
    assert WRITERS["json"](hidden.draft).decode() == text
    rewritten = json.dumps(json.loads(text, parse_int=float)).replace("explored", "EXPLORED")
    assert read(rewritten).draft == hidden.draft
    assert (
        "magic_level (version 1)" in read(text, changed(magic_level={"type": "text", "version": 2})).read[-1]
    )
    assert read(text, changed(soil={"choices": ["red clay"]})).draft.fields["soil"].choices == ("red clay",)
    for change in [{"type": "float"}, {"list": True}, {"known_from": "surveyed"}]:
        with pytest.raises(WorldError, match=r"\[tile_fields.magic_level\] is .* add `version = 2`"):
            read(text, changed(magic_level=change))
    with pytest.raises(WorldError, match="lacks the choices red clay"):
        WRITERS["csv"](hidden.draft, changed(soil={"choices": ["none"]}))
    for old, new, message in [
        ('"magic_level":5', '"magic_level":"high"', "at hexes[0].fields.magic_level: Expected `int`"),
        ('"magic_level":5', '"moons":5', "No entry of tile_fields declares"),
        ('"magic_level":5', '"fogline:moons":5', "from a newer Fogline"),
        ('"name":"soil"', '"name":"magic_level"', "at tile_fields[1]: An earlier entry"),
        ('"type":"int"', '"type":"date"', "at tile_fields[0]: Invalid enum value 'date'"),
    ]:
        with pytest.raises(WorldError, match=re.escape(message)):
            read(text.replace(old, new))
    plain = replace(hidden.draft, hexes={HERE: TrueHex(TerrainFamily.MOUNTAIN, terrain_kind="lava")})
    assert re.findall(rb'"version": \d|fields', WRITERS["json"](plain, RULES)) == [b'"version": 1']


def test_one_more_field_of_our_own_has_its_place_in_every_file(monkeypatch, tmp_path):
    depth = TileField("snow_depth", int, SURVEYED, "In centimetres.", between=(0, 900))
    monkeypatch.setattr(ruleset, "OWN_FIELDS", (*ruleset.OWN_FIELDS, depth))
    rules, tile = Rules(), {"id": 0, "type": "plains", "properties": {"snowDepth": 40}}
    draft = read(sheet("Snow depth", "40"), rules).draft
    assert draft.hexes[HERE].extra == (("fogline:snow_depth", 40),)
    assert [read(write(draft, rules), rules).draft.hexes for write in WRITERS.values()] == [draft.hexes] * 2
    lines = legend(tmp_path, '2 = { terrain = "plains", snow_depth = 7 }')
    hexes = read(json_strip(tmp_path, {"tiles": [tile]}), rules, lines).draft.hexes
    assert list(map(depth.get, hexes.values())) == [40, 7, None]


def test_a_generated_world_and_its_preview_obey_declared_terrains():
    seed, size = 3, Size(40, 30)
    kinds = {it.terrain_kind for it in generate(seed, size).hexes.values()} - {None}
    walls = {kind: {"family": "hills", "passable": False, "color": "#ff00ff"} for kind in kinds}
    rules = rules_with({"terrains": walls})
    hexes, is_passable = generate(seed, size, rules=rules).hexes, rules.land.is_passable
    assert {it.terrain for it in hexes.values() if it.terrain_kind} == {TerrainFamily.HILLS}
    assert all(is_passable(it) for it in hexes.values() if it.site)
    reachable = {hex for hex in hexes if can_be_surveyed(hex, hexes, is_passable)}
    assert {hex for hex, it in hexes.items() if it.area_id} <= reachable
    assert any(it.terrain_kind and hex not in reachable for hex, it in hexes.items())
    picture = np.asarray(Image.open(io.BytesIO(Studio(rules).preview(seed, size, 48, Sun(intensity=0), 300))))
    share = sum(bool(it.terrain_kind) for it in hexes.values()) / len(hexes)
    assert (picture[..., 0].astype(int) - picture[..., 1] > 128).mean() == pytest.approx(share, rel=0.3)
