"""Draws the outskirts of a generated place, from the surrounding hexes as the reader's map knows them.

A place is stored without outskirts. If they were drawn from the truth when it is generated, they would show
hexes that the reader has never seen, as they were when someone else first went in.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import atan2, cos, floor, hypot, pi, sin
from zlib import crc32

from fogline.rules.map.records import Ground
from fogline.rules.places.squares import Canvas, Grid, Spot, Square, beside
from fogline.rules.world.land import OPEN_WATER, MovementClass, TerrainFamily

# What covers each terrain, and how much of it. The rest is grass.
COVER = {
    TerrainFamily.PLAINS: (Square.TREE, 0.2),
    TerrainFamily.FOREST: (Square.TREE, 0.62),
    TerrainFamily.MARSH: (Square.MARSH, 0.7),
    TerrainFamily.HILLS: (Square.HILL, 0.48),
    TerrainFamily.MOUNTAIN: (Square.CRAG, 0.6),
    TerrainFamily.RIVER: (Square.MARSH, 0.3),
    TerrainFamily.OCEAN: (Square.WATER, 1.0),
    TerrainFamily.LAKE: (Square.WATER, 1.0),
}
WET = {*OPEN_WATER, TerrainFamily.RIVER, TerrainFamily.MARSH}
# The site's own hex fills the grid out to this distance from the center, where the edge is 1. Its neighbours
# fill the rest.
OWN_REACH = 0.86
# The cost of routing a road over a square, so that it avoids obstacles and joins other roads. Any other
# square costs 1.
ROAD_COST = {Square.WATER: 8, Square.UNKNOWN: 4, Square.CRAG: 2, Square.ROAD: 0.2, Square.BRIDGE: 0.2}
PIER, FARTHEST_PIER = 4, 20


@lru_cache(maxsize=256)
def set_in_ground(grid: Grid, here: Ground | None, around: tuple[Ground | None, ...]) -> Grid:
    """Fills in a grid's outskirts, with roads and piers, from its own hex (`here`) and its neighbours.

    `around` is in the order of `hexes.DIRECTIONS`, with None for a hex that the map does not know.
    """
    if not any(Square.OUTSIDE in row or Square.HOLLOW in row for row in grid):
        return grid
    canvas = Canvas.of(grid)
    outside = {spot for spot, square in canvas.items() if square is Square.OUTSIDE}
    is_wet = any(ground and ground.terrain in WET for ground in (here, *around))
    for spot, square in canvas.items():
        if square is Square.OUTSIDE:
            canvas[spot] = _land(canvas, spot, here, around)
        elif square is Square.HOLLOW:
            canvas[spot] = Square.SHALLOWS if is_wet else Square.RUBBLE
    for side, ground in enumerate(around):
        if ground and ground.movement_class is not MovementClass.WILDERNESS:
            _lay_road(canvas, _way_to(canvas, outside, side))
    shores = [side for side, ground in enumerate(around) if ground and ground.terrain in OPEN_WATER]
    if shores:
        way = _way_to(canvas, outside, shores[len(shores) // 2])
        afloat = [step for step, spot in enumerate(way[:FARTHEST_PIER]) if canvas[spot] is Square.WATER]
        _lay_road(canvas, way[: afloat[0] + PIER] if afloat else [])
    return canvas.grid()


def _land(canvas: Canvas, spot: Spot, here: Ground | None, around: Sequence[Ground | None]) -> Square:
    x, y = spot
    east, north = (2 * x + 1) / canvas.width - 1, 1 - (2 * y + 1) / canvas.height
    far = hypot(east, north) + (_noise(x / 6, y / 6) - 0.5) * 0.14
    turn = atan2(north, east) * 3 / pi + 1 + (_noise(x / 5 + 40, y / 5) - 0.5) * 0.3
    side, aside = floor(turn) % 6, turn % 1 - 0.5
    ground = here if far < OWN_REACH else around[side]
    if ground is None:
        return Square.UNKNOWN
    if far >= OWN_REACH and ground.terrain is TerrainFamily.RIVER:
        # The river flows on into the next hex if that is water, and otherwise bends off the edge.
        onward = around[(side + (1 if aside > 0 else -1)) % 6]
        bend = 0 if onward and onward.terrain in (*OPEN_WATER, TerrainFamily.RIVER) else 2.4 * aside**2
        if 0 < far - OWN_REACH - bend < 0.1 + bend / 2:
            return Square.WATER
    square, share = COVER[ground.terrain]
    return square if (_noise(x / 3, y / 3 + 80) + _hash(x, y)) / 2 <= share else Square.GRASS


def _way_to(canvas: Canvas, outside: set[Spot], side: int) -> list[Spot]:
    """A path from the nearest of the place's own roads to the grid's edge on `side`. Empty if none exists."""
    east, north = cos((side - 0.5) * pi / 3), sin((side - 0.5) * pi / 3)
    reach = max(abs(east), abs(north))
    edge = (
        round((1 + east / reach) / 2 * (canvas.width - 1)),
        round((1 - north / reach) / 2 * (canvas.height - 1)),
    )
    onward: dict[Spot, Spot | None] = {edge: None}
    frontier = [(0.0, edge)] if edge in outside else []
    while frontier:
        cost, spot = heappop(frontier)
        for near in beside(spot):
            if near in outside and near not in onward:
                onward[near] = spot
                heappush(frontier, (cost + ROAD_COST.get(canvas[near], 1) + _hash(*near) / 2, near))
            elif near not in outside and canvas.get(near) is Square.ROAD:
                way = [spot]
                while step := onward[way[-1]]:
                    way.append(step)
                return way
    return []


def _lay_road(canvas: Canvas, way: Sequence[Spot]) -> None:
    for spot in way:
        canvas[spot] = Square.BRIDGE if canvas[spot] in (Square.WATER, Square.BRIDGE) else Square.ROAD


def _hash(x: int, y: int) -> float:
    return crc32(b"%d" % ((x * 7919 + y * 104_729) ** 2)) / 2**32


def _noise(x: float, y: float) -> float:
    left, top = floor(x), floor(y)
    upper, lower = (
        _hash(left, row) + (_hash(left + 1, row) - _hash(left, row)) * (x - left) for row in (top, top + 1)
    )
    return upper + (lower - upper) * (y - top)
