"""Text Mapper's text: a line of words for each hex, and lines of waypoints for roads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from fogline.rules.hexes import Hex, distance, neighbours
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world.land import MovementClass
from fogline.worlds.cells import Cells, Job
from fogline.worlds.draft import MAX_HEXES, WorldError
from fogline.worlds.fields import FieldValues, UnknownWord, word_key
from fogline.worlds.files import printable
from fogline.worlds.layouts import Layout
from fogline.worlds.report import counted, listed

MAX_LINES = MAX_STEPS = 2 * MAX_HEXES
# A third pair of digits is a level, as of a dungeon.
_POINT = r"(?:(-?[0-9]{2,4})\.(-?[0-9]{2,4})(?:\.([0-9]{2}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?)"
_LINE = re.compile(rf"(?P<points>{_POINT}(?:-{_POINT})*+)(?P<rest>\s.*|$)")
_A_HEX = re.compile(rf"^[ \t]*{_POINT}(?:-{_POINT})*+[ \t]+[\"a-zA-Z]", re.MULTILINE)
_LABEL = re.compile(r'(?:\bname=)?["\u201c\u201d]([^"\u201c\u201d]*)["\u201c\u201d]')
# The Obsidian plug-in's options, and the layout by whether a map is horizontal and whether it is swapped.
_OPTION = re.compile(r"^[ \t]*option[ \t]+(horizontal|swap-even-odd)\b", re.MULTILINE)
_LAYOUTS = {
    (False, False): Layout.EVEN_Q,
    (False, True): Layout.ODD_Q,
    (True, False): Layout.EVEN_R,
    (True, True): Layout.ODD_R,
}
_SITES = re.compile(
    "capital|city|town|village|hamlet|thorp|house|inn|camp|castle|keep|fort|tower|shrine|temple|ruins?|cave"
    "|mine|dungeon|den"
)


def is_text_mapper(text: str) -> bool:
    return _A_HEX.search(text, 0, 2**20) is not None


def read_text_mapper(job: Job, text: str) -> Cells:
    if text.count("\n") > MAX_LINES:
        raise WorldError(f"{job.source} has more than {MAX_LINES:,} lines, which is the limit.")
    layout = (
        job.layout or _LAYOUTS["horizontal" in (options := _OPTION.findall(text)), "swap-even-odd" in options]
    )
    return _Map(job, layout).read(text)


class _Map:
    def __init__(self, job: Job, layout: Layout) -> None:
        self.words = job.words
        self.cells = Cells(job, layout, "line", lambda line, _: f"line {line}", usual_site="landmark")
        self._paths: list[tuple[int, list[Hex], FieldValues]] = []
        self._skipped = defaultdict[str, list[object]](list)
        self._unused, self._steps = Counter[str](), 0
        self._meant_by = cache(self._meaning)  # most lines have the same words as some other line

    def read(self, text: str) -> Cells:
        cells = self.cells
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if match := _LINE.fullmatch(line):
                self._read_line(number, match["points"], match["rest"])
            elif re.match(r"-?[0-9]", line):
                why = f'"{printable(line, 40)}" does not start with a hex\'s number, such as 0101.'
                cells.refuse(number, invalid(why))
            elif line.startswith("include "):
                self._skipped["Files to include, which are never fetched"].append(printable(line[8:].strip()))
            elif line and not line.startswith("#") and not _OPTION.match(line):
                self._skipped["Lines about how the map is drawn"].append(number)
        # Last, since a path may be listed before its hexes.
        for number, waypoints, values in self._paths:
            self._lay(number, waypoints, values)
        hexes, paths = counted(len(cells.values), "hex"), counted(len(self._paths), "path")
        cells.read.append(f"A Text Mapper map of {hexes} and {paths}, read as {cells.layout}.")
        if self._unused:
            unused = [f"{word} ({count:,})" for word, count in self._unused.most_common()]
            self._skipped["Words that mean nothing here, unless a legend explains them"] += unused
        cells.passed_over += [f"{what}: {listed(things)}." for what, things in self._skipped.items()]
        return cells

    def _read_line(self, number: int, points: str, rest: str) -> None:
        found = [[int(it) for it in each.groups() if it] for each in re.finditer(f"{_POINT}(?:-|$)", points)]
        if any(any(numbers[2:]) for numbers in found):
            self._skipped["Lines about other levels"].append(number)
            return
        hexes = [self.cells.layout.hex_at(x, y) for x, y, *_ in found]
        label = next(filter(str.strip, _LABEL.findall(rest)), "").rpartition("|")[2]  # after any link
        # A number after a label is the size of its letters.
        words = [word for word in _LABEL.sub(" ", rest).split() if not word.isdecimal()]
        try:
            if any(mark in word for word in words for mark in '"\u201c\u201d'):
                raise invalid("A quote opens here and is not closed. Close or remove it.")
            if len(hexes) > 1:
                self._read_path(number, hexes, words)
            else:
                self._read_hex(number, hexes[0], words, label)
        except Refusal as refusal:
            self.cells.refuse(number, refusal, hexes[0])

    def _meaning(self, *words: str) -> tuple[FieldValues, list[str]]:
        """What a line's words add up to, and those of them that are unknown."""
        values: FieldValues = {}
        unknown = []
        # Each is a picture that is drawn over those before it.
        for word in words:
            last = word_key(word).split()[-1]  # as of fir-forest or large-town
            if known := next((it for it in (word, last) if self.words.meaning(it) is not None), None):
                values = self.words.layered(values, self.words.use(known))
            elif _SITES.fullmatch(last):
                values["site_kind"] = last
            else:
                unknown.append(word_key(word))
        return values, unknown

    def _read_hex(self, number: int, hex: Hex, words: list[str], label: str) -> None:
        values, unknown = self._meant_by(*words)
        if unknown and "terrain" not in values:
            # Such as a colour, which is all that some maps give for open land.
            for word in dict.fromkeys(unknown):
                self.cells.refuse(number, UnknownWord(word, ""), hex)
            return
        self._unused.update(unknown)
        # Generated maps label each hex with its terrain.
        if label and ("site_kind" in values or not self._is_terrain(label, words)):
            values = values | self.words.read({"site_name": label})
        self.cells.add(hex, values, number)

    def _is_terrain(self, label: str, words: list[str]) -> bool:
        return word_key(label) in map(word_key, words) or self.words.meaning(label) is not None

    def _read_path(self, number: int, waypoints: list[Hex], words: list[str]) -> None:
        kind = word_key(words[0]) if words else "unnamed"
        # A river runs through a hex of any terrain, and Fogline's river would take that terrain's place.
        if kind in self.words.legend or kind in ("road", "trail"):
            self._paths.append((number, waypoints, self.words.use(kind)))
        else:
            self._skipped[f"Paths of the kind {kind}, which no legend explains, in lines"].append(number)

    def _lay(self, number: int, waypoints: list[Hex], values: FieldValues) -> None:
        cells = self.cells
        self._steps += sum(distance(*pair) for pair in pairwise(waypoints))
        if self._steps > MAX_STEPS:
            raise WorldError(
                f"{cells.job.source} has paths over more than {MAX_STEPS:,} hexes, which is the limit."
            )
        leaves_the_map = False
        for hex in dict.fromkeys(_through(waypoints)):
            if hex not in cells.values and not cells.job.is_update:
                leaves_the_map = True
                continue
            try:
                held = cells.values.pop(hex, {})
                both = self.words.layered(held, values)
                if held.get("movement_class") is MovementClass.ROAD:  # which a trail may cross
                    both["movement_class"] = MovementClass.ROAD
                cells.add(hex, both, number)
            except Refusal as refusal:
                cells.refuse(number, refusal)
        if leaves_the_map:
            self._skipped["The parts of paths that lie on no listed hex, in lines"].append(number)


def _through(waypoints: list[Hex]) -> Iterator[Hex]:
    """From each waypoint to the next, by the neighbour that is nearest to it, and then whose numbers are."""
    hex = waypoints[0]
    yield hex
    for goal in waypoints[1:]:
        while hex != goal:
            hex = min(
                neighbours(hex),
                key=lambda it: (distance(it, goal), (it.q - goal.q) ** 2 + (it.row - goal.row) ** 2),
            )
            yield hex
