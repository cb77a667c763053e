"""Tile layers painted one over another, until each cell shows its top tile."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fogline.rules.hexes import Size
from fogline.worlds.draft import MAX_HEXES, WorldError, check_size
from fogline.worlds.report import counted
from fogline.worlds.tiled.cells import Grid, decode
from fogline.worlds.tiled.layers import TileLayer
from fogline.worlds.tiled.shapes import TiledMap, TiledMapError

# A layer of any size can compress to a few kilobytes, so the file's size does not limit the cells.
MAX_CELLS = 32 * MAX_HEXES


class TileRect(NamedTuple):
    """A rectangle of tile ids, with its position in Tiled's coordinates."""

    left: int
    top: int
    tiles: Grid

    @property
    def right(self) -> int:
        return self.left + int(self.tiles.shape[1])

    @property
    def bottom(self) -> int:
        return self.top + int(self.tiles.shape[0])

    def under(self, other: "TileRect") -> Grid:
        """A view of the cells that another rectangle overlaps."""
        rows = slice(max(other.top - self.top, 0), max(other.bottom - self.top, 0))
        columns = slice(max(other.left - self.left, 0), max(other.right - self.left, 0))
        return self.tiles[rows, columns]


@dataclass(frozen=True)
class Painting:
    """The result of flattening a map's tile layers."""

    canvas: TileRect  # the whole of a finite map, or the bounds of an infinite one's filled cells
    filled: list[tuple[str, int]]  # each layer's name and number of filled cells, from the bottom up
    added: list[TileRect]  # tiles that add to the ground beneath them, from the bottom up


def paint(
    tiled: TiledMap, layers: list[TileLayer], additions: list[int], ignored: list[int], passed_over: list[str]
) -> Painting:
    if not tiled.infinite:
        require_room(Size(tiled.width, tiled.height))
    cells = sum(chunk.width * chunk.height for layer in layers for chunk in layer.chunks)
    if cells > MAX_CELLS:
        raise TiledMapError(
            f"Its layers hold {cells:,} cells, and the limit is {MAX_CELLS:,}. Merge or hide some."
        )

    rects = [_filled_rects(layer, ignored) for layer in layers]
    canvas = _blank_canvas(tiled, [rect for of_layer in rects for rect in of_layer])
    filled = []
    added: list[TileRect] = []
    for layer, of_layer in zip(layers, rects, strict=True):
        inside = sum(_lay(rect, canvas, additions, added) for rect in of_layer)
        filled.append((layer.name, inside))
        if outside := sum(int(np.count_nonzero(rect.tiles)) for rect in of_layer) - inside:
            passed_over.append(f'{counted(outside, "cell")} of layer "{layer.name}" beyond the map\'s edge.')
    if not canvas.tiles.any():
        raise TiledMapError(
            "No visible tile layer has a filled cell. Paint some tiles, or show a hidden layer."
        )
    return Painting(canvas, filled, added)


def require_room(size: Size) -> None:
    try:
        check_size(size)
    except WorldError as error:
        raise TiledMapError(
            f"{error} Make the map smaller, or erase any stray tiles far from the rest."
        ) from error


def _filled_rects(layer: TileLayer, ignored: list[int]) -> list[TileRect]:
    rects = []
    for chunk in layer.chunks:
        try:
            tiles = decode(chunk, layer.encoding, layer.compression)
        except TiledMapError as flaw:
            where = f", in its chunk at ({chunk.x}, {chunk.y})," if len(layer.chunks) > 1 else ""
            raise TiledMapError(f'Layer "{layer.name}"{where} {flaw}') from flaw
        if ignored:
            tiles = tiles * ~np.isin(tiles, ignored)
        if tiles.any():
            top, bottom = np.flatnonzero(tiles.any(axis=1))[[0, -1]].tolist()
            left, right = np.flatnonzero(tiles.any(axis=0))[[0, -1]].tolist()
            # Every layer is held at once, and most ids fit in a byte or two.
            filled = tiles[top : bottom + 1, left : right + 1].astype(np.min_scalar_type(tiles.max()))
            rects.append(TileRect(chunk.x + left, chunk.y + top, filled))
    return rects


def _blank_canvas(tiled: TiledMap, rects: list[TileRect]) -> TileRect:
    if not tiled.infinite:
        return TileRect(0, 0, np.zeros((tiled.height, tiled.width), np.uint32))
    left = min((rect.left for rect in rects), default=0)
    top = min((rect.top for rect in rects), default=0)
    right = max((rect.right for rect in rects), default=0)
    bottom = max((rect.bottom for rect in rects), default=0)
    require_room(Size(right - left, bottom - top))
    return TileRect(left, top, np.zeros((bottom - top, right - left), np.uint32))


def _lay(rect: TileRect, canvas: TileRect, additions: list[int], added: list[TileRect]) -> int:
    """Returns how many filled cells fell on the canvas."""
    tiles = rect.under(canvas)
    if tiles.size:
        beneath = canvas.under(rect)
        # With nothing beneath it, an addition counts as an ordinary tile, and so must have a terrain.
        adds = np.isin(tiles, additions) & (beneath != 0)
        if adds.any():
            added.append(TileRect(max(rect.left, canvas.left), max(rect.top, canvas.top), tiles * adds))
        np.copyto(beneath, tiles, where=(tiles != 0) & ~adds)
    return int(np.count_nonzero(tiles))
