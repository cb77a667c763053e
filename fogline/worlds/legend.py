"""A legend: the TOML file that says what land a map's words and tiles stand for."""

import json
import re
from collections.abc import Mapping
from typing import Any

from fogline.rules.refusals import Refusal, invalid
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import BLANK, FieldValues, Vocabulary, word_key
from fogline.worlds.files import Source, Upload, printable, read_toml
from fogline.worlds.legend_entries import read_entry

# Tiled stores a cell's flip and rotation flags in the four bits above this.
MAX_TILE_ID = 0x0FFFFFFF
MAX_TILES = 100_000
MAX_LINES_TO_FILL = 2000

# By global tile id.
Tiles = dict[int, FieldValues]


def read_legend(path: Source, words: Vocabulary) -> Tiles:
    """Teaches `words` the legend's words, and returns its tiles."""
    document = read_toml(path)
    strays = [
        key for key, it in document.items() if key not in ("words", "tiles") or not isinstance(it, dict)
    ]
    if strays or not document:
        cause = (
            f'has "{printable(strays[0])}" outside [tiles] and [words]'
            if strays
            else "has no [tiles] table and no [words] table"
        )
        raise WorldError(
            f"{path} {cause}. A legend is the line [words], then lines like "
            'swamp = "marsh", or the line [tiles], then lines like 7 = "forest".'
        )
    table = "words"
    try:
        words.legend = _read_words(_filled_in(document.get(table, {})), words)
        words.used.clear()
        table = "tiles"
        return _read_tiles(_filled_in(document.get(table, {})), words)
    except Refusal as refusal:
        where = printable(".".join([table, *(refusal.field or ())]))
        raise WorldError(f"{path}, at {where}: {refusal.message}") from refusal


def _filled_in(table: dict[str, Any]) -> dict[str, Any]:
    """A blank is a line of a printed legend that nobody has filled in yet."""
    return {key: entry for key, entry in table.items() if not isinstance(entry, str) or entry.strip()}


def _read_words(table: dict[str, Any], words: Vocabulary) -> dict[str, FieldValues]:
    meanings: dict[str, FieldValues] = {}
    for key, entry in table.items():
        word, meant = BLANK if word_key(key) == "default" else word_key(key), read_entry(entry, key, words)
        if meanings.setdefault(word, meant) != meant:
            raise invalid("This word is listed twice, with two meanings. Remove one of its lines.", key)
        if word == BLANK and meant and not words.is_ground(meant):
            raise invalid(f"Give a terrain here: {words.terrain_names}.", key)
    return meanings


def _read_tiles(table: dict[str, Any], words: Vocabulary) -> Tiles:
    spans = {key: _span(key) for key in table}
    if sum(map(len, spans.values())) > MAX_TILES:
        raise invalid(f"A legend can list at most {MAX_TILES:,} tiles. Shorten its ranges.")
    tiles: Tiles = {}
    listed_in: dict[int, range] = {}
    # The longest first, so that a line can make an exception to a range.
    for key, span in sorted(spans.items(), key=lambda each: -len(each[1])):
        for tile_id in span:
            earlier = listed_in.get(tile_id)
            if earlier and (earlier == span or span[0] not in earlier or span[-1] not in earlier):
                raise invalid(f"Tile {tile_id} is listed twice. Remove one of its lines.", key)
        listed_in |= dict.fromkeys(span, span)
        tiles |= dict.fromkeys(span, read_entry(table[key], key, words))
    return tiles


def _span(key: str) -> range:
    if not (match := re.fullmatch(r"([0-9]{1,10})(?: ?[-\u2013] ?([0-9]{1,10}))?", key)):
        raise invalid(
            'This is not a tile id. Put the number first, as in 7 = "forest" or 1-20 = "forest". '
            "A word goes under [words].",
            key,
        )
    first, last = int(match[1]), int(match[2] or match[1])
    if first == 0:
        raise invalid("Global tile ids start at 1; an empty cell has none. Remove this line.", key)
    if last > MAX_TILE_ID:
        raise invalid(f"This id includes Tiled's flip bits. Write it as {last & MAX_TILE_ID}.", key)
    if last < first:
        raise invalid(f"Write this range as {last}-{first}.", key)
    return range(first, last + 1)


def how_to_fill_in(source: Source, legend: Source | None) -> str:
    if legend:
        return f"Fill in the lines below and put them in {legend}, each under its heading"
    give = "send it with the file as its legend" if isinstance(source, Upload) else "pass it with --legend"
    return f"Fill in the legend below, save it as legend.toml and {give}"


def table_to_fill_in(table: str, notes: Mapping[Any, str], words: Vocabulary) -> list[str]:
    """Valid TOML, with a line for each word or tile in `notes`."""
    lines = ["", f"[{table}]", f"# Terrains: {words.terrain_names}"]
    for key, note in [*notes.items()][:MAX_LINES_TO_FILL]:
        is_bare = re.fullmatch("[a-z0-9]+", str(key))
        lines.append(f'{key if is_bare else json.dumps(key, ensure_ascii=False)} = ""  # {note}')
    if len(notes) > MAX_LINES_TO_FILL:
        lines.append(f"# Import again for the other {len(notes) - MAX_LINES_TO_FILL:,}.")
    return lines
