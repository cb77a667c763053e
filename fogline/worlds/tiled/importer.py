"""From a Tiled map and its legend to a world."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fogline.rules.checks import MAX_NAME
from fogline.rules.hexes import Hex
from fogline.rules.land import TerrainFamily
from fogline.worlds.draft import Progress, WorldDraft, WorldError, quietly
from fogline.worlds.files import printable
from fogline.worlds.legend import Legend, read_legend
from fogline.worlds.legend_entries import bare_hex
from fogline.worlds.tiled import report
from fogline.worlds.tiled.canvas import Patch, paint, require_room
from fogline.worlds.tiled.documents import open_map
from fogline.worlds.tiled.layers import tile_layers
from fogline.worlds.tiled.meanings import interpret
from fogline.worlds.tiled.placement import Numbers, Placement, place
from fogline.worlds.tiled.shapes import Flaw
from fogline.worlds.tiled.sites import site_hexes
from fogline.worlds.tiled.tilesets import Tilesets


@dataclass(frozen=True)
class Imported:
    draft: WorldDraft
    read: tuple[str, ...]
    passed_over: tuple[str, ...]


def import_tiled(path: Path, legend: Path | None = None, progress: Progress = quietly) -> Imported:
    """Reads a hexagonal TMX or JSON map. Whatever is wrong with the files is raised as `WorldError`."""
    try:
        return _import(path, legend, progress)
    except Flaw as flaw:
        raise WorldError(f"{path}: {flaw}") from flaw


def _import(path: Path, legend_path: Path | None, progress: Progress) -> Imported:
    progress("Reading the map")
    tiled, format = open_map(path)
    legend = read_legend(legend_path) if legend_path else {}
    passed_over: list[str] = []
    painting = paint(tiled, tile_layers(tiled, passed_over), passed_over)
    canvas = painting.canvas

    progress("Placing the hexes")
    x, y = _coordinates(canvas, canvas.tiles != 0)
    # The margin of a finite map was drawn on purpose, and is kept.
    frame = (x, y) if tiled.infinite else _coordinates(canvas, np.ones(canvas.tiles.shape, bool))
    placement = place(tiled, *frame)
    require_room(placement.size)

    tile_ids: list[int] = canvas.tiles[canvas.tiles != 0].tolist()
    meanings = interpret(Counter(tile_ids), legend, legend_path, Tilesets(path, tiled.tilesets))
    if unused := legend.keys() - meanings.keys():
        passed_over.append(f"Legend lines for tiles that no cell shows: {report.listed(unused)}.")

    q, r = placement.hexes(x, y)
    tiles = dict(zip(map(Hex, q.tolist(), r.tolist()), tile_ids, strict=True))
    hexes = dict.fromkeys(placement.size.hexes(), bare_hex(TerrainFamily.OCEAN))
    hexes.update((hex, meanings[tile_id]) for hex, tile_id in tiles.items())
    hexes.update(site_hexes(tiles, meanings))

    read = (
        report.format_line(tiled, format),
        *report.layer_lines(painting.filled),
        *report.source_lines(meanings, legend),
        f"The world has {report.counted(placement.size.columns, 'column')} "
        f"and {report.counted(placement.size.rows, 'row')}.",
        *report.land_lines(hexes.values(), empty=len(hexes) - len(tiles)),
        placement.describe(),
        _foothold(canvas, meanings, placement),
    )
    name = printable(path.stem, MAX_NAME).strip() or "World"
    return Imported(WorldDraft(name, placement.size, hexes), read, tuple(passed_over))


def _coordinates(canvas: Patch, chosen: np.ndarray) -> tuple[Numbers, Numbers]:
    rows, columns = np.nonzero(chosen)
    return columns.astype(np.int64) + canvas.left, rows.astype(np.int64) + canvas.top


def _foothold(canvas: Patch, meanings: Legend, placement: Placement) -> str:
    """Names the passable cell nearest to the middle of the land."""
    passable = [tile_id for tile_id, meaning in meanings.items() if meaning.passable]
    if not passable:
        return "There is no land for a character to start on."
    x, y = _coordinates(canvas, np.isin(canvas.tiles, passable))
    middle = int(np.argmin((x - x.mean()) ** 2 + (y - y.mean()) ** 2))
    q, r = placement.hexes(x[[middle]], y[[middle]])
    terrain = meanings[int(canvas.tiles[y[middle] - canvas.top, x[middle] - canvas.left])].terrain
    return (
        f"A character could start on Tiled's cell ({x[middle]}, {y[middle]}), {terrain.name.lower()}, "
        f"which is the hex q = {q[0]}, r = {r[0]}."
    )
