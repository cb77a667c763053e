"""What a maker draws on a chart by hand."""

import pytest

from tests.support import trading
from tests.support.charting import HOME, ROW, copy, design, draw, explorer, fault, give, places, read

DRAWINGS = "drawings { shape symbol variant name language hexes { q r } box { x y width height } }"
PEAK = {"shape": "STAMP", "symbol": "mountain", "hexes": places(HOME)}
RIVER = {"shape": "LINE", "symbol": "river", "hexes": places(*ROW), "name": "The Wend"}
ROOM = {"shape": "ROUND_ROOM", "hexes": places(HOME), "box": {"x": 0.5, "y": 0, "width": 0.5, "height": 0.25}}


@pytest.fixture
def maker(gm):
    return explorer(gm, "MASTER", ROW, languages=["common", "elvish"])


def as_read(drawing):
    language = "common" if "name" in drawing else None
    return {"symbol": None, "variant": 0, "name": None, "language": language, "box": None} | drawing


def test_drawings_are_made_edited_and_copied_but_never_on_a_cover(gm, maker):
    chart = draw(maker, ROW, drawings=[PEAK])
    maker.do("editChart", chartId=chart, title="Still drawn")
    assert read(maker, chart, DRAWINGS) == [as_read(PEAK)]
    edited = maker.do("editChart", f"chart {{ {DRAWINGS} }}", chartId=chart, drawings=[RIVER, PEAK])
    assert edited["drawings"] == read(maker, copy(maker, chart), DRAWINGS) == [as_read(RIVER), as_read(PEAK)]
    trading.sell(maker, chart)
    assert read(gm.character(), chart, f"title {DRAWINGS}") == {"title": "Still drawn", "drawings": None}


def test_the_scale_decides_the_tools(maker):
    assert read(maker, draw(maker, scale="STRUCTURAL", drawings=[ROOM]), DRAWINGS) == [as_read(ROOM)]
    for scale, drawing in ("STRUCTURAL", PEAK), ("REGIONAL", ROOM):
        wanted = design(scale=scale, drawings=[drawing])
        assert fault(maker, "createChart", **wanted) == ("INVALID_INPUT", "drawings", "0", "shape")


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("drawings", "where"),
    [
        ([PEAK | {"hexes": places((30, 5))}], ("0", "hexes", "0")),
        ([PEAK | {"hexes": []}], ("0", "hexes")),
        ([PEAK, RIVER | {"hexes": places(HOME, HOME)}], ("1", "hexes")),
        ([PEAK | {"symbol": None}], ("0", "symbol")),
        ([PEAK | {"variant": 100}], ("0", "variant")),
        ([PEAK | {"box": ROOM["box"]}], ("0", "box")),
        ([RIVER | {"name": "x" * 121}], ("0", "name")),
        ([PEAK] * 401, ()),
        ([PEAK | {"hexes": places(HOME) * 2501}] * 2, ()),
    ],
)
def test_a_bad_drawing_is_refused_where_it_is_wrong(maker, drawings, where):
    assert fault(maker, "createChart", **design(ROW, drawings=drawings)) == (
        "INVALID_INPUT",
        "drawings",
        *where,
    )


def test_a_room_stays_inside_its_sheet(maker):
    wanted = design(scale="STRUCTURAL", drawings=[ROOM | {"box": ROOM["box"] | {"width": 0.6}}])
    assert fault(maker, "createChart", **wanted)[-1] == "box"


def test_a_foreign_name_is_unread_and_survives_a_merge_and_an_edit(gm, maker):
    other = explorer(gm, "MASTER", ROW)
    foreign = give(maker, draw(maker, ROW, drawings=[RIVER | {"language": "elvish"}]), other)
    rooms = draw(other, scale="STRUCTURAL", drawings=[ROOM])
    sheet = other.do(
        "mergeCharts", "chart { id }", chartIds=[foreign, rooms], title="Both", scale="REGIONAL"
    )["id"]
    assert read(other, sheet, DRAWINGS) == [as_read(RIVER) | {"name": None, "language": "elvish"}]
    other.do("editChart", chartId=sheet, drawings=[PEAK, RIVER | {"name": None}])
    assert [each["name"] for each in read(gm, sheet, DRAWINGS)] == [None, "The Wend"]


def test_a_merge_draws_once_what_two_charts_share(maker):
    chart = draw(maker, ROW, drawings=[RIVER, PEAK])
    twin = copy(maker, chart)
    maker.do("editChart", chartId=chart, drawings=[RIVER, PEAK, mine := PEAK | {"symbol": "cave"}])
    sheet = maker.do("mergeCharts", f"chart {{ {DRAWINGS} }}", chartIds=[chart, twin], title="Both")
    assert sheet["drawings"] == [as_read(RIVER), as_read(PEAK), as_read(mine)]


def test_two_foreign_names_for_one_river_both_survive_an_edit(gm, maker):
    other, names = explorer(gm, "MASTER", ROW), ["Sirion", "Anduin"]
    foreign = [draw(maker, ROW, drawings=[RIVER | {"name": it, "language": "elvish"}]) for it in names]
    given = [give(maker, each, other) for each in foreign]
    sheet = other.do("mergeCharts", "chart { id }", chartIds=given, title="Both")["id"]
    other.do("editChart", chartId=sheet, drawings=[RIVER | {"name": None}] * 3)
    assert [each["name"] for each in read(gm, sheet, DRAWINGS)] == [*names, None]


def test_copies_with_other_drawings_do_not_stack(maker):
    chart = draw(maker)
    for drawings in [], [], [PEAK]:
        maker.do("editChart", chartId=chart, drawings=drawings)
        copy(maker, chart)
    assert [each["count"] for each in maker.me("chartStacks { nodes { count } }")["nodes"]] == [1, 2, 1]


def test_the_game_master_removes_a_name_or_all_that_is_drawn(gm, maker):
    chart = draw(maker, ROW, drawings=[RIVER])
    twin = copy(maker, chart)
    assert gm.do("removeText", "removed", text="The Wend") == 2
    gm.do("removeText", id=chart)
    assert [read(maker, each, "drawings { name }") for each in (chart, twin)] == [[], [{"name": "[removed]"}]]
