"""A legend: the TOML file that says what land each of a map's tiles stands for."""

import re
from typing import Any

from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world.land import TrueHex
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Source, printable, read_toml
from fogline.worlds.legend_entries import read_entry

# Tiled stores a cell's flip and rotation flags in the four bits above this.
MAX_TILE_ID = 0x0FFFFFFF

# By global tile id. A site's key is blank until its cells are known.
Legend = dict[int, TrueHex]


def read_legend(path: Source, words: Vocabulary | None = None) -> Legend:
    document = read_toml(path)
    tiles = document.get("tiles")
    strays = [printable(key) for key in document if key != "tiles"]
    if strays or not isinstance(tiles, dict):
        cause = f'has "{strays[0]}" outside [tiles]' if strays else "has no [tiles] table"
        raise WorldError(f'{path} {cause}. A legend is the line [tiles], then lines like 7 = "forest".')
    try:
        return _read_tiles(tiles, words or Vocabulary())
    except Refusal as refusal:
        where = printable(".".join(["tiles", *(refusal.field or ())]))
        raise WorldError(f"{path}, at {where}: {refusal.message}") from refusal


def _read_tiles(tiles: dict[str, Any], words: Vocabulary) -> Legend:
    legend: Legend = {}
    for key, entry in tiles.items():
        tile_id = _tile_id(key)
        if tile_id in legend:
            raise invalid(f"Tile {tile_id} is listed twice. Remove one of its lines.", key)
        # A blank is a line of a printed legend that nobody has filled in yet.
        if not (isinstance(entry, str) and not entry.strip()):
            legend[tile_id] = read_entry(entry, key, words)
    return legend


def _tile_id(key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", key):
        raise invalid('This is not a tile id. Put the number first, as in 7 = "forest".', key)
    tile_id = int(key)
    if tile_id == 0:
        raise invalid("Global tile ids start at 1; an empty cell is always ocean. Remove this line.", key)
    if tile_id > MAX_TILE_ID:
        raise invalid(f"This id includes Tiled's flip bits. Write it as {tile_id & MAX_TILE_ID}.", key)
    return tile_id
