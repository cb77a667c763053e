"""What land each tile stands for: the legend's word, or else the tileset's, or else a refusal."""

from collections import Counter
from pathlib import Path

from fogline.rules.land import TerrainFamily
from fogline.worlds.legend import Legend
from fogline.worlds.legend_entries import bare_hex, named, names_of
from fogline.worlds.tiled.report import counted
from fogline.worlds.tiled.shapes import Flaw
from fogline.worlds.tiled.tilesets import Tilesets

MAX_LINES_TO_FILL = 2000


def interpret(shown: Counter[int], legend: Legend, legend_path: Path | None, tilesets: Tilesets) -> Legend:
    """A meaning for every tile in `shown`, which counts the cells that each is on top in."""
    meanings: Legend = {}
    unknown = []
    for tile_id in sorted(shown):
        if tile_id in legend:
            meanings[tile_id] = legend[tile_id]
        elif terrain := named(TerrainFamily, tilesets.label(tile_id).terrain):
            meanings[tile_id] = bare_hex(terrain)
        else:
            unknown.append(tile_id)
    if unknown:
        raise Flaw(_plea(unknown, shown, legend_path, tilesets))
    return meanings


def _plea(unknown: list[int], shown: Counter[int], legend_path: Path | None, tilesets: Tilesets) -> str:
    """Ends in a legend: all from the line `[tiles]` on is valid TOML."""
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
        f"# Terrains: {names_of(TerrainFamily)}",
    ]
    for tile_id in unknown[:MAX_LINES_TO_FILL]:
        lines.append(f'{tile_id} = ""  # {counted(shown[tile_id], "cell")}, {tilesets.label(tile_id).hint}')
    if len(unknown) > MAX_LINES_TO_FILL:
        lines.append(f"# Import again for the other {len(unknown) - MAX_LINES_TO_FILL:,}.")
    return "\n".join(lines)
