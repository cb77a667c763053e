import base64
import zlib
from random import Random

import pytest

from fogline.worlds.draft import WorldError
from fogline.worlds.formats import import_world
from tests.worlds.tiled_maps import (
    FORMS,
    Sketch,
    first_row,
    json_strip,
    layer,
    legend,
    packed,
    refusal,
    strip,
)


def data(text: str, compression: str = "") -> str:
    return f'<layer name="Land"><data encoding="base64" compression="{compression}">{text}</data></layer>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_old_map_with_a_doctype_is_read_however_it_was_saved(tmp_path, encoding):
    path = strip(tmp_path, layer("1,\r\n2, 0,\r\n", "Forêt"))
    text = path.read_bytes().decode().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\r\n<map')
    path.write_bytes(text.encode(encoding))
    imported = import_world(path)
    assert first_row(imported) == ["plains", "forest", "ocean"]
    assert 'Layer "Forêt": 2 filled cells.' in imported.read


def test_the_content_decides_the_format_and_not_the_name(tmp_path):
    path = strip(tmp_path, layer("1,2,0")).rename(tmp_path / "map.json")
    assert import_world(path).read[0].startswith("A TMX map")


BAD_FILES = [
    ("", "is empty"),
    ("return { version = 1 }", "Fogline reads a spreadsheet"),
    ("<map><layer></map>", "not valid XML: mismatched tag: line 1"),
    ('{"orientation": "hexagonal",\n}', "line 2"),
    ('{"maps": [], "type": "world"}', "not a Tiled map"),
    ('<tileset name="land"/>', "is a tileset"),
    ('<map orientation="orthogonal"/>', '"orthogonal", and only hexagonal'),
    ('{"orientation": "staggered"}', '"staggered", and only hexagonal'),
    ('<map orientation="hexagonal" width="wide" height="1"/>', "`width`"),
    ('<map orientation="hexagonal" width="1" height="1" staggeraxis="z"/>', "`staggeraxis`"),
    ('<map orientation="hexagonal" width="1" height="1"/>', "No visible tile layer"),
    ('<map orientation="hexagonal" width="99999" height="99999"/>', "too large"),
    ('{"orientation": "hexagonal", "layers": [{"type": "TileLayer"}]}', "`layers[0].type`"),
    ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "entities"),
    ("<map>" + "<group>" * 3000 + "</group>" * 3000 + "</map>", "too deeply"),
]


@pytest.mark.parametrize(("text", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_file_that_is_no_hexagonal_map_is_refused_by_name_and_cause(tmp_path, text, cause):
    path = tmp_path / "bad.tmx"
    path.write_text(text)
    message = refusal(path)
    assert message.startswith(str(path))
    assert cause in message


BAD_LAYERS = [
    (layer("1,2"), "holds 2 cells where its width and height call for 3"),
    (layer(""), "holds 0 cells"),
    (layer("1,x,2"), "other than tile ids"),
    (layer("1,,2"), "other than tile ids"),
    (layer("1,-1,2"), "other than tile ids"),
    (layer("1,4294967296,2"), "too large for a tile id"),
    (data("not base64!"), "not valid base64"),
    (data("AAAAAAAA", "zlib"), "damaged zlib"),
    (data("AAAAAAAA", "zstd"), "damaged zstd"),
    (data(base64.b64encode(zlib.compress(bytes(12))[:-2]).decode(), "zlib"), "damaged zlib"),
    (data("AAAA", "lzma"), 'unknown compression "lzma"'),
    ('<layer name="Land"><data encoding="hex">01</data></layer>', 'unknown encoding "hex"'),
]


@pytest.mark.parametrize(("text", "cause"), BAD_LAYERS, ids=[cause for _, cause in BAD_LAYERS])
def test_a_damaged_layer_is_refused_by_name_and_cause(tmp_path, text, cause):
    message = refusal(strip(tmp_path, text))
    assert 'strip.tmx: Layer "Land"' in message
    assert cause in message


@pytest.mark.parametrize("compression", ["gzip", "zlib", "zstd"])
def test_a_layer_is_never_unpacked_beyond_its_size(tmp_path, compression):
    assert "holds more cells" in refusal(
        strip(tmp_path, data(packed([1] * 50_000, compression), compression))
    )


def test_sizes_are_refused_before_room_is_made_for_them(tmp_path):
    assert "stray tiles" in refusal(Sketch({(-(2**30), 0): 1, (2**30, 2**30): 1}).write(tmp_path))
    assert "Merge or hide" in refusal(
        strip(tmp_path, layer("1", more='width="2000000000" height="2000000000"'))
    )


def test_a_file_that_cannot_be_opened_is_refused(tmp_path):
    assert "Check the path" in refusal(tmp_path / "gone.tmx")
    assert "Check the path" in refusal(tmp_path)
    assert "Check the path" in refusal(json_strip(tmp_path, {"source": "a\0b"}))


@pytest.mark.parametrize(("format", "encoding"), FORMS)
def test_a_map_damaged_at_random_is_read_or_refused_and_never_crashes(tmp_path, format, encoding):
    random = Random(format + encoding)
    key = legend(tmp_path, '1 = "plains"', '2 = "forest"')
    for size in [(3, 2), None]:
        path = Sketch({(0, 0): 1, (2, 1): 2}, "y", "even", size).write(tmp_path, format, encoding)
        whole = path.read_bytes()
        for _ in range(40):
            at = random.randrange(len(whole))
            scrap = random.choice([b"", b"-", b"0", b"9", b",", b"A", b"\xff", b"1e999", b"null", b"9" * 30])
            path.write_bytes(whole[:at] + scrap + whole[at + random.randrange(3) :])
            try:
                import_world(path, key)
            except WorldError as error:
                assert str(path) in str(error)
