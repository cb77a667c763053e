"""Arrays with a value for each pixel."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fogline.rules.hexes import Size
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import COLUMN_WIDTH
from fogline.worlds.generator.land.lattice import Lattice
from fogline.worlds.pictures.frame import Frame

Field = NDArray[Any]  # of 32-bit floats, in rows


def fitted(values: Field, frame: Frame) -> Field:
    """Stretches a grid of values over the whole frame."""
    return np.asarray(
        Image.fromarray(values.astype(np.float32)).resize(frame.pixels, Image.Resampling.BICUBIC)
    )


def blended(by_cell: Field, size: Size, frame: Frame) -> Field:
    """A value for each hex, blended with its neighbours'."""
    lattice = Lattice(Size(size.columns + 4, size.rows + 4))
    # A lattice wraps, so a margin keeps one edge of the world from tinting the other.
    padded = np.pad(by_cell.reshape(size.rows, size.columns), 2, "edge").astype(np.float64)
    down, across = 2 * lattice.down, 2 * lattice.across
    return fitted(lattice.spread(padded, passes=2)[down:-down, across:-across], frame)


def mottle(frame: Frame, wavelength: float, name: str) -> Field:
    """Noise texture, from about -1 to 1. It is the same for every world, so it reveals nothing of a seed."""
    across, down = (2 + int(side / max(1.5, wavelength * frame.scale)) for side in frame.pixels)
    rolls = Dice(0, f"{name} {wavelength}").rolls(across * down).reshape(down, across)
    rolls *= 2
    rolls -= 1
    return fitted(rolls, frame)


@lru_cache(1)
def cells_under(size: Size, frame: Frame) -> Field:
    """The cell under each pixel, with noise added so that the hexes' borders look ragged."""

    def fray(name: str) -> Field:
        return 0.3 * mottle(frame, 0.8, name) + 0.2 * mottle(frame, 0.25, name)

    x, y = ((np.arange(side, dtype=np.float32) + 0.5) / frame.scale for side in frame.pixels)
    column = np.clip((x[None, :] + fray("across")) / COLUMN_WIDTH, 0, size.columns - 1).astype(np.int32)
    row = np.clip(y[:, None] + fray("down") - (column & 1).astype(np.float32) / 2, 0, size.rows - 1)
    return np.asarray(row.astype(np.int32) * size.columns + column)


def ramp(values: Field, start: float, end: float) -> Field:
    """Maps `start` to 0 and `end` to 1, clamped."""
    return np.clip((values - start) / (end - start), 0, 1)
