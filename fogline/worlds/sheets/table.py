"""Finding the table in a sheet: its separator, its header, and the rows beneath."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from fogline.rules.refusals import invalid
from fogline.worlds.cells import Job
from fogline.worlds.draft import MAX_HEXES
from fogline.worlds.fields import CUSTOM, Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.spelling import folded, misspelling_of
from fogline.worlds.strangers import FORMS

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
NUMBER = "hex"  # one column that holds both coordinates, as in 0101
PAIRS = (("q", "r"), ("column", "row"), (NUMBER, NUMBER), ("x", "y"))
HEADER_WITHIN = 100  # rows
MAX_LINES = 4 * MAX_HEXES
MAX_FILLED_LINES = MAX_HEXES + 1000
MAX_CELLS = 64 * MAX_HEXES
MAX_COLUMNS = 256
# What coordinates add to the score of a row that may be the header, and what they add with a terrain.
PLACED, COMPLETE = 1000, 2000

# Extra column names for sheets only. A Tiled map's properties with these names may be meant for another
# program.
_OTHER_NAMES = {
    **{name: name for pair in PAIRS[:2] for name in pair},
    "col": "column",
    "terraintype": "terrain",
    "movement": "movement_class",
    "water": "water_coverage",
    "hazards": "hazard_tags",
    "treasure": "treasure_flags",
    "resource": "resources",
    "creature": "creatures",
    "sitetype": "site_kind",
    "areaname": "area",
}
# Each of these is read only where the sheet has nothing better, since it may well mean something else.
_STAND_INS = {
    **dict.fromkeys(["hex", "hexnumber", "hexnum", "hexno", "hexid", "hexcode", "hexref"], NUMBER),
    **dict.fromkeys(["biome", "hexterrain", "mainterrain", "primaryterrain"], "terrain"),
    "x": "x",
    "y": "y",
}
_TOP = 2**20  # characters in which to look for the header
_PERCENT = re.compile(r"%|pct|percent(?:age)?", re.IGNORECASE)
_END = "\0end"
_NEEDED = "A sheet needs the columns q and r, or column and row, or x and y, or hex, and terrain."


class SheetError(Exception):
    """An error in a sheet. Its message follows the file's name."""

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(f", {where}: {message}" if where else f": {message}")


