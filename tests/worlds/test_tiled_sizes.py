"""Long arrays of cells are read in place, and everything else in a file is bounded."""

import json

import pytest

from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Upload
from fogline.worlds.tiled import cells, parsing
from fogline.worlds.tiled.canvas import paint
from fogline.worlds.tiled.documents import open_map
from fogline.worlds.tiled.layers import shown_layers
from fogline.worlds.tiled.shapes import TiledMapError

IDS = [n * 173 for n in range(400)]
HEAD = {"orientation": "hexagonal", "width": 20, "height": 20}


def as_json(*layers, **options):
    return json.dumps(HEAD | {"layers": [{"type": "tilelayer", **each} for each in layers]}, **options)


def as_xml(inside):
    return f'<map orientation="hexagonal" width="20" height="20">{inside}</map>'


def painted(text):
    tiled, _ = open_map(Upload("map", b""), text)
    return paint(tiled, shown_layers(tiled, [], Vocabulary())[0], [], [], []).canvas.tiles.ravel().tolist()


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_PARTS", 50)
    monkeypatch.setattr(parsing, "MAX_VALUES", 100)
    monkeypatch.setattr(cells, "_SLICE", 30)


@pytest.mark.parametrize(
    "text",
    [
        as_json({"data": [1] * 400}, {"data": [1, *IDS[1:]], "name": '"data": [' + "1," * 400 + "]"}),
        as_json({"chunks": [{"x": 0, "y": 0, "width": 20, "height": 20, "data": [1, *IDS[1:]]}]}, indent=1),
        as_xml("<layer><data>" + "\n".join(f'<tile gid="{n or 1}"/>' for n in IDS) + "</data></layer>"),
    ],
    ids=["layers", "chunks", "xml"],
)
def test_cells_do_not_count_and_come_out_as_they_went_in(text):
    assert painted(text) == [1, *IDS[1:]]


@pytest.mark.parametrize(
    "text",
    [
        as_json({"data": IDS, "objects": [{}] * 50}),
        as_json({"data": IDS, "other": IDS}),
        as_xml("<group/>" * 50),
        as_xml(f'<objectgroup><object><polygon points="{"1,1 " * 50}"/></object></objectgroup>'),
        as_xml("<group " + " ".join(f'a{n}=""' for n in range(100)) + "/>"),
    ],
    ids=["objects", "values", "elements", "points", "attributes"],
)
def test_too_much_else_is_refused_unparsed(text):
    with pytest.raises(WorldError, match="beside its cells, which is the limit"):
        painted(text)


def test_a_fault_among_or_after_the_cells_is_told_where_it_is():
    text = as_json({"data": IDS}, {"data": IDS, "name": "here"}, indent=1)
    with pytest.raises(json.JSONDecodeError) as truly:
        json.loads(broken := text.replace('"here"', "here"))
    with pytest.raises(WorldError) as told:
        painted(broken)
    assert str(truly.value) in str(told.value)
    for wrong, says in [("173,,", "between commas"), ("173, 1,", "401 cells"), ("4294967296,", "too large")]:
        with pytest.raises(TiledMapError, match=says):
            painted(text.replace(" 173,", wrong))
