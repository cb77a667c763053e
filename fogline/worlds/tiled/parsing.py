"""Parses Tiled's JSON and XML in bounded memory.

A parsed value takes twenty to a hundred times the memory of its text. Nearly all of a large map is cells, so
the cells are kept as text, and the number of other values is limited.
"""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml.ElementTree import XMLParser

# Room for the most objects that a map may have, each with a shape or some properties.
MAX_PARTS, MAX_VALUES = 500_000, 2_000_000

_CELLS = re.compile(r'(?<!\\)"data"\s*:\s*(\[[0-9,\s]{256,}+\])', re.ASCII)
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]', re.DOTALL)
_FEED = 2**20


class ParseLimitError(Exception):
    """A file holds more values than may be parsed."""


class Cells(str):
    """A placeholder for a long array of tile ids, which stays unparsed in the file's text."""

    text: str
    start: int
    end: int

    @classmethod
    def keep(cls, kept: dict[str, "Cells"], text: str, start: int, end: int) -> str:
        """Stores a placeholder in `kept`, and returns its key: a plain string that msgspec can convert."""
        key = f"cells {len(kept)}"
        cells = kept[key] = cls(key)
        cells.text, cells.start, cells.end = text, start, end
        return key


def parse_json(text: str, cells: dict[str, Cells]) -> Any:
    """Puts each long array of cells in `cells`, and its key in the document."""
    pieces, done = [], 0
    for found in _CELLS.finditer(text):
        start, end = found.span(1)
        key = Cells.keep(cells, text, start + 1, end - 1)
        pieces += [text[done:start], f'"{key}"']
        done = end
    rest = "".join([*pieces, text[done:]])
    _count_json(rest)
    try:
        return json.loads(rest)
    except json.JSONDecodeError as error:
        place = error.pos
        for key, each in cells.items():
            if each.start <= place:
                place += each.end - each.start - len(key)
        raise json.JSONDecodeError(error.msg, text, place) from None


def _count_json(text: str) -> None:
    if text.count("{") + text.count("[") <= MAX_PARTS and text.count(",") <= MAX_VALUES:
        return
    # The quick count includes brackets and commas inside strings, so count again properly.
    parts = commas = strings = 0
    for token in _TOKEN.finditer(text):
        first = text[token.start()]
        parts, commas, strings = parts + (first in "[{"), commas + (first == ","), strings + (first == '"')
        _check(parts, max(commas, strings // 2))


def parse_xml(text: str) -> Element:
    """Parses XML. Tiled's oldest encoding, a `<tile>` for each cell, becomes CSV in the parent's `gids`."""
    # The parser builds all of a tag's attributes before they can be counted, so check an estimate first.
    _check(0, text.count("=") - text.count("<tile gid="))
    parser = XMLParser(target=_Builder())
    for start in range(0, len(text), _FEED):
        parser.feed(text[start : start + _FEED])
    root: Element = parser.close()
    return root


class _Builder:
    def __init__(self) -> None:
        self._tree, self._parts = TreeBuilder(), 0
        self._open: list[Element | None] = []  # None for a cell
        self._gids = bytearray()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, parent = tag.rpartition("}")[2], self._open[-1] if self._open else None
        gid = attributes.get("gid", "0")
        if tag == "tile" and parent is not None and parent.tag in ("data", "chunk"):
            self._gids += b"%s," % (gid.encode() if "," not in gid and gid.strip() else b"?")
            self._open.append(None)
            return
        self._parts += 1 + len(attributes.get("points", "").split(maxsplit=MAX_PARTS))
        _check(self._parts, 0)
        self._open.append(self._tree.start(tag, attributes))

    def data(self, text: str) -> None:
        if not self._gids:
            self._tree.data(text)

    def end(self, tag: str) -> None:
        if (element := self._open.pop()) is not None:
            self._tree.end(element.tag)
            if element.tag in ("data", "chunk"):
                element.set("gids", self._gids.decode())
                self._gids.clear()

    def close(self) -> Element:
        return self._tree.close()


def _check(parts: int, values: int) -> None:
    if parts > MAX_PARTS or values > MAX_VALUES:
        raise ParseLimitError(
            f"holds more than {MAX_PARTS:,} objects, points and lists, or {MAX_VALUES:,} values, "
            "beside its cells, which is the limit. Remove some objects or properties."
        )
