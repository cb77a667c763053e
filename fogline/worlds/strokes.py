"""Chains of hexes, reduced to the few straight strokes that a mapmaker would draw."""

from collections.abc import Collection, Sequence

from fogline.rules.hexes import Hex
from fogline.rules.world.atlas import Line

# A longer chain is split in half without looking for its farthest point, which keeps the worst case linear.
LONGEST_CHAIN = 256


def position(hex: Hex) -> tuple[int, int]:
    """A hex's centre in whole numbers. Squared lengths are `3x² + y²`, and 4 between neighbours."""
    return hex.q, 2 * hex.r + hex.q


def middle_of(hexes: Collection[Hex], among: Collection[Hex] = ()) -> Hex:
    """The hex nearest to the group's mean position, taken from `among` if that holds any."""
    count = len(hexes)
    sum_x, sum_y = map(sum, zip(*map(position, hexes), strict=True))

    def offset(hex: Hex) -> tuple[int, Hex]:
        x, y = position(hex)
        return 3 * (x * count - sum_x) ** 2 + (y * count - sum_y) ** 2, hex

    return min(among or hexes, key=offset)


def simplify(chain: Sequence[Hex], tolerance: float) -> Line:
    """Douglas-Peucker: keeps both ends, and strays at most `tolerance` hexes from the chain.

    A chain and its reverse give the same line, so two neighbouring areas draw their shared border alike.
    """
    forward = list(chain)
    backward = forward[::-1]
    if backward < forward:
        return simplify(backward, tolerance)[::-1]
    kept = [forward[0]]
    spans = [(0, len(forward) - 1)]
    while spans:
        first, last = spans.pop()
        bend = _bend(forward, first, last, tolerance)
        if bend is None:
            kept.append(forward[last])
        else:
            spans += [(bend, last), (first, bend)]
    return tuple(kept)


def _bend(chain: Sequence[Hex], first: int, last: int, tolerance: float) -> int | None:
    """The index of the point farthest from the line between the ends, or None if it is within tolerance."""
    if last - first > LONGEST_CHAIN:
        return (first + last) // 2
    start_x, start_y = position(chain[first])
    end_x, end_y = position(chain[last])
    run_x, run_y = end_x - start_x, end_y - start_y
    length = 3 * run_x * run_x + run_y * run_y or 1
    bend, worst = None, 4 * tolerance * tolerance
    for index in range(first + 1, last):
        x, y = position(chain[index])
        x, y = x - start_x, y - start_y
        along = min(1.0, max(0.0, (3 * x * run_x + y * run_y) / length))
        off_x, off_y = x - along * run_x, y - along * run_y
        stray = 3 * off_x * off_x + off_y * off_y
        if stray > worst:
            bend, worst = index, stray
    return bend
