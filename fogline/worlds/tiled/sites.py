"""Gathering the cells of a site's tile into footprints."""

from hashlib import blake2b

from msgspec.structs import replace

from fogline.rules.hexes import Hex, neighbours
from fogline.rules.land import TrueHex
from fogline.worlds.legend import Legend


def site_hexes(tiles: dict[Hex, int], meanings: Legend) -> dict[Hex, TrueHex]:
    """The hexes that hold a site. Those that touch and have the same tile share a key."""
    left = {hex: tile_id for hex, tile_id in tiles.items() if meanings[tile_id].site}
    # Salted with the whole map, a key tells neither where its site lies nor how many there are.
    salt = blake2b(repr(list(tiles.values())).encode()).digest() if left else b""
    hexes: dict[Hex, TrueHex] = {}
    for first, tile_id in list(left.items()):
        meaning = meanings[tile_id]
        if first in left and meaning.site:
            key = blake2b(str(first).encode(), key=salt, digest_size=10).hexdigest()
            keyed = replace(meaning, site=replace(meaning.site, key=key))
            hexes.update(dict.fromkeys(_take_footprint(first, left), keyed))
    return hexes


def _take_footprint(first: Hex, left: dict[Hex, int]) -> list[Hex]:
    tile_id = left.pop(first)
    footprint = [first]
    for hex in footprint:
        for beside in neighbours(hex):
            if left.get(beside) == tile_id:
                del left[beside]
                footprint.append(beside)
    return footprint
