"""What a field costs. A point is the work of about 100 plain values, or a hundredth of reading a chunk."""

from collections.abc import Callable
from dataclasses import dataclass

# A number, or a function of how many chunks the world has.
Amount = float | Callable[[int], float]


@dataclass(frozen=True, kw_only=True)
class Weight:
    # For the field itself. If it is a function, the code that does the work must charge for it as it goes.
    points: Amount = 0
    each: float = 0  # more for each item of its list
    length: Amount | None = None  # of its list as a rule, where no argument gives it
    length_of: str | None = None  # the argument that is a list of the same length
    batched: bool = False  # many of it share one load, so they need not take turns
    free_with: str | None = None  # a field of the same type, off which this one is read


def amount(value: Amount, chunks: int) -> float:
    return value(chunks) if callable(value) else value


STATEMENT = Weight(points=50)  # a field that makes a database read of its own
# Beyond this, a field is charged for the chunks that it does read, so that a short route in a large world
# is no dearer than it is in a small one.
MOST_CHUNKS_COUNTED = 80
USUAL_CHART_HEXES = 400


def long(length: Amount) -> Weight:
    return Weight(length=length)


def chunks_counted(chunks: int) -> int:
    return min(chunks, MOST_CHUNKS_COUNTED)


def whole_map(points_a_chunk: float, length: Amount | None = None) -> Weight:
    return Weight(points=lambda chunks: points_a_chunk * chunks_counted(chunks), length=length)


def whole_chart(points_a_hex: float, *, batched: bool = False, free_with: str | None = None) -> Weight:
    return Weight(points=lambda _: points_a_hex * USUAL_CHART_HEXES, batched=batched, free_with=free_with)
