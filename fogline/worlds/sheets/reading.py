"""From a spreadsheet's rows to cells."""

import re
from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter
from typing import TypeVar

from fogline.rules.hexes import Hex
from fogline.rules.refusals import Refusal, invalid
from fogline.worlds import report
from fogline.worlds.cells import Cells, Job
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import CUSTOM, FieldValues, UnknownWord
from fogline.worlds.files import option, printable
from fogline.worlds.layouts import Layout
from fogline.worlds.sheets.escaping import as_text
from fogline.worlds.sheets.table import (
    NUMBER,
    PAIRS,
    SEPARATORS,
    Header,
    SheetError,
    SheetTable,
    find_table,
    letters,
)
from fogline.worlds.spelling import folded, number, plain, whole

T = TypeVar("T")

_USUAL_LAYOUTS = {"q": Layout.AXIAL, "column": Layout.ODD_Q, "x": Layout.ODD_Q, NUMBER: Layout.EVEN_Q}
_DIGITS = re.compile(r"""[#'="\s]*([0-9]{1,6})(?:\.0)?["\s]*""")
_PARTED = re.compile(r"([0-9]{2})[-.,]([0-9]{2})|([0-9]{3})[-.,]([0-9]{3})")


def read_sheet(job: Job, text: str, header: Header, name: str = "") -> Cells:
    """Reads CSV text. It has a `name` if it is from a workbook."""
    sheet = None
    try:
        sheet = _Sheet(job, find_table(text, header, job, name))
        sheet.read()
    except SheetError as fault:
        earlier = sheet.cells.fault_lines() if sheet else []
        raise WorldError("\n".join([*earlier, f"{job.source}{fault}"])) from fault
    return sheet.cells


