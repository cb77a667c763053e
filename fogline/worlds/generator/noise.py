"""Gradient noise that repeats with the world's width and height, so that opposite edges meet."""

import numpy as np

from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.grid import Floats, Grid

Points = tuple[Floats, Floats]

# Noise is sampled once per hex, so a shorter wavelength than this (in hexes) would look like static.
FINEST = 2.5


def fractal(
    grid: Grid,
    dice: Dice,
    wavelength: float,
    roughness: float = 0.5,
    at: Points | None = None,
    finest: float = FINEST,
) -> Floats:
    """Fractal noise, mostly within -1 to 1.

    The first octave has a wavelength of `wavelength` hexes. Each later octave has half the wavelength, and
    `roughness` times the strength, of the one before.
    """
    x, y = at or (grid.x, grid.y)
    total, strength = np.zeros(np.broadcast_shapes(x.shape, y.shape)), 2.0
    while True:
        total += strength * _octave(grid, dice, wavelength, x, y)
        wavelength /= 2
        strength *= roughness
        if wavelength < finest:
            return total


def warped(grid: Grid, dice: Dice, wavelength: float, reach: float) -> Points:
    """Domain warping: the hex centres, each displaced by up to about `reach`, so that shapes look ragged."""
    return grid.x + reach * fractal(grid, dice, wavelength), grid.y + reach * fractal(grid, dice, wavelength)


def _octave(grid: Grid, dice: Dice, wavelength: float, x: Floats, y: Floats) -> Floats:
    # The noise wraps without a seam only if a whole number of lattice squares fits each way.
    across, down = max(2, round(grid.width / wavelength)), max(2, round(grid.height / wavelength))
    slope_x, slope_y = 2 * dice.rolls(across * down) - 1, 2 * dice.rolls(across * down) - 1
    # Each octave is shifted, or all would be zero at the same lattice points.
    u, v = x * (across / grid.width) + dice.roll(), y * (down / grid.height) + dice.roll()
    left, top = np.floor(u), np.floor(v)
    u, v = u - left, v - top
    columns = [(left.astype(np.int64) + step) % across for step in (0, 1)]
    rows = [(top.astype(np.int64) + step) % down * across for step in (0, 1)]

    def corner(right: int, below: int) -> Floats:
        point = rows[below] + columns[right]
        rise: Floats = slope_x[point] * (u - right) + slope_y[point] * (v - below)
        return rise

    eased = _ease(u)
    upper = _blend(corner(0, 0), corner(1, 0), eased)
    lower = _blend(corner(0, 1), corner(1, 1), eased)
    return _blend(upper, lower, _ease(v))


def _ease(t: Floats) -> Floats:
    return t * t * t * (t * (6 * t - 15) + 10)


def _blend(a: Floats, b: Floats, t: Floats) -> Floats:
    return a + (b - a) * t
