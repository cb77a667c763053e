"""Notes on a map."""

from dataclasses import dataclass

from fogline.rules.hexes import Hex

MAX_MARKERS = 5000  # on one map


@dataclass(frozen=True, kw_only=True)
class Marker:
    id: str
    holder_id: str
    hex: Hex
    kind: str
    text: str
    placed_at: int
