"""From a world to a spreadsheet."""

import csv
import io
from collections import Counter
from functools import cache

from fogline.rules.ruleset import Rules
from fogline.rules.world.land import Area, TrueHex
from fogline.worlds.declared import declarations_of, held_values
from fogline.worlds.draft import WorldDraft
from fogline.worlds.fields import Vocabulary
from fogline.worlds.gathering import area_key
from fogline.worlds.sheets.escaping import as_cell
from fogline.worlds.sheets.table import column_named
from fogline.worlds.spelling import plain


def write_sheet(draft: WorldDraft, rules: Rules | None = None) -> bytes:
    """UTF-8 with a byte order mark, without which Excel reads it as Windows-1252."""
    declarations_of(draft, held_values(draft), rules)  # refuses rules that would misread the values
    words, ours = Vocabulary(rules), Vocabulary()
    titles = [
        name if column_named(words.shortest(name), ours) else words.shortest(name) for name in words.parsers
    ]
    # A lone number cannot be a formula, and with an apostrophe before its sign it would stop being a number.
    numbers = {name for name, it in words.fields.items() if it.type in (int, float) and not it.is_list}
    names = Counter(plain(area.name) for area in draft.areas)
    areas = {area.id: _area_texts(area, names[plain(area.name)] > 1) for area in draft.areas}

    @cache
    def cells(land: TrueHex) -> list[str]:
        texts = words.texts_of(land) | ({} if land.area_id is None else areas[land.area_id])
        return [texts[name] if name in numbers else as_cell(texts.get(name, "")) for name in words.parsers]

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["column", "row", *titles])
    writer.writerows([hex.column, hex.row, *cells(draft.hexes[hex])] for hex in draft.size.hexes())
    return text.getvalue().encode("utf-8-sig")


def _area_texts(area: Area, has_a_namesake: bool) -> dict[str, str]:
    return {
        "area": area.name,
        "region": area.region or "",
        "area_change_rate": f"{area.change_rate / 100:g}",
        "area_key": area_key(area) if has_a_namesake else "",
    }
