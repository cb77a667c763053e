"""Bytes become the text that was typed, or an error that says why not."""

import pytest

from fogline.worlds.draft import WorldError
from fogline.worlds.files import Upload, read_text

TEXTS = {
    "one row": "q,r,terrain,area\n0,0,sea,Château d'Été\n",
    "an accent only at the end": "q,r,terrain,area\n" + "10,20,sea,\n" * 2000 + "0,0,hills,Größe\n",
    "mostly punctuation": '{"name":"Ærø","data":[' + "1,2," * 900 + "1]}",
    "a banner": f"# {'*' * 70}\n# Lothlórien\n[tiles]\n1 = 'sea'\n",
    "a declaration that may be wrong": '<?xml version="1.0" encoding="windows-1252"?>\n<map name="Peña"/>',
}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_text_is_read_as_typed(text, encoding):
    for each in (text, text + "\n"):  # only an even number of bytes can pass for UTF-16
        assert read_text(Upload("map", each.encode(encoding))) == each


@pytest.mark.parametrize("name", ["ÀÉÎÕÜ", "§±¶÷", "É", "™€"])
def test_valid_utf8_is_never_taken_for_another_encoding(name):
    for text in (f"area\n{name}", f"q,r,terrain,area\n0,0,sea,{name}\n"):
        for each in (text, text + "\n"):
            assert read_text(Upload("map", each.encode())) == each


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("area\nCafé\n".encode() + b"Ch\xe2teau\n", "UTF-8, but for something on line 3"),
        ("area\n“Old”\n".encode() + b"Ch\xe2teau\n", "UTF-8, but for something on line 3"),
        ("area\n".encode("utf-8-sig") + b"Ch\xe2teau\n", "UTF-8, but for something on line 2"),
        (b"area\n\x81\x8d\n", "not text in UTF-8, UTF-16 or Windows-1252"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(data, cause):
    for each in (data, data + b"\n"):
        with pytest.raises(WorldError, match=cause):
            read_text(Upload("map", each))


def test_utf16_that_was_cut_short_is_refused():
    with pytest.raises(WorldError, match="not text in"):
        read_text(Upload("map", TEXTS["one row"].encode("utf-16")[:-1]))
