"""Finding the table in a sheet: its separator, its header, and the rows beneath."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.worlds.draft import MAX_HEXES
from fogline.worlds.fields import CUSTOM, Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.spelling import folded, misspelling_of

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
PAIRS = (("q", "r"), ("column", "row"))
HEADER_WITHIN = 100  # rows
MAX_LINES = 4 * MAX_HEXES
MAX_FILLED_LINES = MAX_HEXES + 1000
MAX_CELLS = 64 * MAX_HEXES
MAX_COLUMNS = 256

# Extra column names for sheets only. A Tiled map's properties with these names may be meant for another
# program.
_OTHER_NAMES = {
    **{name: name for pair in PAIRS for name in pair},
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
_TOP = 2**20  # characters in which to look for the header
_PERCENT = re.compile(r"%|pct|percent(?:age)?", re.IGNORECASE)
_END = "\0end"
_NEEDED = "A sheet needs the columns q and r, or column and row, and terrain."


class SheetError(Exception):
    """An error in a sheet. `read_sheet` puts the file's name before the message."""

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
                if "\n" in whole:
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
                terrain = line.split(self.separator)[self.columns["terrain"] :]
                is_a_row = (
                    line.count(self.separator) >= 2 and terrain and self.words.terrain_named(terrain[0])
                )
                if line == _END or (is_a_row and re.search("[0-9]", line)):
                    raise self._open_quote(row, index)

    def _open_quote(self, row: int, index: int) -> SheetError:
        return SheetError("A quote opens here and is not closed. Close or remove it.", self.where(row, index))


def letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def find_table(text: str, rules: Rules) -> SheetTable:
    words = Vocabulary(rules)
    _check_lines(text)
    likeliest: tuple[int, int, str, list[str], int] = (0, 0, ",", [], 0)
    for separator in SEPARATORS:
        for number, (cells, width) in enumerate(_top(text, separator), 1):
            found = {column_named(cell, words) for cell in cells}
            # A title row may happen to hold a word such as "terrain", so take the row with the most known
            # names.
            score = len(found - {None}) + 100 * _is_complete(found)
            if score > likeliest[0]:
                likeliest = score, number, separator, cells, width
    _, number, separator, header, width = likeliest
    if not header:
        cause = f"No header is in its first {HEADER_WITHIN} rows." if text.strip() else "It is empty."
        raise SheetError(f"{cause} Give a Tiled map, a world file or a sheet. {_NEEDED}")
    if text.count(separator) > MAX_CELLS:
        raise SheetError(f"It has more than {MAX_CELLS:,} cells, which is the limit. Remove some columns.")
    if len(header) > MAX_COLUMNS:
        raise SheetError(f"It has more than {MAX_COLUMNS} columns, which is the limit. Remove some.")
    # Spreadsheets put semicolons between cells where the comma is the decimal mark.
    table = SheetTable(text, separator, number, header, width, {}, Vocabulary(rules, separator == ";"))
    _name_columns(table)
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


def _name_columns(table: SheetTable) -> None:
    for index, title in enumerate(table.header):
        if (name := column_named(title, table.words)) and (
            first := table.columns.setdefault(name, index)
        ) != index:
            where = table.where(table.header_row, index)
            raise SheetError(f"Column {letters(first)} gives {name} too. Remove or rename one.", where)
    absent = [table.words.shortest(name) for name in table.words.parsers if name not in table.columns]
    for index, title in enumerate(table.header):
        if not column_named(title, table.words) and (meant := misspelling_of(_without_unit(title), absent)):
            raise SheetError(
                f"This looks like {meant}. Spell it so, or give it a name less alike to have it passed over.",
                table.where(table.header_row, index),
            )
    if not _is_complete(set(table.columns)):
        titles = printable(", ".join(filter(None, map(str.strip, table.header))), 200)
        raise SheetError(f"The header has: {titles}. {_NEEDED}", f"row {table.header_row}")


def _is_complete(found: set[str | None]) -> bool:
    return "terrain" in found and any(found.issuperset(pair) for pair in PAIRS)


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
