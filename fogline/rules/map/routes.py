"""The quickest way across a grid of entry costs."""

from array import array
from collections.abc import Generator
from dataclasses import dataclass
from heapq import heappop, heappush

from fogline.rules.characters.characters import Character
from fogline.rules.hexes import CHUNK_SIZE, ChunkKey, Hex, Size, hex_in
from fogline.rules.refusals import ErrorCode, Refusal
from fogline.rules.ruleset import Rules, in_hundredths

# Bounds the work of one search. It covers any route in a world of up to this many hexes.
MAX_SEARCHED = 250_000
_SEARCHED_AT_ONCE = 500

IMPASSABLE = 0
NOT_LOADED = -1
_UNREACHED = 2**62
UNLADEN = 100**3


@dataclass(frozen=True)
class Pace:
    """A traveller's multipliers on the minutes to enter a hex, in millionths."""

    usual: int = UNLADEN
    familiar: int = UNLADEN

    @classmethod
    def of(cls, character: Character, rules: Rules) -> "Pace":
        load = in_hundredths(rules.travel.armor[character.armor]) * character.encumbrance
        return cls(load * 100, load * in_hundredths(rules.travel.familiarity))


def slowed(minutes: int, factor: int) -> int:
    """Applies a `Pace` factor to a number of minutes, rounding up."""
    return -(-minutes * factor // UNLADEN)


class CostsNotLoaded(Exception):
    """The search needs costs that it was not given."""


class CostGrid:
    """Minutes to enter each hex, in one flat list. An impassable border avoids bounds checks."""

    def __init__(self, size: Size, least_possible: int) -> None:
        self._width = size.columns + 2
        row = [IMPASSABLE, *[NOT_LOADED] * size.columns, IMPASSABLE]
        self._costs = [IMPASSABLE] * self._width + row * size.rows + [IMPASSABLE] * self._width
        self._size, self._least_possible = size, least_possible
        self._distinct, self._unloaded = set[int](), size.chunk_count

    def set_chunk(self, key: ChunkKey, costs: list[int]) -> None:
        """`costs` is by cell. Those past the edge of the world are ignored."""
        first = hex_in(key, 0)
        width = min(CHUNK_SIZE, self._size.columns - first.column)
        corner = self._index(first)
        for row in range(min(CHUNK_SIZE, self._size.rows - first.row)):
            start = corner + row * self._width
            self._costs[start : start + width] = some = costs[row * CHUNK_SIZE : row * CHUNK_SIZE + width]
            self._distinct.update(some)
        self._unloaded -= 1

    def quickest(self, start: Hex, goal: Hex) -> Generator[int, None, list[Hex] | None]:
        """Returns the hexes to enter, by A*. Raises `CostsNotLoaded` rather than guess.

        Now and then it yields how many more hexes it has searched, so that its caller can pause.
        """
        costs, width = self._costs, self._width
        cheapest = self._least_possible if self._unloaded else min(self._distinct - {IMPASSABLE}, default=1)
        origin, end = self._index(start), self._index(goal)
        if origin != end and costs[end] == IMPASSABLE:
            return None
        # Indexed by the parity of the padded column, so the world's odd columns come first.
        steps = (
            (-width, width, -1, 1, width - 1, width + 1),
            (-width, width, -1, 1, -width - 1, -width + 1),
        )
        spent, came_from = array("q", [_UNREACHED]) * len(costs), array("i", [origin]) * len(costs)
        spent[origin], searched = 0, 0
        frontier = [(0, 0, origin)]
        goal_q, goal_r = goal
        while frontier:
            _, negated, here = heappop(frontier)
            if here == end:
                return self._path(came_from, end)
            if -negated > spent[here]:
                continue
            if (searched := searched + 1) > MAX_SEARCHED:
                raise Refusal(ErrorCode.NO_KNOWN_ROUTE, "That is too far to plan at once. Aim nearer.")
            if not searched % _SEARCHED_AT_ONCE:
                yield _SEARCHED_AT_ONCE
            for step in steps[here % width & 1]:
                there = here + step
                cost = costs[there]
                if cost <= IMPASSABLE:
                    if cost == NOT_LOADED:
                        raise CostsNotLoaded
                    continue
                total = cost - negated
                if total < spent[there]:
                    spent[there], came_from[there] = total, here
                    q = there % width - 1
                    dq, dr = q - goal_q, there // width - 1 - q // 2 - goal_r
                    least_left = (abs(dq) + abs(dr) + abs(dq + dr)) // 2 * cheapest
                    heappush(frontier, (total + least_left, -total, there))
        return None

    def _index(self, hex: Hex) -> int:
        return (hex.row + 1) * self._width + hex.column + 1

    def _path(self, came_from: "array[int]", index: int) -> list[Hex]:
        path = []
        while came_from[index] != index:
            path.append(Hex.at(index % self._width - 1, index // self._width - 1))
            index = came_from[index]
        return path[::-1]
