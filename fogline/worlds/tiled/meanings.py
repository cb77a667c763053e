"""Decides what land each tile stands for: by the legend, or else by the tileset, or else with an error."""

from collections import Counter

from fogline.worlds.files import Source
from fogline.worlds.legend import MAX_TILE_ID, Legend
from fogline.worlds.report import counted, terrain_of
from fogline.worlds.tiled.builder import HexBuilder
from fogline.worlds.tiled.shapes import TiledMapError
from fogline.worlds.tiled.tilesets import Tilesets

MAX_LINES_TO_FILL = 2000


def additions(legend: Legend, tilesets: Tilesets) -> list[int]:
    """The tiles that have properties and no terrain, such as a road or a ruin to lay over any ground."""
    labels = (
        (id, tilesets.label(id)) for id in tilesets.described() if id not in legend and id <= MAX_TILE_ID
    )
    return [
        id
        for id, label in labels
        if label.texts and "terrain" not in label.texts and not tilesets.words.terrain_named(label.class_)
    ]


def interpret(
    shown: Counter[int], legend: Legend, legend_path: Source | None, tilesets: Tilesets, builder: HexBuilder
) -> Legend:
    """The land for every tile in `shown`, which counts the cells in which each tile is on top."""
    meanings: Legend = {}
    unknown, words = [], builder.words
    for tile_id in sorted(shown):
        label, line = tilesets.label(tile_id), legend.get(tile_id)
        terrain = terrain_of(line, words.rules) if line else label.terrain
        if line and line != words.land_of({"terrain": words.terrain(terrain)}):
            meanings[tile_id] = line
        elif words.terrain_named(terrain):
            texts = label.texts | {"terrain": terrain}
            if line and (line.terrain_kind or words.rules.land.name_of(texts.get("terrain_kind", ""))):
                texts.pop("terrain_kind", None)  # the legend's terrain wins over the tile's
            meanings[tile_id] = builder.read(texts, label.unknown, tile_name(tile_id, tilesets)).over(None)
        else:
            unknown.append(tile_id)
    if unknown:
        raise TiledMapError(_unknown_tiles_message(unknown, shown, legend_path, tilesets))
    return meanings


def tile_name(tile_id: int, tilesets: Tilesets) -> str:
    return f"Tile {tile_id} ({tilesets.label(tile_id).hint})"


def _unknown_tiles_message(
    unknown: list[int], shown: Counter[int], legend_path: Source | None, tilesets: Tilesets
) -> str:
    """The message ends with a legend to fill in: from the line `[tiles]` on, it is valid TOML."""
    if legend_path is None:
        fix = "Fill in the legend below, save it as legend.toml and pass it with --legend"
    else:
        fix = f"Fill in the lines below and put them under [tiles] in {legend_path}"
    lines = [
        f"No terrain is known for {counted(len(unknown), 'tile')}.",
        *tilesets.failures,
        f'{fix}, or give each tile a class or a "terrain" property in Tiled.',
        "",
        "[tiles]",
        f"# Terrains: {tilesets.words.terrain_names}",
    ]
    for tile_id in unknown[:MAX_LINES_TO_FILL]:
        lines.append(f'{tile_id} = ""  # {counted(shown[tile_id], "cell")}, {tilesets.label(tile_id).hint}')
    if len(unknown) > MAX_LINES_TO_FILL:
        lines.append(f"# Import again for the other {len(unknown) - MAX_LINES_TO_FILL:,}.")
    return "\n".join(lines)
