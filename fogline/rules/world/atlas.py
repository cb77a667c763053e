"""What the game master has published to everyone. It changes only when published again."""

from fogline.rules.hexes import Hex
from fogline.rules.world.land import Value
from fogline.rules.world.overlays import Overlay

# Straight strokes from hex centre to hex centre. A closed ring ends on the hex that it starts on.
Line = tuple[Hex, ...]


class AtlasArea(Value, frozen=True):
    id: int
    name: str
    region: str | None
    hex_count: int
    center: Hex
    outline: tuple[Line, ...]


class AtlasRegion(Value, frozen=True):
    name: str
    center: Hex
    outline: tuple[Line, ...]


class AtlasPlace(Value, frozen=True):
    name: str
    kind: str
    hex: Hex


class Atlas(Value, frozen=True):
    regions: tuple[AtlasRegion, ...] = ()
    areas: tuple[AtlasArea, ...] = ()
    towns: tuple[AtlasPlace, ...] = ()
    landmarks: tuple[AtlasPlace, ...] = ()
    roads: tuple[Line, ...] = ()
    coastlines: tuple[Line, ...] = ()
    overlays: tuple[Overlay, ...] = ()
