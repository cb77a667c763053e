"""Notes on a map."""

from dataclasses import dataclass

from fogline.rules.hexes import Hex

MAX_MARKERS = 5000  # on the game master's map, and so in a world file


@dataclass(frozen=True, kw_only=True)
class Marker:
    id: str
    holder_id: str
    hex: Hex
    kind: str
    text: str
    placed_at: int
    author_id: str | None = None  # None for the game master, and on a guild's pin from the first release
    editor_id: str | None = None
    edited_at: int | None = None
