"""From a Tiled map and its legend to a world."""

from collections import Counter
from functools import cache

import numpy as np

from fogline.rules.hexes import Hex
from fogline.rules.ruleset import Rules
from fogline.worlds.cells import Job
from fogline.worlds.draft import Imported, Progress, WorldDraft, WorldError
from fogline.worlds.fields import BLANK
from fogline.worlds.gathering import key_sites, twice_named
from fogline.worlds.legend import Tiles
from fogline.worlds.placement import Numbers, Placement, place
from fogline.worlds.report import counted, land_lines, listed, named_after, terrain_of, word_lines
from fogline.worlds.tiled import report
from fogline.worlds.tiled.builder import HexBuilder
from fogline.worlds.tiled.canvas import TileRect, paint, require_room
from fogline.worlds.tiled.documents import open_map
from fogline.worlds.tiled.layers import shown_layers
from fogline.worlds.tiled.meanings import Meanings
from fogline.worlds.tiled.objects import MAX_OBJECTS, lay_objects
from fogline.worlds.tiled.pixels import PixelGrid
from fogline.worlds.tiled.shapes import TiledMapError
from fogline.worlds.tiled.templates import Templates
from fogline.worlds.tiled.tilesets import Tilesets


def read_tiled(job: Job, text: str, legend: Tiles, progress: Progress) -> Imported:
    """Reads a hexagonal TMX or JSON map. Any fault is raised as `WorldError`."""
    try:
        return _import(job, text, legend, progress)
    except TiledMapError as flaw:
        raise WorldError(f"{job.source}: {flaw}") from flaw


def _import(job: Job, text: str, legend: Tiles, progress: Progress) -> Imported:
    source, words, rules = job.source, job.words, job.words.rules
    tiled, format = open_map(source, text)
    tilesets = Tilesets(source, tiled.tilesets, words)
    passed_over: list[str] = []
    tile_layers, object_layers = shown_layers(tiled, passed_over, words)
    if (objects := sum(len(layer.objects) for layer in object_layers)) > MAX_OBJECTS:
        raise TiledMapError(
            f"Its layers hold {objects:,} objects, and the limit is {MAX_OBJECTS:,}. Hide some."
        )
    meanings = Meanings(job, legend, tilesets)
    painting = paint(tiled, tile_layers, meanings.additions, meanings.ignored, passed_over)
    canvas = painting.canvas

    progress("Placing the hexes")
    # The margin of a finite map was drawn on purpose, and is kept.
    frame = canvas.tiles != 0 if tiled.infinite else np.ones(canvas.tiles.shape, bool)
    placement = place(tiled.flat_top, tiled.even, *_coordinates(canvas, frame))
    require_room(placement.size)

    builder, tiles = HexBuilder(placement.size, words), _tiles_by_hex(canvas, placement)
    grounds = meanings.grounds(Counter(tiles.values()), builder)
    if words.legend.get(BLANK):
        empty = _tiles_by_hex(canvas._replace(tiles=frame & (canvas.tiles == 0)), placement)
        builder.lay(builder.describe(words.use(BLANK), "The legend's blank"), empty, None)
    builder.lay_ground(grounds, tiles)
    ocean = len(builder.hexes) - len(builder.given)
    added = _add_tiles(painting.added, placement, meanings, builder)
    if meanings.ignored:
        passed_over.append(f"Tiles that the legend ignores: {listed(sorted(meanings.ignored))}.")
    if unused := legend.keys() - grounds.keys() - added - set(meanings.ignored):
        passed_over.append(f"Legend lines for tiles that no cell shows: {listed(sorted(unused))}.")
    grid = cache(lambda: PixelGrid(tiled, canvas, builder.count))
    templates = Templates(source, tilesets, builder.unknown_properties)
    laid = [
        (it.name, lay_objects(it, builder, grid, placement, templates, passed_over)) for it in object_layers
    ]
    passed_over[:0] = report.failure_lines(tilesets.failures, templates.failures)

    key_sites(builder.hexes, builder.site_makers.get)
    for hex, why in twice_named(builder.hexes):
        raise TiledMapError(f"At column {hex.column}, row {hex.row}: {why}")
    if builder.covered_sites:
        passed_over.append(f"The earlier site on {counted(builder.covered_sites, 'hex')} where two overlap.")
    passed_over += report.property_lines(builder.unknown_properties)
    areas = builder.areas.close(builder.hexes, rules, passed_over)
    draft = WorldDraft(named_after(source), placement.size, builder.hexes, areas)
    read = (
        report.format_line(tiled, format),
        *report.layer_lines(painting.filled),
        *(f'Layer "{name}": {counted(count, "object")}.' for name, count in laid if count),
        *report.source_lines(grounds, legend, added, tilesets),
        *word_lines(words),
        *land_lines(draft, rules, ocean, "tile"),
        *report.site_lines(draft),
        placement.describe("Tiled's cell"),
        _foothold(canvas, draft, placement, rules),
    )
    is_fitted = tiled.infinite or not tiled.flat_top
    return Imported(draft, read, tuple(passed_over), builder.given, is_fitted)


def _coordinates(canvas: TileRect, chosen: np.ndarray) -> tuple[Numbers, Numbers]:
    rows, columns = np.nonzero(chosen)
    return columns.astype(np.int64) + canvas.left, rows.astype(np.int64) + canvas.top


def _tiles_by_hex(rect: TileRect, placement: Placement) -> dict[Hex, int]:
    q, r = placement.hexes(*_coordinates(rect, rect.tiles != 0))
    return dict(zip(map(Hex, q.tolist(), r.tolist()), rect.tiles[rect.tiles != 0].tolist(), strict=True))


def _add_tiles(
    rects: list[TileRect], placement: Placement, meanings: Meanings, builder: HexBuilder
) -> set[int]:
    """Applies the tiles that add to the terrain beneath them, and returns their ids."""
    builder.count(sum(int(np.count_nonzero(rect.tiles)) for rect in rects))
    added: set[int] = set()
    for rect in rects:
        by_tile: dict[int, list[Hex]] = {}
        for hex, tile_id in _tiles_by_hex(rect, placement).items():
            by_tile.setdefault(tile_id, []).append(hex)
        for tile_id, hexes in by_tile.items():
            builder.lay(meanings.addition(tile_id, builder), hexes, tile_id)
        added |= by_tile.keys()
    return added


def _foothold(canvas: TileRect, draft: WorldDraft, placement: Placement, rules: Rules) -> str:
    """Names the passable cell nearest to the middle of the land."""
    x, y = _coordinates(canvas, canvas.tiles != 0)
    q, r = placement.hexes(x, y)
    passable = np.array(
        [rules.land.is_passable(draft.hexes[hex]) for hex in map(Hex, q.tolist(), r.tolist())]
    )
    if not passable.any():
        return "There is no land for a character to start on."
    x, y, q, r = (each[passable] for each in (x, y, q, r))
    middle = int(np.argmin((x - x.mean()) ** 2 + (y - y.mean()) ** 2))
    hex = Hex(int(q[middle]), int(r[middle]))
    return (
        f"A character could start on Tiled's cell ({x[middle]}, {y[middle]}), "
        f"{terrain_of(draft.hexes[hex], rules)}, which is the hex q = {hex.q}, r = {hex.r}."
    )
