"""Named lines and regions that the game master draws over the map, such as borders and ley lines."""

import re
from collections.abc import Collection
from enum import IntEnum

from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.checks import Step
from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import invalid, not_allowed
from fogline.rules.world.land import Value

MAX_OVERLAY_HEXES = 5000
# These two limits apply separately to the game master's drafts and to the published atlas.
MAX_OVERLAYS = 200
MAX_HEXES_IN_ALL = 50_000


class OverlayShape(IntEnum):
    LINE = 1
    REGION = 2


class OverlayStyle(IntEnum):
    SOLID = 1
    DASHED = 2
    DOTTED = 3


class Overlay(Value, frozen=True):
    id: str
    name: str
    shape: OverlayShape
    style: OverlayStyle
    color: str
    hexes: tuple[Hex, ...]


def checked(overlay: Overlay, size: Size, *field: Step) -> Overlay:
    color = overlay.color.strip().lower()
    if not re.fullmatch("#[0-9a-f]{6}", color):
        raise invalid("Write a color as # and six hexadecimal digits, as in #b3261e.", *field, "color")
    checks.at_most(overlay.hexes, MAX_OVERLAY_HEXES, *field, "hexes")
    for index, hex in enumerate(overlay.hexes):
        checks.in_world(hex, size, *field, "hexes", index)
    distinct = set(overlay.hexes)
    if overlay.shape is OverlayShape.LINE and len(distinct) < 2:
        raise invalid("A line needs at least two different hexes.", *field, "hexes")
    if not distinct:
        raise invalid("A region needs at least one hex.", *field, "hexes")
    hexes = overlay.hexes if overlay.shape is OverlayShape.LINE else tuple(sorted(distinct))
    return replace(overlay, name=checks.name(overlay.name, *field, "name"), color=color, hexes=hexes)


def check_room_for(overlays: Collection[Overlay], *field: Step) -> None:
    if len(overlays) > MAX_OVERLAYS:
        raise not_allowed(f"There can be at most {MAX_OVERLAYS} overlays. Delete one first.", *field)
    if (hexes := sum(len(overlay.hexes) for overlay in overlays)) > MAX_HEXES_IN_ALL:
        raise not_allowed(
            f"The overlays would hold {hexes:,} hexes in all, and at most {MAX_HEXES_IN_ALL:,} fit.", *field
        )
