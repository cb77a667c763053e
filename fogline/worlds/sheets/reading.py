"""From a spreadsheet to a world."""

from collections.abc import Callable
from operator import itemgetter
from typing import TypeVar

from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds import report
from fogline.worlds.draft import MAX_HEXES, Imported, WorldDraft, WorldError, check_size
from fogline.worlds.fields import CUSTOM, FieldValues, bare_hex
from fogline.worlds.files import Source, printable
from fogline.worlds.gathering import AreaBook, key_sites
from fogline.worlds.sheets.cells import as_text
from fogline.worlds.sheets.table import PAIRS, SEPARATORS, SheetError, SheetTable, find_table, letters
from fogline.worlds.spelling import folded, number, plain, whole

T = TypeVar("T")

MAX_FAULTS = 10


def read_sheet(source: Source, text: str, shift: bool = False, rules: Rules | None = None) -> Imported:
    """Reads CSV text. With `shift`, the hexes are moved so that they start at the world's corner."""
    faults: list[SheetError] = []
    try:
        sheet = _Sheet(find_table(text, rules or Rules()), shift)
        sheet.read(faults)
        if not faults:
            return sheet.imported(report.named_after(source))
    except SheetError as fault:
        faults.append(fault)
    raise WorldError("\n".join(f"{source}{fault}" for fault in faults))


