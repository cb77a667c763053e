"""Joins river hexes into rivers that widen on their way down."""

from heapq import heappop, heappush
from math import sqrt

import numpy as np

from fogline.rules.hexes import Hex, neighbours
from fogline.rules.world.heights import Heightmap
from fogline.rules.world.land import TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.land.lattice import Lattice
from fogline.worlds.pictures.frame import Point, centre
from fogline.worlds.pictures.pen import Pen
from fogline.worlds.pictures.terrain_layers import TerrainLayers


def draw_rivers(pen: Pen, layers: TerrainLayers, heights: Heightmap | None) -> None:
    rivers = layers.hexes_of(TerrainFamily.RIVER)
    beds, moved = _beds(layers, rivers, heights)
    downstream = _courses(layers, rivers, beds)
    flow = dict.fromkeys(downstream, 1)
    upstream: dict[Hex, list[Hex]] = {hex: [] for hex in downstream}
    for hex, below in reversed(downstream.items()):
        if below in flow:
            flow[below] += flow[hex]
            upstream[below].append(hex)
    for hex in rivers:
        width, below = min(0.5, 0.1 + 0.04 * sqrt(flow[hex])), downstream[hex]
        pen.way(hex, ([below] if below else []) + upstream[hex], 255, width, moved)
        # Where a river meets open water, it is drawn on to the middle of that hex.
        for other in (below, *upstream[hex]):
            if other and other not in beds:
                pen.way(other, [hex], 255, width, moved)


def _beds(
    layers: TerrainLayers, rivers: list[Hex], heights: Heightmap | None
) -> tuple[dict[Hex, int], dict[Hex, Point]]:
    """The height and position of each river hex's lowest sample. With no heightmap, positions are random."""
    size, lattice = layers.size, Lattice(layers.size)
    if heights is None or (heights.height, heights.width) != lattice.shape:
        dice = Dice(0, "meanders")
        astray = {hex: tuple(axis + dice.between(-0.25, 0.25) for axis in centre(hex)) for hex in rivers}
        bands = {hex: layers.band[hex.row * size.columns + hex.column] for hex in rivers}
        return bands, {hex: (x, y) for hex, (x, y) in astray.items()}
    blocks = lattice.blocks(np.frombuffer(heights.samples, "<u2"))
    beds, moved = {}, {}
    for hex in rivers:
        block, (x, y) = blocks[hex.row * size.columns + hex.column], centre(hex)
        down, across = divmod(int(block.argmin()), lattice.across)
        beds[hex] = int(block.min())
        moved[hex] = (
            x + (across - (lattice.across - 1) / 2) * lattice.dx,
            y + (down - (lattice.down - 1) / 2) * lattice.dy,
        )
    return beds, moved


def _courses(layers: TerrainLayers, rivers: list[Hex], beds: dict[Hex, int]) -> dict[Hex, Hex | None]:
    """Where each river and lake hex drains, from the mouths up. The ocean is tried first, and then lakes."""
    size, lakes = layers.size, layers.hexes_of(TerrainFamily.LAKE)
    left = {*rivers, *lakes}
    downstream: dict[Hex, Hex | None] = {}

    def climb(mouths: dict[Hex, Hex | None]) -> None:
        frontier = sorted((beds.get(hex, 0), 0, hex) for hex in mouths)
        downstream.update(mouths)
        left.difference_update(mouths)
        while frontier:
            *_, hex = heappop(frontier)
            for other in neighbours(hex):
                if other in left:
                    left.remove(other)
                    downstream[other] = hex
                    heappush(frontier, (beds.get(other, 0), len(downstream), other))

    def is_ocean(hex: Hex) -> bool:
        return size.holds(hex) and layers.family[hex.row * size.columns + hex.column] == TerrainFamily.OCEAN

    climb({hex: other for hex in rivers for other in neighbours(hex) if is_ocean(other)})
    for hex in (*lakes, *sorted(rivers, key=beds.__getitem__)):
        if hex in left:
            climb({hex: None})
    return downstream
