"""Sheets and Text Mapper's text, with their own numbers and words."""

import gzip
import io
import re
import tomllib
import zipfile
from itertools import combinations, product
from pathlib import Path

import pytest

from fogline.rules.hexes import Hex, Size, distance
from fogline.rules.world.land import MovementClass, TerrainFamily
from fogline.worlds.draft import WorldError
from fogline.worlds.files import Upload
from fogline.worlds.formats import import_world
from fogline.worlds.layouts import Layout
from fogline.worlds.worldfile import write_world_file
from tests.support.places import picture

WORKBOOKS = Path(__file__).parent / "workbooks"


def read(data, legend=None, **options):
    file = Upload("map", data.encode() if isinstance(data, str) else data)
    return import_world(file, legend and Upload("legend.toml", legend.encode()), **options)


def refusal(*given, **options):
    with pytest.raises(WorldError) as caught:
        read(*given, **options)
    return str(caught.value)


def land(imported):
    """By column and row."""
    hexes = imported.draft.hexes.items()
    return {(hex.column, hex.row): it for hex, it in hexes if it.terrain is not TerrainFamily.OCEAN}


def terrains(imported):
    return {at: it.terrain.name.lower() for at, it in land(imported).items()}


@pytest.mark.parametrize(
    "sheet",
    [
        "Hex,Terrain\n0101,forest\n0102,hills\n0201,lake",
        "Hex #;Biome\n101;forest\n102;hills\n201.0;lake",
        "hex no.\tterrain\n01.01\tforest\n01-02\thills\n#0201\tlake",
        'Hex,Terrain,x,y\n001001,forest,9,9\n1002,hills,8,8\n="002001",lake,7,7',
    ],
)
def test_hex_numbers_are_read_however_a_spreadsheet_has_kept_them(sheet):
    assert terrains(read(sheet)) == {(2, 1): "forest", (2, 2): "hills", (3, 1): "lake"}


def test_a_stand_in_is_passed_over_beside_what_it_stands_for():
    imported = read("hex,x,y,biome,column,row,terrain\nA1,1.5,2.5,cold,1,0,hills")
    assert terrains(imported) == {(1, 0): "hills"}
    assert imported.passed_over == ('Columns that name no field: A "hex", B "x", C "y", D "biome".',)
    assert terrains(read("x,y,terrain\n1,0,hills")) == {(1, 0): "hills"}


def middle(layout, x, y):
    """Where a cell is drawn, in widths of a hex from side to side."""
    across, along = (y, x) if layout.endswith("r") else (x, y)
    shift = across / 2 if layout == "axial" else (across + layout.startswith("even")) % 2 / 2
    return complex(across * 3**0.5 / 2, along + shift)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("names", ["q,r", "column,row", "x,y"])
def test_hexes_touch_in_the_world_just_where_they_touch_on_paper(layout, names):
    cells = [*product(range(5), range(4))]
    rows = "".join(f"\n{x},{y},plains,c{x}{y}" for x, y in cells)
    hexes = read(f"{names},terrain,terrain_kind{rows}", layout=layout).draft.hexes
    at = {it.terrain_kind: hex for hex, it in hexes.items()}
    for a, b in combinations(cells, 2):
        on_paper = abs(middle(layout, *a) - middle(layout, *b)) < 1.1
        assert (distance(at["c{}{}".format(*a)], at["c{}{}".format(*b)]) == 1) == on_paper


def test_q_and_r_that_fill_a_rectangle_bring_a_warning_until_a_layout_is_given():
    sheet = "q,r,terrain" + "".join(f"\n{q},{r},plains" for q, r in product(range(6), range(2)))
    true_axial = "q,r,terrain" + "".join(f"\n{q},{r},plains" for q, r in Size(6, 40).hexes())
    outcomes = [
        read(sheet),
        read(sheet, layout=Layout.ODD_Q),
        read(sheet, layout=Layout.AXIAL),
        read(true_axial),
    ]
    assert [(it.draft.size, "fill a rectangle of 6x2" in str(it.read)) for it in outcomes] == [
        ((6, 4), True),
        ((6, 2), False),
        ((6, 4), False),
        ((6, 40), False),
    ]
    assert "Warning" not in str(outcomes[-1].read)


WORDS = "column,row,terrain\n0,0,Swamp\n1,0,Desert\n2,0,desert\n3,0,\n4,0,Dark-Woods\n5,0,woods\n"