@dataclass(frozen=True)
class SheetTable:
    """A CSV text, with its separator and header identified."""

    text: str
    separator: str
    header_row: int
    header: list[str]  # up to the last title that is not blank
    width: int  # the header's length, counting trailing empty cells
    columns: dict[str, int]  # the index of each field and coordinate that the sheet has
    words: Vocabulary
    sheet_name: str = ""  # in quotes, if it is from a workbook

    def where(self, row: int, column: str | int) -> str:
        if isinstance(column, str) and column not in self.columns:
            return f"row {row}"
        index = self.columns[column] if isinstance(column, str) else column
        title = printable(self.header[index].strip(), 40) if index < len(self.header) else ""
        return f"row {row}, column {letters(index)}" + (f" ({title})" if title else "")

    def in_percent(self, column: str) -> bool:
        return _PERCENT.search(self.header[self.columns[column]]) is not None

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows below the header that are not empty, numbered as a spreadsheet shows them."""
        number, previous = self.header_row, self.header
        try:
            for cells in islice(_records(self.text, self.separator), self.header_row, None):
                if cells == [_END]:
                    return
                number, previous = number + 1, cells
                whole = "".join(cells)
                if "\n" in whole and not self.sheet_name:
                    self._check_quotes(number, cells)
                # Sheets that were joined end to end repeat their header.
                if whole.strip() and [cells[0].lstrip("\ufeff"), *cells[1 : len(self.header)]] != self.header:
                    yield number, cells + [""] * (len(self.header) - len(cells))
        except csv.Error as error:
            raise SheetError("A cell is far too long. Is a quote left open?", f"row {number + 1}") from error
        raise self._open_quote(number, len(previous) - 1)

    def check_width(self, cells: list[str]) -> None:
        """Refuses a row that is too wide: an unquoted separator shifts the later cells along."""
        titled = len(self.header)
        if "".join(cells[titled:]).strip():
            index = next(index for index in range(titled, len(cells)) if cells[index].strip())
            raise invalid(
                f'"{printable(cells[index])}" is beyond the last column with a header. Name its column, '
                f"or put quotes around a cell that holds {SEPARATORS[self.separator]}.",
                index,
            )
        if len(cells) > self.width and self.separator == ",":
            numbers = [name for name, field in self.words.fields.items() if field.type in (int, float)]
            for name in filter(self.columns.__contains__, (*numbers, "area_change_rate")):
                pair = ",".join(cells[self.columns[name] :][:2]).strip()
                if re.fullmatch("-?[0-9]+,[0-9]+ ?%?", pair):
                    fix = "Write it with a point, or put quotes around it."
                    raise invalid(f"The comma in {printable(pair)} parts it into two cells. {fix}", name)

    def _check_quotes(self, row: int, cells: list[str]) -> None:
        """A stray quote in a column that no one reads would otherwise swallow rows unnoticed."""
        for index, cell in enumerate(cells):
            for line in cell.split("\n")[1:]:
                terrain = line.split(self.separator)[self.columns.get("terrain", 0) :]
                is_a_row = line.count(self.separator) >= 2 and terrain and self.words.meaning(terrain[0])
                if line == _END or (is_a_row and re.search("[0-9]", line)):
                    raise self._open_quote(row, index)

    def _open_quote(self, row: int, index: int) -> SheetError:
        return SheetError("A quote opens here and is not closed. Close or remove it.", self.where(row, index))


def letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Header(NamedTuple):
    score: int = 0
    row: int = 0
    separator: str = ","
    titles: Sequence[str] = ()
    width: int = 0

    @property
    def has_coordinates(self) -> bool:
        return self.score >= PLACED


def find_header(text: str, words: Vocabulary, separators: Iterable[str] = SEPARATORS) -> Header:
    likeliest = Header()
    for separator in separators:
        for number, (cells, width) in enumerate(_top(text, separator), 1):
            found = {column_named(cell, words) for cell in cells}
            found |= _stand_ins(cells, found, words).keys()
            # A title row may happen to hold a word such as "terrain", so take the row with the most known
            # names.
            score = len(found - {None}) + _has_pair(found) * (COMPLETE if "terrain" in found else PLACED)
            if score > likeliest.score:
                likeliest = Header(score, number, separator, cells, width)
    return likeliest


def find_table(text: str, found: Header, job: Job, sheet_name: str = "") -> SheetTable:
    _check_lines(text)
    _, number, separator, header, width = found
    if not header:
        cause = f"No header is in its first {HEADER_WITHIN} rows." if text.strip() else "It is empty."
        raise SheetError(f"{cause} {FORMS} {_NEEDED}")
    if text.count(separator) > MAX_CELLS:
        raise SheetError(f"It has more than {MAX_CELLS:,} cells, which is the limit. Remove some columns.")
    if len(header) > MAX_COLUMNS:
        raise SheetError(f"It has more than {MAX_COLUMNS} columns, which is the limit. Remove some.")
    # Spreadsheets put semicolons between cells where the comma is the decimal mark.
    job.words.decimal_comma = separator == ";"
    table = SheetTable(text, separator, number, [*header], width, {}, job.words, sheet_name)
    _name_columns(table, job.is_update)
    return table


def _check_lines(text: str) -> None:
    """Refuses a sheet with too many lines, which is far quicker than finding out by parsing its rows."""
    lines = text.count("\n")
    if lines > MAX_LINES:
        raise SheetError(f"It has more than {MAX_LINES:,} lines, which is the limit. Make it smaller.")
    filled = re.finditer(r'[^\s,;|"].*', text)
    if lines >= MAX_FILLED_LINES and any(islice(filled, MAX_FILLED_LINES, None)):
        raise SheetError(
            f"It has more than {MAX_FILLED_LINES:,} lines that are not empty, "
            f"and a world has at most {MAX_HEXES:,} hexes. Make it smaller."
        )


def _name_columns(table: SheetTable, is_update: bool) -> None:
    for index, title in enumerate(table.header):
        if (name := column_named(title, table.words)) and (
            first := table.columns.setdefault(name, index)
        ) != index:
            where = table.where(table.header_row, index)
            raise SheetError(f"Column {letters(first)} gives {name} too. Remove or rename one.", where)
    table.columns.update(_stand_ins(table.header, set(table.columns), table.words))
    absent = [table.words.shortest(name) for name in table.words.parsers if name not in table.columns]
    for index, title in enumerate(table.header):
        if index not in table.columns.values() and (meant := misspelling_of(_without_unit(title), absent)):
            raise SheetError(
                f"This looks like {meant}. Spell it so, or give it a name less alike to have it passed over.",
                table.where(table.header_row, index),
            )
    has_fields = table.columns.keys() & (table.words.parsers if is_update else ["terrain"])
    if not (has_fields and _has_pair(set(table.columns))):
        titles = printable(", ".join(filter(None, map(str.strip, table.header))), 200)
        raise SheetError(f"The header has: {titles}. {_NEEDED}", f"row {table.header_row}")


def _has_pair(found: set[str | None]) -> bool:
    return any(found.issuperset(pair) for pair in PAIRS)


def _stand_ins(titles: list[str], found: set[str | None], words: Vocabulary) -> dict[str, int]:
    """The columns that give the coordinates or the terrain, where those `found` do not."""
    offered: dict[str, int] = {}
    for index, title in enumerate(titles):
        name = _STAND_INS.get(folded(_without_unit(title).replace("#", "")))
        if name and not column_named(title, words):
            offered.setdefault(name, index)
    wanted = [] if _has_pair(found) else [NUMBER] if NUMBER in offered else ["x", "y"]
    return {name: offered[name] for name in ("terrain", *wanted) if name in offered and name not in found}


def column_named(title: str, words: Vocabulary) -> str | None:
    # A declared field's name may hold a word such as "percent", so the unit is left on at first.
    whole = words.field_named(re.split(r"[(\[]", title[:80])[0].strip("#? "))
    if whole and whole.startswith(CUSTOM):
        return whole
    title = _without_unit(title).lstrip("# ")
    return words.field_named(title) or _OTHER_NAMES.get(folded(title))


def _without_unit(title: str) -> str:
    return _PERCENT.sub("", re.split(r"[(\[]", title[:80])[0]).rstrip(", ")


def _top(text: str, separator: str) -> Iterator[tuple[list[str], int]]:
    """The first rows, each without its trailing empty cells, and with its full width."""
    try:
        for cells in islice(_records(text[:_TOP], separator), HEADER_WITHIN):
            width = len(cells)
            while cells and not cells[-1].strip():
                cells.pop()
            yield cells[: MAX_COLUMNS + 1], width
    except csv.Error:
        return


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Parses CSV. The last record is the sentinel `_END`, unless an unclosed quote has swallowed it."""
    lines = (f"{match[1]}\n" for match in re.finditer(r"(.*)\n?", text))
    return csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
