"""What comes into view on entering a hex: the neighbours of a vantage point, and a lake from its shore."""

from collections.abc import Iterable, Mapping

from fogline.rules.hexes import Hex, Size, neighbours
from fogline.rules.world.land import TerrainFamily, TrueHex

VANTAGE = "vantage"
# An imported world may call a whole sea a lake. The nearest hexes are the ones seen.
MAX_LAKE = 2000


def from_vantages(land: Mapping[Hex, TrueHex], entered: Iterable[Hex], size: Size) -> list[Hex]:
    return size.clip(
        near for hex in entered if VANTAGE in land[hex].visibility_tags for near in neighbours(hex)
    )


def lakes_beside(
    land: Mapping[Hex, TrueHex], entered: Iterable[Hex], size: Size
) -> tuple[list[Hex], set[Hex]]:
    """Returns the hexes of the lakes beside `entered`, and the hexes that were needed but are not in `land`.

    If any are missing, the lakes are incomplete: load those hexes and call again.
    """
    lake: list[Hex] = []
    missing: set[Hex] = set()
    frontier = list(dict.fromkeys(size.clip(near for hex in entered for near in neighbours(hex))))
    reached = set(frontier)
    for hex in frontier:
        if hex not in land:
            missing.add(hex)
        elif land[hex].terrain is TerrainFamily.LAKE and len(lake) < MAX_LAKE:
            lake.append(hex)
            beyond = [near for near in size.clip(neighbours(hex)) if near not in reached]
            reached.update(beyond)
            frontier += beyond
    return lake, missing