def test_each_unknown_word_is_listed_once_in_a_legend_that_then_works():
    message = refusal(WORDS)
    assert "--legend" not in message
    printed = message[message.index("[words]") :]
    assert list(tomllib.loads(printed)["words"]) == ["desert", "dark woods", "blank"]
    assert 'desert = ""  # 2 rows, from row 3' in printed
    imported = read(WORDS, printed.replace('""', '"hills"'))
    assert [*terrains(imported).values()] == ["marsh", *["hills"] * 4, "forest"]
    assert "Synonyms read: swamp as marsh, woods as forest." in imported.read


def test_a_legends_word_wins_over_a_synonym_and_may_give_any_field():
    legend = """[words]
        SWAMP = "lake"
        desert = { terrain = "plains", terrain_kind = "desert", hazard_tags = ["thirst"] }
        dark_woods = "ignore"
        "" = "grass"
    """
    imported = read(WORDS.replace("terrain", "terrain,hazards").replace("Desert", "Desert,heat"), legend)
    assert [*terrains(imported).values()] == ["lake", *["plains"] * 4, "forest"]
    assert (land(imported)[1, 0].terrain_kind, land(imported)[1, 0].hazard_tags) == (
        "desert",
        ("thirst", "heat"),
    )
    left_out = read("x,y,terrain\n0,0,lake\n1,0,", '[words]\nblank = "ignore"')
    assert (left_out.draft.size, left_out.passed_over) == (
        (1, 1),
        ("Hexes with no terrain, which the legend ignores, in rows 3.",),
    )


def test_the_rows_of_one_hex_add_up_in_any_order():
    rows = ["0101,,wolves,", "0101,forest,bears,", "0101,woods,,ruin"]
    for order in rows, rows[::-1]:
        (hex,) = land(read("\n".join(["hex,terrain,creatures,site", *order]))).values()
        assert (hex.terrain.name, hex.site.kind) == ("FOREST", "ruin")
        assert {each.kind for each in hex.creatures} == {"wolves", "bears"}


def test_two_names_for_one_site_are_refused():
    rows = "".join(f"\n{x},0,plains,town,{name},k" for x, name in enumerate(["Ash", "Elm", "Ash"]))
    message = refusal(f"x,y,terrain,site,site_name,site_key{rows}")
    assert 'row 3, column E (site_name): One site has two names: "Elm" here, and "Ash" in column 0' in message


@pytest.mark.parametrize("name", ["crawl.xlsx", "crawl.ods"])
def test_a_workbook_that_libreoffice_saved_gives_what_its_csv_does(name):
    legend = '[words]\n"forêt" = "forest"'
    imported = read((WORKBOOKS / name).read_bytes(), legend)
    plain = """hex,terrain,water,site,site_name,concealed
        0101,forest,,ruin,Old Tor,yes
        0102,marsh,0.4,,,
        0201,lake,1,town,Eel Pie,
    """
    assert imported.draft.hexes == read(plain).draft.hexes
    assert imported.read[0] == 'A sheet of 3 hexes, named "Hexes" in its workbook, with its header in row 3.'
    assert imported.passed_over[-1] == 'The workbook\'s other sheets: "Read me".'
    assert "map, row 4, column C (Terrain): No terrain is known here." in refusal(
        (WORKBOOKS / name).read_bytes()
    )


def rewritten(change):
    with zipfile.ZipFile(WORKBOOKS / "crawl.xlsx") as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet3.xml") else old.read(name))
    return file.getvalue()


def test_a_workbook_with_an_error_or_a_stray_cell_is_refused_by_cause():
    broken = rewritten(lambda xml: re.sub(rb'<c r="B4".*?</c>', b'<c r="B4" t="e"><v>#REF!</v></c>', xml))
    assert "row 4, column B (Hex): #REF! is a spreadsheet's error" in refusal(broken)
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert "Clear any stray cell" in refusal(rewritten(lambda xml: xml.replace(b"</sheetData>", stray)))
    assert "a damaged workbook" in refusal((WORKBOOKS / "crawl.ods").read_bytes()[:-200])


TEXT = """# The Fenlands
0101-0401 road "The High Way"
0101 light-green fir-forest "forest"
0102 hill \u201cOld Tor\u201d 20
0201 swamp
0301 soil plain large-town "Eel Pie"
0102-0201 trail
0101-0102 river
010101 lake
road path attributes stroke="black"
include shapes.txt
"""


