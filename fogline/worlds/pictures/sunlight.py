"""Hillshading, with the shadows that high ground casts."""

from math import cos, hypot, radians, sin, tan

import numpy as np
from PIL import Image

from fogline.worlds.pictures.fields import Field, ramp
from fogline.worlds.pictures.options import Sun
from fogline.worlds.pictures.scenery import Scenery

LONGEST_SHADOW = 16  # hexes
# How much of a change in light each of red, green and blue takes: sunlight is warm, and shade is cool.
WARMTH = (1.06, 1.0, 0.82)


def light(scenery: Scenery, sun: Sun) -> Image.Image:
    east, south, rise = sin(radians(sun.direction)), -cos(radians(sun.direction)), radians(sun.height)
    # Level ground keeps its colour under any sun. Slopes toward it brighten, and the rest darken.
    change = _facing(scenery.surface, east, south, rise) - sin(rise)
    change -= 0.22 * _shadow(scenery, east, south, tan(rise))
    change = np.tanh(change * (1.5 * sun.intensity / 100))
    change *= np.where(change < 0, np.float32(0.62), np.float32(0.45))
    change *= 1 - 0.8 * scenery.water
    channels = (
        Image.fromarray(np.clip(np.asarray(channel) * (1 + warmth * change), 0, 255).astype(np.uint8))
        for channel, warmth in zip(scenery.paint.split(), WARMTH, strict=True)
    )
    picture = Image.merge("RGB", list(channels))
    if scenery.ink:
        picture.paste(scenery.ink, mask=scenery.ink)
    return picture


def _facing(surface: Field, east: float, south: float, rise: float) -> Field:
    down, across = np.gradient(surface)
    facing: Field = sin(rise) - cos(rise) * (east * across + south * down)
    facing /= np.sqrt(1 + across**2 + down**2)
    return facing


def _shadow(scenery: Scenery, east: float, south: float, fall: float) -> Field:
    """From 0 in sunlight to 1 in full shadow. Each pass doubles the distance searched toward the sun."""
    ceiling, reach = scenery.surface.copy(), 2
    while reach <= min(LONGEST_SHADOW * scenery.scale / 2, min(ceiling.shape) - 1):
        dx, dy = round(reach * east), round(reach * south)
        here, sunward = zip(_overlap(dy, ceiling.shape[0]), _overlap(dx, ceiling.shape[1]), strict=True)
        np.maximum(ceiling[here], ceiling[sunward] - fall * hypot(dx, dy), out=ceiling[here])
        reach *= 2
    return ramp(ceiling - scenery.surface, 0, 1.2 * scenery.scale)


def _overlap(shift: int, length: int) -> tuple[slice, slice]:
    return slice(max(0, -shift), length - max(0, shift)), slice(max(0, shift), length - max(0, -shift))
