"""Recognises the files that people take for maps and that Fogline does not read, in order to say so."""

import re

from fogline.worlds.draft import WorldError
from fogline.worlds.files import Source

FORMS = (
    "Fogline reads a spreadsheet (CSV, .xlsx or .ods), Text Mapper's text, a hexagonal Tiled map "
    "and its own world file."
)
_TRACE = "Trace it in Tiled, or list its hexes in a sheet."
_LIST = "List its hexes in a sheet."
_BY_BYTES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*": f"an image. {_TRACE}",
    rb"%PDF-": f"a PDF. {_TRACE}",
    rb"SQLite format 3": "a database. Export the world from it.",
}
_BY_TEXT = {
    r"<map\b[^>]*\b(hexOrientation|type=.(WORLD|CONTINENT|KINGDOM|PROVINCE|BATTLEMAT|SETTLEMENT))": (
        f"a Worldographer map. {_LIST}"
    ),
    r'\A\s*\{(?=.*"layout"\s*:\s*"(odd|even)-[qr]")(?=.*"hexes"\s*:\s*\{)': f"HexJSON. {_LIST}",
    r"\A\s*(<[?!][^>]*>\s*)*<svg\b": f"an SVG image. {_TRACE}",
    r"(?i:\A\s*<(!doctype html|html\b))": "a web page. Download the file itself.",
    r"\A\s*(#[^\n]*\n\s*)*+\[(words|tiles)\]": "a legend. Give it beside the map that it explains.",
}


def refuse_strangers(source: Source, content: bytes | str) -> None:
    """Give it the bytes, and then the text if they are that."""
    if isinstance(content, bytes):
        kinds = [kind for start, kind in _BY_BYTES.items() if re.match(start, content, re.DOTALL)]
    else:
        ends = content[:4096] + content[max(4096, len(content) - 4096) :]
        is_marked_up = ends.lstrip()[:1] in "<{[#"
        kinds = [it for sign, it in _BY_TEXT.items() if is_marked_up and re.search(sign, ends, re.DOTALL)]
    if kinds:
        raise WorldError(f"{source} is {kinds[0]} {FORMS}")
