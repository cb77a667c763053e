import csv
import gzip
import io
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.world import land
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds import files
from fogline.worlds.draft import WorldDraft, WorldError
from fogline.worlds.files import Upload
from fogline.worlds.formats import import_world
from fogline.worlds.sheets import write_sheet

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/maps/hexes.csv"
CLEAN = EXAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def imported(data, **options):
    return import_world(Upload("hexes.csv", data.encode() if isinstance(data, str) else data), **options)


def refusal(data):
    with pytest.raises(WorldError) as caught:
        imported(data)
    return str(caught.value)


def saved(rows=ROWS, each=str, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([map(each, row) for row in rows])
    return text.getvalue()


def test_the_example_imports_as_the_docs_show():
    result = import_world(EXAMPLE)
    draft = result.draft
    assert (draft.name, draft.size) == ("hexes", Size(4, 3))
    areas = {area.name: area.id for area in draft.areas}
    den = draft.hexes[Hex(2, -1)]
    assert den == TrueHex(
        TerrainFamily.HILLS,
        elevation_band=land.ElevationBand.UPLAND,
        resources=(
            land.ResourceNode("iron", land.YieldBand.RICH),
            land.ResourceNode("stone", land.YieldBand.FAIR),
        ),
        creatures=(land.CreaturePresence("wolves", land.Density.SPARSE, land.Aggression.HOSTILE),),
        site=land.TrueSite(den.site.key, "den", "Howling Hollow", concealed=True),
        area_id=areas["Élan Vale"],
    )
    west, east = draft.hexes[Hex.at(0, 1)], draft.hexes[Hex.at(1, 1)]
    assert (west.site, west.drift_tier) == (east.site, land.DriftTier.SLOW)
    assert [draft.hexes[Hex.at(column, 2)].water_coverage for column in range(4)] == [1, 0.25, 1, 1]
    assert draft.hexes[Hex(0, 0)].terrain is TerrainFamily.OCEAN
    page = (ROOT / "docs/game-masters/importing.md").read_text(encoding="utf-8")
    assert [line for line in result.read + result.passed_over if line not in page] == []


def shouted(row):
    return [
        cell if name in ("site_name", "area") else cell.upper()
        for name, cell in zip(ROWS[0], row, strict=True)
    ]


AS_SAVED = {
    "semicolons and decimal commas": saved(each=lambda cell: cell.replace(".", ","), delimiter=";"),
    "Excel's Unicode text": saved(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r").rstrip(),
    "accents apart, as on a Mac": CLEAN.replace("É", "E\u0301", 2),
    "an area in two cases": CLEAN.replace("Saltings", "saltings").replace("saltings", "Saltings", 1),
    "gzip": gzip.compress(CLEAN.encode()),
    "a sep line": "sep=;\n" + saved(delimiter=";"),
    "capitals": saved([[name.replace("_", " ").title() for name in ROWS[0]], *map(shouted, ROWS[1:])]),
    "stray spaces": saved(each=" {}\xa0".format),
    "spaces before quotes": CLEAN.replace(',"', ', "'),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "a title": 'Terrain, by row; 12" sheet\nterrain,mine\n\n' + CLEAN,
    "a margin and notes": saved(
        [["", *row, "two\nlines" if index else "Notes", ""] for index, row in enumerate(ROWS)]
    ),
    "another order": saved([row[::-1] for row in [ROWS[0], *ROWS[:0:-1]]]),
    "joined to itself": CLEAN + "\ufeff" + CLEAN,
    "a data frame's": saved(each=lambda cell: f"{cell}.0" if cell.isdigit() else cell or "NA"),
    "percentages": CLEAN.replace("0.6", "60%").replace("0.25", "25 %"),
    "a header in percent": CLEAN.replace("0.6", "60")
    .replace("0.25", "25")
    .replace("water_coverage", "Water (%)"),
    **{
        f"the header {title}": CLEAN.replace("0.6", "60")
        .replace("0.25", "25")
        .replace("water_coverage", title)
        for title in ("Water %", "% water", '"Water coverage, %"', "water_pct", "Water (percent)")
    },
    "checkboxes below the last hex": CLEAN + ",,,,,,,,,,FALSE,\n" * 3,
    "a list in the margin that is longer": saved([[*row, "Key"] for row in [*ROWS, [""] * len(ROWS[0])]]),
    "names typed twice": "GULLHAVEN".join(CLEAN.rsplit("Gullhaven", 1))
    .replace("n Vale", "n  vale")
    .replace("n  vale", "n Vale", 1),
    "other lists": CLEAN.replace("iron (rich) | stone", "iron:rich; stone").replace("yes", "WAHR"),
    "q and r": saved(
        [["q", "r", *ROWS[0][2:]], *([*Hex.at(int(x), int(y)), *more] for x, y, *more in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("data", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_world(data):
    assert imported(data).draft == imported(CLEAN).draft


HEAD = "q,r,terrain"
FAULTS = [
    ("", "It is empty"),
    (f"{HEAD}\n", "row 1: No hex is listed"),
    ("a,b,terrain\n0,0,lake", "row 1: The header has: a, b, terrain"),
    (f"{HEAD},Terrain\n", "row 1, column D (Terrain): Column C gives terrain too"),
    (f"{HEAD},water_covrage\n", "row 1, column D (water_covrage): This looks like water_coverage"),
    (f"Title\n\n{HEAD}\n0,0,lake\n\n1,0,tundra", 'tundra = ""  # 1 row, from row 6'),
    (f"{HEAD}\n0,0,", 'blank = ""  # 1 row with no terrain, from row 2'),
    (f"{HEAD}\n0,,lake", "row 2, column B (r): A hex needs both"),
    (f"{HEAD}\n1.000,0,lake", 'row 2, column A (q): "1.000" is not a whole number'),
    (f"{HEAD}\n2,-2,lake", "row 2, column B (r): This is column 2, row -1"),
    (f"{HEAD}\n0,0,lake\n99999,0,lake", "row 3, column A (q): A world of 100000x50000 is too large"),
    (f"{HEAD}\n0,0,lake\n0,0,hills", "row 3, column C (terrain): Row 2 gives this hex too, with another"),
    (f"{HEAD},column,row\n2,0,lake,2,0", "row 2, column E (row): q and r make this column 2, row 1"),
    (f"{HEAD},water\n0,0,lake,40", "row 2, column D (water): 40 is outside the range from 0 to 1. For a"),
    (f"{HEAD},water (%)\n0,0,lake,0.4", "row 2, column D (water (%)): The header says %"),
    (f"{HEAD},water\n0,0,lake,0,4", 'row 2, column E: "4" is beyond the last column'),
    (f"{HEAD},water,notes\n0,0,lake,0,4,", "row 2, column D (water): The comma in 0,4 parts it"),
    (f"{HEAD},area_change_rate,area\n0,0,lake,1,5,", "column D (area_change_rate): The comma in 1,5"),
    (f"{HEAD},concealed\n0,0,lake\n,,,TRUE", "row 3, column A (q): A hex needs both"),
    (f"{HEAD},water\n0,0,lake,inf", "is not a number"),
    (f"{HEAD},site_name\n0,0,lake,Keep", "row 2, column D (site_name): This is for a site, and none is here"),
    (f"{HEAD},site\n0,0,lake,#REF!", "row 2, column D (site): #REF! is a spreadsheet's error"),
    (f"{HEAD},site\n0,0,lake,a\0b", "row 2, column D (site): This text cannot hold the control character"),
    (f"{HEAD},resources\n0,0,lake,fish (lots)", '"lots" cannot describe fish'),
    (f'{HEAD},resources\n0,0,lake,"fish, rich"', '"rich" describes a kind'),
    (
        f"{HEAD},area,region\n0,0,lake,A,B\n1,0,lake,A,C",
        "row 3, column E (region): This differs from what row 2",
    ),
    (f'{HEAD},notes\n0,0,lake,"oops\n1,0,lake,', "row 2, column D (notes): A quote opens here"),
    (f'{HEAD},notes\n0,0,lake,"oops\n1,0,lake,6"\n', "row 2, column D (notes): A quote opens here"),
    (f"{HEAD},area\n0,0,lake,Forêt\n".encode() + b"1,0,lake,For\xeat", "but for something on line 3"),
    (f"{HEAD},water\n0,0,lake,{'1' * 100_000}x", '111..." is not a number'),
    (HEAD + ",x" * 300, "more than 256 columns"),
    (b"PK\x03\x04", "a zip archive, another program's document or a damaged workbook"),
    (gzip.compress(CLEAN.encode())[:-9], "damaged gzip"),
]


@pytest.mark.parametrize(("data", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_what_is_wrong_or_ambiguous_is_refused_with_its_row_and_column(data, message):
    assert message in refusal(data)


def test_several_faults_are_told_at_once_but_not_all():
    lines = refusal(HEAD + "".join(f"\nx,{row},lake" for row in range(50))).splitlines()
    assert (len(lines), lines[-1]) == (11, "hexes.csv: There may be more after row 11.")


def test_a_map_drawn_around_the_origin_is_shifted_on_request_and_keeps_its_shape():
    result = imported(f"{HEAD}\n-1,0,hills\n0,0,plains\n1,-1,forest", shift=True)
    land_at = {hex: it.terrain.name for hex, it in result.draft.hexes.items() if it.passable}
    assert land_at == {(1, 0): "HILLS", (2, 0): "PLAINS", (3, -1): "FOREST"}
    assert "Shifted: +2 to each q, and +0 to each r." in result.read


def test_whole_numbers_side_by_side_are_not_taken_for_a_decimal():
    (hex,) = imported(f"{HEAD},water,people,,\n0,0,marsh,0,400,,").draft.hexes.values()
    assert hex.water_coverage == 0


def test_a_sheet_that_counts_from_one_is_told_of_its_margin():
    line = "No hex is in column 0 or row 0, so both are ocean. Odd columns lie half a hex lower."
    assert line in imported("column,row,terrain\n1,1,hills\n2,1,lake").read
    assert line not in imported(CLEAN).read


def test_water_that_no_one_could_survey_is_left_out_of_its_area():
    result = imported(f"{HEAD},area,mood\n0,0,plains,Bay\n0,1,ocean,Bay\n0,2,ocean,Bay\n,,,,grim")
    assert [it.area_id is not None for it in result.draft.hexes.values()] == [True, True, False]
    assert result.passed_over == (
        'Columns that name no field: E "mood".',
        "Rows that name no hex: 5.",
        "The area of 1 hex of water too far out to survey.",
    )


def test_a_file_that_is_too_large_or_unpacks_to_too_much_is_refused(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(files.MAX_WORLD_BYTES + 1)
    with pytest.raises(WorldError, match="larger than the limit of 256 MiB"):
        import_world(path)
    bomb = Upload("bomb.gz", gzip.compress(bytes(files.MIB)) * 5000)
    with pytest.raises(WorldError, match="unpacks to more than the limit of 8 MiB"):
        files.read_text(bomb, 8 * files.MIB)
    assert "more than 4,000,000 lines" in refusal(HEAD + "\n" * 4_000_001)
    # Before the first row is read, or its fault would be told.
    assert "1,001,000 lines that are not empty" in refusal(HEAD + "\nx,0,lake" * 1_001_000)
    vast = '{"format": "fogline-world", "version": 1, "columns": 2000, "rows": 2000, "hexes": ["unread"]}'
    assert "at columns: A world of 2000x2000 is too large" in refusal(vast)


PIECES = [*"=+-@'\";,|:()[]\\# aZ1é\uff1d", "NA", "none", "#REF!", "rich", "Σ"]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)


@settings(max_examples=150)
@given(words, words, st.floats(0, 1))
@example('=HYPERLINK("x")', "a; =1+1", 1e-7)
def test_no_exported_cell_can_run_as_a_formula_and_every_text_comes_back(one, other, water):
    hex = TrueHex(
        TerrainFamily.PLAINS,
        water_coverage=water,
        area_id=1,
        terrain_kind=one,
        hazard_tags=tuple(dict.fromkeys([one, other])),
        resources=(
            land.ResourceNode(one, land.YieldBand.POOR),
            land.ResourceNode(other, land.YieldBand.RICH),
        ),
        creatures=(land.CreaturePresence(other, land.Density.TEEMING, land.Aggression.PASSIVE),),
        site=land.TrueSite(one, other, one, sealed=True),
    )
    areas = (land.Area(1, one, other, 35), land.Area(2, one))
    hexes = {Hex(0, 0): hex, Hex(1, 0): replace(hex, area_id=2)}
    data = write_sheet(WorldDraft("Odd", Size(2, 1), hexes, areas))

    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match("\\s*[=+@\uff1d-]", cell)] == []
    back = imported(data).draft
    by_id = {area.id: area for area in back.areas}
    for area, each in zip(areas, back.hexes.values(), strict=True):
        assert replace(each, area_id=1) == hex
        assert replace(by_id[each.area_id], id=area.id) == area