def test_text_mappers_hexes_labels_and_paths_are_read_and_the_rest_is_reported(tmp_path):
    (tmp_path / "shapes.txt").write_text("0505 lake")
    (tmp_path / "fens.txt").write_text(TEXT, encoding="utf-8")
    imported = import_world(tmp_path / "fens.txt")
    assert {
        at: (it.terrain.name, it.movement_class, it.site and (it.site.kind, it.site.name))
        for at, it in land(imported).items()
    } == {
        (2, 1): ("FOREST", MovementClass.ROAD, None),
        (2, 2): ("HILLS", MovementClass.TRAIL, ("landmark", "Old Tor")),
        (3, 1): ("MARSH", MovementClass.ROAD, None),
        (4, 1): ("PLAINS", MovementClass.ROAD, ("town", "Eel Pie")),
    }
    assert imported.passed_over == (
        "Paths of the kind river, which no legend explains, in lines: 8.",
        "Lines about other levels: 9.",
        "Lines about how the map is drawn: 10.",
        "Files to include, which are never fetched: shapes.txt.",
        "The parts of paths that lie on no listed hex, in lines: 2.",
        "Words that mean nothing here, unless a legend explains them: light green (1), soil (1).",
    )
    assert terrains(read(TEXT, '[words]\nriver = "river"'))[2, 2] == "river"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0102 dust", 'dust = ""  # 1 line, from line 2'),
        ('0102 town "Ash"', 'blank = ""  # 1 line with no terrain'),
        ('0102 hill "Old Tor', "line 2: A quote opens here"),
        ("102 hill", 'line 2: "102 hill" does not start with a hex\'s number'),
        ("0101 lake", "line 2: Line 1 gives this hex too, with another terrain"),
        ("01-01 lake", "line 2: This is column 2, row -1"),
    ],
)
def test_a_fault_in_text_mappers_text_names_its_line(line, message):
    assert message in refusal(f"0101 forest\n{line}")


def test_a_world_file_takes_a_legends_words_too():
    text = write_world_file(read("q,r,terrain\n0,0,lake").draft).decode().replace('"lake"', '"Tarn"')
    assert read(text, '[words]\ntarn = "marsh"').draft.hexes[Hex(0, 0)].terrain is TerrainFamily.MARSH


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (picture(), "an image"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (
            gzip.compress(
                '<?xml version="1.0"?><map type="WORLD" hexOrientation="COLUMNS"/>'.encode("utf-16")
            ),
            "a Worldographer map",
        ),
        ('{"layout": "odd-q", "hexes": {"a": {"q": 0, "r": 0}}}', "HexJSON"),
        ('<?xml version="1.0"?>\n<svg xmlns="x"/>', "an SVG image"),
        ("<!DOCTYPE html><html>", "a web page"),
        ('# Mine\n[words]\nsea = "ocean"', "a legend"),
        ('{"cells": []}', "JSON, but not a Tiled map"),
    ],
    ids=lambda each: each[:12] if isinstance(each, str) else "",
)
def test_a_file_of_another_kind_is_told_what_it_is_and_what_is_read(data, kind):
    message = refusal(data)
    assert message.startswith(f"map is {kind}")
    assert "Fogline reads a spreadsheet" in message


def test_one_number_that_is_too_long_does_not_change_how_the_rest_are_read():
    message = refusal("hex,terrain\n101,lake\n1203,lake\n12041,lake")
    assert 'row 4, column A (hex): "12041" has more digits than the other numbers' in message
    assert terrains(read('hex,terrain\n#001002,lake\n="002001",hills')) == {(2, 2): "lake", (3, 1): "hills"}
    tall = "".join(f"\n{x}{y:03},lake" for x, y in product(range(1, 13), range(1, 121)))
    assert read(f"hex,terrain{tall}").draft.size == (14, 121)


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("option swap-even-odd", Layout.ODD_Q),
        ("option horizontal", Layout.EVEN_R),
        ("option swap-even-odd\n  option horizontal", Layout.ODD_R),
    ],
)
def test_text_mappers_options_say_how_its_numbers_lie(options, layout):
    text = "0101 forest\n0102 hill\n0201 lake\n0202 swamp\n"
    assert read(text + options).draft == read(text, layout=layout).draft != read(text).draft
    assert read(text + options, layout=Layout.EVEN_Q).draft == read(text).draft


def test_a_labels_link_is_no_part_of_its_name():
    assert land(read('0101 hill "Notes/Tor|Old Tor"'))[2, 1].site.name == "Old Tor"


def test_a_line_with_several_unknown_words_is_counted_once():
    assert "No terrain is known here, nor for 1 more line." in refusal("0101 sand desert\n0102 dust desert")
