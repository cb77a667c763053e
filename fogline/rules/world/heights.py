"""The heightmap that a generated world was shaped on. It is part of the truth, and never reaches a player."""

from fogline.rules.world.land import Value

SEA_LEVEL = 48  # the percentage of a generated world that is under the sea, unless another is asked for
STEPS = 1 << 14  # from the sea up to a great peak, on the samples' scale


class Heightmap(Value, frozen=True):
    """A grid of samples over the whole world, which may be finer than its hexes."""

    width: int
    height: int
    samples: bytes  # unsigned 16-bit, little-endian, row by row from the north-west
    sea_level: int  # on the samples' scale