class _Sheet:
    def __init__(self, table: SheetTable, shift: bool) -> None:
        self.table, self.shift, self.words = table, shift, table.words
        self.pairs = [pair for pair in PAIRS if table.columns.keys() >= set(pair)]
        self.fields = [name for name in table.columns if name in self.words.parsers]
        self._choices = {
            name: set(map(folded, it.choices)) for name, it in self.words.fields.items() if it.choices
        }
        self._choices["terrain"] = set(map(folded, self.words.rules.terrains))
        self._needed = ["terrain", *(name for pair in self.pairs for name in pair)]
        self.lands: dict[Hex, TrueHex] = {}
        self.rows: dict[Hex, int] = {}
        self.areas = AreaBook()
        self.comments: list[int] = []
        self.hexless: list[int] = []
        # A cache: most rows of a large sheet have the same fields as some other row.
        self._land_by_texts: dict[object, TrueHex] = {}
        self._field_cells = itemgetter(*(table.columns[name] for name in self.fields))
        self._numbers: dict[str, int] = {}
        self._site_names: dict[str, str] = {}  # as each was first spelt

    def read(self, faults: list[SheetError]) -> None:
        for row, cells in self.table.rows():
            try:
                self._read_row(row, cells)
            except Refusal as refusal:
                column = (refusal.field or [""])[0]
                where = self.table.where(row, int(column) if column.isdecimal() else column)
                faults.append(SheetError(refusal.message, where))
            if len(faults) >= MAX_FAULTS:
                raise SheetError(f"There may be more after row {row}.")
            if len(self.lands) > MAX_HEXES:
                raise SheetError(f"A world has at most {MAX_HEXES:,} hexes. Make it smaller.", f"row {row}")

    def _read_row(self, row: int, cells: list[str]) -> None:
        if cells[0].startswith(("# ", "// ")):
            self.comments.append(row)
            return
        self.table.check_width(cells)
        if self._is_empty(cells):
            self.hexless.append(row)
            return
        hex, texts = self._hex(cells), self._field_cells(cells)
        if texts not in self._land_by_texts:
            fields = self._fields(cells)
            if (name := fields.get("site_name")) and "site_key" not in fields:
                fields["site_name"] = self._site_names.setdefault(plain(name), name)
            self._land_by_texts[texts] = self.areas.enter(self.words.land_of(fields), fields, f"row {row}")
        land, first = self._land_by_texts[texts], self.rows.setdefault(hex, row)
        if self.lands.setdefault(hex, land) != land:
            raise invalid(f"Row {first} gives this hex too, differently. Keep one of them.", self.pairs[0][0])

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
            if name == "water_coverage" and text and self.table.in_percent(name):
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

    def _hex(self, cells: list[str]) -> Hex:
        given = [pair for pair in self.pairs if any(cells[self.table.columns[name]].strip() for name in pair)]
        found = None
        for across, down in given or self.pairs:
            x, y = self._coordinate(cells, across), self._coordinate(cells, down)
            hex = Hex(x, y) if across == "q" else Hex.at(x, y)
            if found and found != hex:
                raise invalid(
                    f"q and r make this column {found.column}, row {found.row}. "
                    "Make them agree, or clear one pair.",
                    across if found.q != hex.q else down,
                )
            if not self.shift and min(hex.column, hex.row) < 0:
                raise invalid(
                    f"This is column {hex.column}, row {hex.row}, and a world starts at 0, 0. "
                    "Mend it, or use the shift option to move the whole map into place.",
                    across if hex.column < 0 else down,
                )
            found = hex
        assert found
        return found

    def imported(self, name: str) -> Imported:
        table, rules = self.table, self.words.rules
        if not self.lands:
            raise SheetError("No hex is listed below the header.", f"row {table.header_row}")
        # Shift by an even number of columns: odd columns sit lower, so an odd shift would change which hexes
        # are neighbours.
        west = min(hex.column for hex in self.lands) // 2 * 2 if self.shift else 0
        north = min(hex.row for hex in self.lands) if self.shift else 0
        size = self._size(west, north)
        hexes = dict.fromkeys(size.hexes(), bare_hex(TerrainFamily.OCEAN))
        hexes.update((Hex(q - west, r - north + west // 2), land) for (q, r), land in self.lands.items())
        key_sites(hexes, lambda hex: (site := hexes[hex].site) and (site.kind, site.name))
        passed_over = self._passed_over()
        draft = WorldDraft(name, size, hexes, self.areas.close(hexes, rules, passed_over))
        read = [
            f"A sheet of {report.counted(len(self.lands), 'hex')}, "
            f"separated by {SEPARATORS[table.separator]}, "
            f"with its header in row {table.header_row}.",
            f"Columns: {', '.join([*(name for pair in self.pairs for name in pair), *self.fields])}.",
            *report.land_lines(draft, rules, len(hexes) - len(self.lands), "row"),
        ]
        for field in rules.fields.custom:
            if (
                CUSTOM + field.name not in table.columns
                and (self.words.field_named(field.name) or field.name) in table.columns
            ):
                read.append(
                    f"The column {field.name} is Fogline's. For the game's, write {CUSTOM}{field.name}."
                )
        if west or north:
            read.append(f"Shifted: {-west:+} to each q, and {west // 2 - north:+} to each r.")
        elif all(hex.column and hex.row for hex in self.lands):
            read.append(
                "No hex is in column 0 or row 0, so both are ocean. Odd columns lie half a hex lower."
            )
        return Imported(draft, (*read, report.foothold_line(draft, rules)), tuple(passed_over))

    def _size(self, west: int, north: int) -> Size:
        east, south = max(self.lands), max(self.lands, key=lambda hex: hex.row)
        size = Size(east.column - west + 1, south.row - north + 1)
        try:
            check_size(size)
        except WorldError as error:
            farthest, side = (east, 0) if size.columns > size.rows else (south, 1)
            where = self.table.where(self.rows[farthest], self.pairs[0][side])
            raise SheetError(f"{error} This hex lies farthest out.", where) from error
        return size

    def _passed_over(self) -> list[str]:
        table = self.table
        used = {table.columns[name] for name in (*self.fields, *(n for pair in self.pairs for n in pair))}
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


def _as_percentage(text: str) -> str:
    """Under a header that says %, 40 means 40%. 0.4 is ambiguous, and is refused."""
    if 0 < number(text, 100) < 1:
        raise invalid(f"The header says %, so {text} could mean two things. Write it with a % sign.")
    return f"{text}%"
