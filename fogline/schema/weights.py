"""The weights that several fields share. Reading one chunk of the map costs about 100 points."""

from fogline.gates import Weight
from fogline.gates.gate import Amount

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
