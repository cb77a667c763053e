"""Finds the cells beneath an object, whose position Tiled gives in pixels."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fogline.worlds.placement import Numbers
from fogline.worlds.tiled.canvas import TileRect
from fogline.worlds.tiled.shapes import MapObject, TiledMap, TiledMapError

Points = NDArray[np.float64]  # of (x, y)

_ELLIPSE_CORNERS = 48
# Testing a cell against this many sides takes about as long as laying something on it.
_SIDES_FOR_A_HEX = 50
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class PixelGrid:
    def __init__(self, tiled: TiledMap, canvas: TileRect, count: Callable[[int], None]) -> None:
        """`count` is called with the amount of work before it is done, and may raise to refuse it."""
        self._count, self._even = count, tiled.even
        self._across = 0 if tiled.flat_top else 1  # the axis along which every other cell is shifted
        size, sides = np.array([tiled.tilewidth, tiled.tileheight]), np.zeros(2, int)
        # Tiled makes a hex symmetrical in whole pixels. Until 1.10.1 it did so by making both sizes even.
        version = [int(each) for each in re.findall("[0-9]{1,4}", tiled.tiledversion)]
        if not version or version >= [1, 10, 1]:
            sides[self._across] = min(tiled.hexsidelength, size[self._across])
        size -= (size - sides) % 2
        if not size.all():
            raise TiledMapError(
                "It gives no tile width and height, which placing its objects needs. Set them in Tiled."
            )
        self._half, self._step = size / 2, size.astype(np.float64)
        self._step[self._across] = max((size[self._across] + tiled.hexsidelength) // 2, 1)
        self._least = np.array([canvas.left, canvas.top])
        self._most = np.array([canvas.right, canvas.bottom]) - 1

    def cells_under(self, it: MapObject, alignment: str, offset: tuple[float, float]) -> Numbers:
        """The cells that an object covers. One that covers no cell's centre gets the cell beneath its own."""
        turn = math.radians(it.rotation)
        rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        corners = _corners(it, alignment) @ rotation + (it.x + offset[0], it.y + offset[1])
        if it.polyline:
            return self._cells_at(self._along(corners))
        inside = self._inside(corners) if len(corners) > 2 else np.empty((0, 2), np.int64)
        return inside if len(inside) else self._cells_at(corners.mean(axis=0, keepdims=True))

    def _centers(self, cells: Numbers) -> Points:
        centers: Points = cells * self._step + self._half
        shifted = (cells[..., self._across] + self._even) % 2
        centers[..., 1 - self._across] += shifted * self._half[1 - self._across]
        return centers

    def _cells_at(self, points: Points) -> Numbers:
        near = np.floor(points / self._step).astype(np.int64)[:, None] + _AROUND
        distances = ((self._centers(near) - points[:, None]) ** 2).sum(axis=2)
        return np.unique(near[np.arange(len(near)), distances.argmin(axis=1)], axis=0)

    def _along(self, corners: Points) -> Points:
        points = [corners[:1]]
        for start, end in pairwise(corners):
            steps = int(np.abs((end - start) / self._step).max() * 4) + 2
            self._count(steps)
            points.append(np.linspace(start, end, steps))
        return np.concatenate(points)

    def _inside(self, corners: Points) -> Numbers:
        least = np.maximum(np.floor(corners.min(axis=0) / self._step).astype(np.int64) - 1, self._least)
        most = np.minimum(np.floor(corners.max(axis=0) / self._step).astype(np.int64), self._most)
        extent = np.maximum(most - least + 1, 0)
        self._count(int(extent.prod()) * (1 + len(corners) // _SIDES_FOR_A_HEX) + len(corners))
        cells = np.indices(tuple(extent)).reshape(2, -1).T + least
        x, y = self._centers(cells).T
        inside = np.zeros(len(cells), bool)
        for (x1, y1), (x2, y2) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            if y1 != y2:
                inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
        return np.asarray(cells[inside], np.int64)


def _corners(it: MapObject, alignment: str) -> Points:
    """An object's corners, relative to its position and before rotation."""
    size = np.array([it.width, it.height], np.float64)
    if points := it.polyline or it.polygon:
        return np.array([(point.x, point.y) for point in points], np.float64)
    if it.gid:
        return np.array([(0.5 - _anchor(alignment)) * size])
    if it.point or not size.any():
        return np.zeros((1, 2))
    turns = np.linspace(0, 2 * math.pi, _ELLIPSE_CORNERS, endpoint=False)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    if it.ellipse:
        return np.asarray((circle + 1) * size / 2)
    if it.capsule:  # a circle, with its halves drawn apart
        return np.asarray((circle * size.min() + np.sign(circle) * (size - size.min()) + size) / 2)
    return np.asarray(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)


def _anchor(alignment: str) -> Points:
    """Where in its picture a tile object's position lies."""
    name = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if name.endswith("left") else 1 if name.endswith("right") else 0.5
    return np.array([across, 0 if name.startswith("top") else 1 if name.startswith("bottom") else 0.5])
