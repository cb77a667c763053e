"""The one path from numbered cells and their words to a world, or to an update of one."""

from collections import Counter
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field

from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds import report
from fogline.worlds.draft import MAX_HEXES, Imported, Update, WorldDraft, WorldError, check_size
from fogline.worlds.fields import BLANK, FieldValues, UnknownWord, Vocabulary, bare_hex
from fogline.worlds.files import Source
from fogline.worlds.gathering import AreaBook, key_sites, twice_named
from fogline.worlds.layouts import Layout
from fogline.worlds.legend import how_to_fill_in, table_to_fill_in

MAX_FAULTS = 10


@dataclass(frozen=True)
class Job:
    """A file, and how it is to be read."""

    source: Source
    words: Vocabulary
    legend: Source | None = None
    layout: Layout | None = None
    shift: bool = False
    is_update: bool = False


@dataclass
class Cells:
    """Collects what the rows of a file say of each hex, and their faults."""

    job: Job
    layout: Layout
    unit: str  # what the file calls a row
    where: Callable[[int, str], str]  # names a row, or a field of it
    coordinates: tuple[str, str] = ("", "")  # the fields to blame for a hex that is out of place
    columns: Set[str] = frozenset()  # the fields that every row has a cell for
    usual_site: str = ""  # the kind of a site that has only a name
    read: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.words = self.job.words
        self.values: dict[Hex, FieldValues] = {}  # rows that are alike share one
        self.rows: dict[Hex, int] = {}
        self._faults: list[tuple[int, str]] = []
        self._unknown, self._first_in = Counter[str](), dict[str, int]()
        self._unknown_rows: set[int] = set()
        self._unread: set[Hex] = set()
        self._is_fitted = False

    def add(self, hex: Hex, values: FieldValues, row: int) -> None:
        """Several rows may describe one hex. Their lists are added together, and the rest must agree."""
        if min(hex.column, hex.row) < 0 and not (
            self.job.shift or self.layout.is_pointy or self.job.is_update
        ):
            raise invalid(
                f"This is column {hex.column}, row {hex.row}, and a world starts at 0, 0. "
                "Mend it, or use the shift option to move the whole map into place.",
                self.coordinates[hex.column >= 0],
            )
        first, held = self.rows.setdefault(hex, row), self.values.setdefault(hex, values)
        if held is not values and held != values:
            both = self.values[hex] = self.words.layered(held, values)
            for name, value in held.items():
                if both[name] != value and both[name] is values[name]:
                    self.values[hex] = held
                    why = f"{self.unit.capitalize()} {first} gives this hex too, with another {name}."
                    raise invalid(f"{why} Keep one of them.", name)
        if len(self.values) > MAX_HEXES:
            self.refuse(row, invalid(f"A world has at most {MAX_HEXES:,} hexes. Make it smaller."))
            self.check()

    def refuse(self, row: int, refusal: Refusal, hex: Hex | None = None) -> None:
        """Notes a fault, so that several are reported at once."""
        if hex:
            self._unread.add(hex)
        if isinstance(refusal, UnknownWord):
            self._unknown[refusal.word] += 1
            self._first_in.setdefault(refusal.word, row)
            self._unknown_rows.add(row)
            return
        self._faults.append((row, f"{self.where(row, (refusal.field or [''])[0])}: {refusal.message}"))
        if len(self._faults) >= MAX_FAULTS:
            more = f"{self.job.source}: There may be more after {self.unit} {row}."
            raise WorldError("\n".join([*self.fault_lines(), more]))

    def fault_lines(self) -> list[str]:
        return [f"{self.job.source}, {fault}" for _, fault in sorted(self._faults)]

    def check(self) -> None:
        if lines := [*self.fault_lines(), *self._legend_to_fill_in()]:
            raise WorldError("\n".join(lines))

    def _legend_to_fill_in(self) -> Iterator[str]:
        notes = {
            word: f"{report.counted(count, self.unit)}{' with no terrain' * (word == BLANK)}, "
            f"from {self.unit} {self._first_in[word]}"
            for word, count in self._unknown.most_common()
        }
        if notes:
            first, more = self.where(min(self._unknown_rows), "terrain"), len(self._unknown_rows) - 1
            others = f", nor for {report.counted(more, f'more {self.unit}')}" if more else ""
            yield f"{self.job.source}, {first}: No terrain is known here{others}."
            yield f"{how_to_fill_in(self.job.source, self.job.legend)}, or mend the file."
            yield from table_to_fill_in("words", notes, self.words)

    def update(self) -> Update:
        self._fill_blanks()
        self.check()
        self._place()
        return Update(
            str(self.job.source),
            self.values,
            self.columns,
            self._size() if self._is_fitted else None,
            (*self.read, *report.word_lines(self.words)),
            tuple(self.passed_over),
            self.rows,
            self.unit,
            self.usual_site,
        )

    def world(self) -> Imported:
        self._fill_blanks()
        rules, areas = self.words.rules, AreaBook()
        lands = self._lands(areas)
        self.check()
        self._place()
        size = self._size()
        hexes = dict.fromkeys(size.hexes(), bare_hex(TerrainFamily.OCEAN))
        hexes.update((hex, lands[id(values)]) for hex, values in self.values.items())
        key_sites(hexes, lambda hex: (site := hexes[hex].site) and (site.kind, site.name))
        for hex, why in twice_named(hexes):
            self.refuse(self.rows[hex], invalid(why, "site_name"))
        self.check()
        draft = WorldDraft(
            report.named_after(self.job.source), size, hexes, areas.close(hexes, rules, self.passed_over)
        )
        land = report.land_lines(draft, rules, len(hexes) - len(self.values), self.unit)
        if not self._is_fitted and all(hex.column and hex.row for hex in self.values):
            land.append(
                "No hex is in column 0 or row 0, so both are ocean. Odd columns lie half a hex lower."
            )
        read = (*self.read, *report.word_lines(self.words), *land, report.foothold_line(draft, rules))
        return Imported(draft, read, tuple(self.passed_over))

    def _fill_blanks(self) -> None:
        """In an update, a hex keeps the terrain that it has, unless the legend has one for blanks."""
        if self.job.is_update and not (self.words.legend.get(BLANK) and "terrain" in self.columns):
            return
        ignored, filled = [], dict[int, tuple[FieldValues, FieldValues]]()
        for hex, values in self.values.items():
            if self.words.is_ground(values):
                continue
            if BLANK not in self.words.legend:
                if hex not in self._unread:
                    self.refuse(self.rows[hex], UnknownWord("", ""), hex)
            elif not (usual := self.words.use(BLANK)):
                ignored.append(hex)
            else:
                if id(values) not in filled:  # it is kept there too, so that its id is not used again
                    filled[id(values)] = values, self.words.layered(usual, values)
                self.values[hex] = filled[id(values)][1]
        if ignored:
            rows = report.listed([self.rows[hex] for hex in ignored])
            self.passed_over.append(
                f"Hexes with no terrain, which the legend ignores, in {self.unit}s {rows}."
            )
            for hex in ignored:
                del self.values[hex]

    def _lands(self, areas: AreaBook) -> dict[int, TrueHex]:
        """The land for each of the shared values, by its `id`."""
        lands: dict[int, TrueHex] = {}
        for hex, values in self.values.items():
            if id(values) not in lands and hex not in self._unread:
                row = self.rows[hex]
                usual = {"site_kind": self.usual_site} if self.usual_site and "site_name" in values else {}
                try:
                    land = self.words.land_of(usual | values)
                    lands[id(values)] = areas.enter(land, values, f"{self.unit} {row}")
                except Refusal as refusal:
                    self.refuse(row, refusal)
        return lands

    def _place(self) -> None:
        """Moves the hexes to where they lie in the world."""
        if not self.values:
            raise WorldError(f"{self.job.source}: It lists no hex that has a terrain.")
        if self.layout is Layout.EVEN_Q:
            self.read.append("Even columns lie lower, so the file's column x, row y is column x + 1, row y.")
        if self.layout.is_pointy:
            self._turn()
        elif self.job.shift:
            self._shift()

    def _size(self) -> Size:
        east, south = max(self.values), max(self.values, key=lambda hex: hex.row)
        size = Size(east.column + 1, south.row + 1)
        try:
            check_size(size)
        except WorldError as error:
            farthest, side = (east, 0) if size.columns > size.rows else (south, 1)
            why = f"{error} This hex lies farthest out."
            self.refuse(self.rows[farthest], invalid(why, self.coordinates[side]))
            self.check()
        return size

    def _shift(self) -> None:
        # By an even number of columns: odd ones lie lower, so an odd shift would change which hexes touch.
        west, north = min(self.values).column // 2 * 2, min(hex.row for hex in self.values)
        if west or north:
            self._move([Hex(q - west, r - north + west // 2) for q, r in self.values])
            self.read.append(f"Shifted: {-west:+} to each q, and {west // 2 - north:+} to each r.")

    def _turn(self) -> None:
        import numpy as np  # which is slow to load

        from fogline.worlds.placement import place

        even, (u, y) = self.layout is Layout.EVEN_R, np.array([*self.values], np.int64).T
        x = u + (y + even) // 2
        placement = place(False, even, x, y)
        q, r = placement.hexes(x, y)
        self._move([*map(Hex, q.tolist(), r.tolist())])
        self.read.append(placement.describe("The file's cell"))

    def _move(self, places: list[Hex]) -> None:
        self.rows = {new: self.rows[old] for old, new in zip(self.values, places, strict=True)}
        self.values, self._is_fitted = dict(zip(places, self.values.values(), strict=True)), True
