"""The weights that several fields share. Reading one chunk of the map costs about 100 points."""

from fogline.gates import Weight
from fogline.gates.gate import Amount

STATEMENT = Weight(points=50)  # a field that makes a database read of its own
# The up-front cost of a whole-map field counts at most this many chunks. Beyond that, the field is charged
# for the chunks that it really reads, so that a short route costs no more in a large world than in a small
# one.
MOST_CHUNKS_COUNTED = 80
USUAL_CHART_HEXES = 400


def usual_length(length: Amount) -> Weight:
    """For a list: what is selected in it is counted this many times."""
    return Weight(length=length)


def chunks_counted(chunks: int) -> int:
    return min(chunks, MOST_CHUNKS_COUNTED)


def whole_map(points_a_chunk: float, length: Amount | None = None) -> Weight:
    return Weight(points=lambda chunks: points_a_chunk * chunks_counted(chunks), length=length)


def whole_chart(points_a_hex: float, *, batched: bool = False, free_with: str | None = None) -> Weight:
    return Weight(points=lambda _: points_a_hex * USUAL_CHART_HEXES, batched=batched, free_with=free_with)