class _Sheet:
    def __init__(self, job: Job, table: SheetTable) -> None:
        self.job, self.table, self.words = job, table, job.words
        self.pairs = [pair for pair in PAIRS if table.columns.keys() >= set(pair)]
        if job.layout:  # which cannot be true of both pairs
            self.pairs = [self.pairs[0 if job.layout is Layout.AXIAL else -1]]
        self.layouts = {across: job.layout or _USUAL_LAYOUTS[across] for across, _ in self.pairs}
        self.coordinates = [*dict.fromkeys(name for pair in self.pairs for name in pair)]
        self.fields = [name for name in table.columns if name in self.words.parsers]
        self.cells = Cells(
            job, self.layouts[self.pairs[0][0]], "row", self._where, self.pairs[0], set(self.fields)
        )
        self._choices = {
            name: set(map(folded, it.choices)) for name, it in self.words.fields.items() if it.choices
        }
        self._choices["terrain"] = set(map(folded, [*self.words.rules.terrains, *self.words.legend])) - {""}
        self._needed = [name for name in ("terrain", *self.coordinates) if name in table.columns]
        self.comments: list[int] = []
        self.hexless: list[int] = []
        # A cache: most rows of a large sheet have the same fields as some other row.
        self._by_texts: dict[object, FieldValues | UnknownWord] = {}
        self._field_cells = itemgetter(*(table.columns[name] for name in self.fields))
        self._numbers: dict[str, int] = {}
        self._site_names: dict[str, str] = {}  # as each was first spelt
        self._row_digits = 2
        self._has_fractions = False

    def _where(self, row: int, column: str) -> str:
        return self.table.where(row, int(column) if column.isdecimal() else column)

    def read(self) -> None:
        self._survey()
        count = 0
        for row, cells in self.table.rows():
            count += self._read_row(row, cells)
        if not count:
            raise SheetError("No hex is listed below the header.", f"row {self.table.header_row}")
        self.cells.read += self._read_lines()
        self.cells.passed_over += self._passed_over()

    def _survey(self) -> None:
        """Settles what only a whole column can show."""
        if NUMBER in self.coordinates:
            numbers = [found[1] for it in self._column(NUMBER) if (found := _DIGITS.fullmatch(it))]
            self._row_digits = _row_digits(numbers)
        if self.table.sheet_name and "water_coverage" in self.fields:
            # A workbook holds 40% as 0.4.
            with suppress(Refusal):
                cells = self._column("water_coverage")
                self._has_fractions = all(number(it, 1) <= 1 for it in cells if it[:1].isdigit())

    def _column(self, name: str) -> list[str]:
        return [cells[self.table.columns[name]].strip() for _, cells in self.table.rows()]

    def _read_row(self, row: int, cells: list[str]) -> bool:
        """Returns whether the row is about a hex."""
        if cells[0].startswith(("# ", "// ")):
            self.comments.append(row)
            return False
        hex = None
        try:
            self.table.check_width(cells)
            if self._is_empty(cells):
                self.hexless.append(row)
                return False
            hex, texts = self._hex(cells), self._field_cells(cells)
            if texts not in self._by_texts:
                self._by_texts[texts] = self._described(cells)
            if isinstance(fields := self._by_texts[texts], UnknownWord):
                self.cells.refuse(row, fields, hex)
            else:
                self.cells.add(hex, fields, row)
        except Refusal as refusal:
            self.cells.refuse(row, refusal, hex)
        return True

    def _described(self, cells: list[str]) -> FieldValues | UnknownWord:
        """An unknown word is returned, to be cached, since every row that has it is counted."""
        try:
            fields = self._fields(cells)
        except UnknownWord as unknown:
            return unknown.with_traceback(None)
        if (name := fields.get("site_name")) and "site_key" not in fields:
            fields["site_name"] = self._site_names.setdefault(plain(name), name)
        return fields

    def _is_empty(self, cells: list[str]) -> bool:
        """Whether a row has no hex. Unticked checkboxes (FALSE) and notes may go on below the last hex."""
        columns = self.table.columns
        if any(cells[columns[name]].strip() for name in self._needed):
            return False
        return all(value is False for value in self._fields(cells).values())

    def _fields(self, cells: list[str]) -> FieldValues:
        return self.words.read({name: self._cell(cells, name, str) for name in self.fields})

    def _cell(self, cells: list[str], name: str, read: Callable[[str], T]) -> T:
        cell = cells[self.table.columns[name]]
        try:
            # A declared word, such as "none", is not a blank.
            text = cell if folded(cell[:80]) in self._choices.get(name, ()) else as_text(cell)
            if name == "water_coverage" and text and self.table.in_percent(name) and not self._has_fractions:
                text = text if "%" in text else _as_percentage(text)
            return read(text)
        except Refusal as refusal:
            raise invalid(refusal.message, name) from refusal

    def _coordinate(self, cells: list[str], name: str) -> int:
        cell = cells[self.table.columns[name]]
        if cell not in self._numbers:
            if not self._cell(cells, name, str):
                raise invalid("A hex needs both of its coordinates. Fill this in, or remove the row.", name)
            self._numbers[cell] = self._cell(cells, name, whole)
        return self._numbers[cell]

    def _hex_number(self, text: str) -> tuple[int, int]:
        word = plain(text).lstrip("#'")
        if parted := _PARTED.fullmatch(word):
            return int(parted[1] or parted[3]), int(parted[2] or parted[4])
        if not (digits := _DIGITS.fullmatch(word)):
            cause = f'"{printable(text)}" is not a hex\'s number' if word else "A hex needs its number"
            raise invalid(f"{cause}. Write its column and then its row, as in 0101.")
        if len(digits[1]) > 2 * self._row_digits:
            raise invalid(
                f'"{digits[1]}" has more digits than the other numbers. '
                "Mend it, or put a point between its column and its row, as in 101.017."
            )
        return divmod(int(digits[1]), int(10**self._row_digits))

    def _hex(self, cells: list[str]) -> Hex:
        given = [pair for pair in self.pairs if any(cells[self.table.columns[name]].strip() for name in pair)]
        found = None
        for across, down in given or self.pairs:
            if across == NUMBER:
                x, y = self._cell(cells, NUMBER, self._hex_number)
            else:
                x, y = self._coordinate(cells, across), self._coordinate(cells, down)
            hex = self.layouts[across].hex_at(x, y)
            if found and found != hex:
                raise invalid(
                    f"q and r make this column {found.column}, row {found.row}. "
                    "Make them agree, or clear one pair.",
                    across if found.q != hex.q else down,
                )
            found = hex
        assert found
        return found

    def _read_lines(self) -> list[str]:
        table, hexes = self.table, self.cells.values
        form = f"separated by {SEPARATORS[table.separator]}"
        lines = [
            f"A sheet of {report.counted(len(hexes), 'hex')}, "
            f"{f'named {table.sheet_name} in its workbook' if table.sheet_name else form}, "
            f"with its header in row {table.header_row}.",
            f"Columns: {', '.join([*self.coordinates, *self.fields])}.",
        ]
        for field in self.words.rules.fields.custom:
            if (
                CUSTOM + field.name not in table.columns
                and (self.words.field_named(field.name) or field.name) in table.columns
            ):
                lines.append(
                    f"The column {field.name} is Fogline's. For the game's, write {CUSTOM}{field.name}."
                )
        if hexes and self.coordinates == ["q", "r"] and not self.job.layout:
            wide, high = (max(each) - min(each) + 1 for each in zip(*hexes, strict=True))
            # A map of that shape in true axial coordinates would be a slanted one, which few people draw.
            if wide > 2 and high > 1 and len(hexes) >= 0.95 * wide * high and min(r for _, r in hexes) >= 0:
                lines.append(
                    f"Warning: q and r fill a rectangle of {wide}x{high}, which as axial coordinates makes a "
                    "slanted map. If they are columns and rows, give "
                    f"{option(self.job.source, 'layout')} odd-q or even-q."
                )
        return lines

    def _passed_over(self) -> list[str]:
        table = self.table
        used = {table.columns[name] for name in (*self.fields, *self.coordinates)}
        unused = [
            f'{letters(index)} "{printable(title.strip(), 40)}"'
            for index, title in enumerate(table.header)
            if index not in used and title.strip()
        ]
        lines = [f"Columns that name no field: {report.listed(unused)}."] if unused else []
        if table.header_row > 1:
            lines.append(f"{report.counted(table.header_row - 1, 'row')} above the header.")
        if self.comments:
            lines.append(f"Comments, in rows {report.listed(self.comments)}.")
        if self.hexless:
            lines.append(f"Rows that name no hex: {report.listed(self.hexless)}.")
        return lines


def _row_digits(numbers: list[str]) -> int:
    """How many of a hex number's digits are its row, where a spreadsheet may have dropped leading zeros."""
    short = [int(it) for it in numbers if len(it) <= 4]

    def extent(rows: int) -> int:
        return (max(short) // rows + 1) * (max(it % rows for it in short) + 1)

    # A long number may be a slip, so the short ones must not make a larger map for being read like it.
    return 2 if short and (len(short) == len(numbers) or extent(100) < extent(1000)) else 3


def _as_percentage(text: str) -> str:
    """Under a header that says %, 40 means 40%. 0.4 is ambiguous, and is refused."""
    if 0 < number(text, 100) < 1:
        raise invalid(f"The header says %, so {text} could mean two things. Write it with a % sign.")
    return f"{text}%"
