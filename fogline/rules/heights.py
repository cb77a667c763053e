"""The heightmap that a generated world was shaped on. It is part of the truth, and never reaches a player."""

from fogline.rules.land import Value


class Heightmap(Value, frozen=True):
    """A grid of samples over the whole world, which may be finer than its hexes."""

    width: int
    height: int
    samples: bytes  # unsigned 16-bit, little-endian, row by row from the north-west
    sea_level: int  # on the samples' scale
