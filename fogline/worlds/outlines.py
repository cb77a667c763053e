"""Coarse outlines of groups of hexes. Areas, regions and coasts use the same line wherever they meet."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from fogline.rules.hexes import DIRECTIONS, Hex, distance
from fogline.rules.world.atlas import Line
from fogline.worlds.strokes import simplify

TOLERANCE = 1.3
SHORTEST_STROKE = 2
# A hex and its six neighbours have 18 outer sides. Outlining a group that small would reveal its exact
# terrain.
FEWEST_SIDES = 19

# A hex of a group, and the direction of a neighbour outside it.
Side = tuple[Hex, int]


class Territory(NamedTuple):
    """The only facts about a hex that an outline may depend on.

    A line's corner is put on the adjacent hex whose territory sorts first, so on dry land if possible.
    """

    ocean: bool
    unclaimed: bool
    area_id: int


def outline(group: Set[Hex], territories: Mapping[Hex, Territory]) -> tuple[Line, ...]:
    """Closed rings around a group's parts and holes, or one ring around it all if every part is tiny."""
    rings = (_ring(sides, territories) for sides in _borders(group))
    return tuple(ring for ring in rings if len(ring) > 3) or (_envelope(group),)


def coastlines(territories: Mapping[Hex, Territory]) -> tuple[Line, ...]:
    """A ring around each shore, or open lines where the land runs off the edge of the world."""
    lines = []
    for sides in _borders({hex for hex, here in territories.items() if not here.ocean}):
        edge = next((index for index, side in enumerate(sides) if _step(*side) not in territories), None)
        if edge is None:
            if len(ring := _ring(sides, territories)) > 3:
                lines.append(ring)
            continue
        for is_shore, run in groupby(sides[edge:] + sides[:edge], lambda side: _step(*side) in territories):
            if is_shore:
                line = _line(list(run), territories)
                if line[0] != line[-1] or len(line) > 3:
                    lines.append(line)
    return tuple(lines)


def _step(hex: Hex, direction: int) -> Hex:
    dq, dr = DIRECTIONS[direction % 6]
    return Hex(hex.q + dq, hex.r + dr)


def _borders(group: Set[Hex]) -> Iterator[list[Side]]:
    """Each border worth drawing, as the sides met on walking it with the group on the left."""
    left = {
        (hex, direction)
        for direction, (dq, dr) in enumerate(DIRECTIONS)
        for hex in group
        if (hex.q + dq, hex.r + dr) not in group
    }
    for side in sorted(left):
        sides = []
        while side in left:
            left.remove(side)
            sides.append(side)
            hex, direction = side
            ahead = _step(hex, direction + 1)
            side = (ahead, (direction - 1) % 6) if ahead in group else (hex, (direction + 1) % 6)
        if len(sides) >= FEWEST_SIDES:
            yield sides


def _corner(side: Side, territories: Mapping[Hex, Territory]) -> tuple[Hex, bool]:
    """The hex that stands for the corner where a side ends, and whether three borders meet there."""
    hex, direction = side
    around = (hex, _step(hex, direction), _step(hex, direction + 1))
    _, anchor = min((territories[each], each) for each in around if each in territories)
    return anchor, len({territories.get(each) for each in around}) == 3


def _ring(sides: list[Side], territories: Mapping[Hex, Territory]) -> Line:
    corners = [_corner(side, territories) for side in sides]
    # The ring's first point is never simplified away, so both neighbours must choose the same one.
    start = min(range(len(corners)), key=lambda index: (not corners[index][1], corners[index][0]))
    return _strokes(corners[start:] + corners[: start + 1])


def _line(sides: list[Side], territories: Mapping[Hex, Territory]) -> Line:
    return _strokes([(sides[0][0], True)] + [_corner(side, territories) for side in sides])


def _strokes(corners: Sequence[tuple[Hex, bool]]) -> Line:
    """Simplifies each stretch between junctions separately, so that both its sides get the same line."""
    points: list[Hex] = []
    stretch = [corners[0][0]]
    for index, (hex, is_junction) in enumerate(corners[1:], start=2):
        stretch.append(hex)
        if is_junction or index == len(corners):
            points += simplify(stretch, TOLERANCE)[1:]
            stretch = [hex]
    # Drop points that are close together, or crowded junctions would reveal a border hex by hex.
    kept, last = [corners[0][0]], points[-1]
    for point in points:
        if min(distance(point, kept[-1]), distance(point, last)) >= SHORTEST_STROKE:
            kept.append(point)
    return (*kept, last)


def _envelope(group: Set[Hex]) -> Line:
    """A ring through the group's farthest hex in each of the six directions."""
    farthest = [
        max(group, key=lambda hex: (hex.q * (2 * dq + dr) + hex.r * (dq + 2 * dr), hex))
        for dq, dr in DIRECTIONS
    ]
    return (*dict.fromkeys(farthest), farthest[0])
