"""Paints a world without shading, and keeps its heights, so that it can be lit from any direction."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor, ImageFilter

from fogline.rules.world.heights import STEPS, Heightmap
from fogline.rules.world.land import OPEN_WATER, MovementClass, TerrainFamily
from fogline.worlds.pictures.fields import Field, blended, cells_under, fitted, mottle, ramp
from fogline.worlds.pictures.frame import Frame, centre
from fogline.worlds.pictures.guessing import guess_heights
from fogline.worlds.pictures.pen import INK, PAPER, RED, Pen, joined, letter
from fogline.worlds.pictures.rivers import draw_rivers
from fogline.worlds.pictures.terrain_layers import COLOURS, COVERS, TerrainLayers, array

TALLNESS = 5.5  # the height of the highest peaks, in hex widths
STRIP = 256
WOODS = [COVERS.index(cover) for cover in ("forest", "taiga", "jungle")]
DEPTHS = ((0, "#9ccfcb"), (0.03, "#74b3c0"), (0.14, "#4d8fae"), (0.35, "#356e96"), (0.7, "#28527a"))
FRESH_WATER, SURF, ROCK, SNOW = "#5ba3c6", "#2f5566", "#8f8578", "#fbfbf8"


@dataclass(frozen=True)
class Scenery:
    scale: float  # pixels to a hex
    paint: Image.Image
    surface: Field  # its height, in pixels
    water: Field  # from 0 on land to 1
    ink: Image.Image | None  # roads and towns, which are drawn on top without shading


def paint_scenery(layers: TerrainLayers, heights: Heightmap | None, pixels: int) -> Scenery:
    size, frame = layers.size, Frame.whole(layers.size, pixels)
    ink = _ink(layers, frame)  # first, since it needs the most memory
    height = guess_heights(layers, frame) if heights is None else _kept_heights(heights, frame)
    cover = array(layers.cover)[cells_under(size, frame)]
    paint = _land(cover, height, frame)

    water = _waters(paint, layers, heights, height, frame)
    if any(layers.tint):
        _tint(paint, layers, frame)

    grain = 0.0035 * (np.isin(cover, WOODS) * mottle(frame, 0.16, "canopy"))
    grain += 0.0012 * mottle(frame, 0.2, "grain")
    return Scenery(frame.scale, paint, (height + (1 - water) * grain) * (TALLNESS * frame.scale), water, ink)


def _waters(
    paint: Image.Image, layers: TerrainLayers, heights: Heightmap | None, height: Field, frame: Frame
) -> Field:
    """Paints the sea, lakes and rivers. Returns how much of each pixel is open water, from 0 to 1."""
    # The hexes decide where water is, since they can be edited. The heightmap only shapes the shoreline.
    size, family = layers.size, array(layers.family)
    wetness = (
        blended(np.isin(family, list(OPEN_WATER)), size, frame) - 0.5 + 0.1 * mottle(frame, 0.4, "shore")
    )
    lake = ramp(blended(family == TerrainFamily.LAKE, size, frame), 0, 0.2)
    wetness -= (1 - lake) * np.clip(9 * height, -0.3, 0.3)
    pixel = min(0.4, 1.2 / frame.scale)
    water = ramp(wetness, -pixel / 2, pixel / 2)

    _wash(paint, SURF, 0.55 * ramp(wetness, -1.8 * pixel, 0) * (wetness > -0.39))
    paint.paste(FRESH_WATER, mask=_rivers(layers, heights, frame))
    depth = np.maximum(-height, lake * (0.03 + 0.2 * np.maximum(wetness, 0)))
    paint.paste(_sea(depth), mask=_mask(water))
    return water


def _tint(paint: Image.Image, layers: TerrainLayers, frame: Frame) -> None:
    """Paints declared terrains last, so that no snow or water hides their colours."""
    palette = [(0, 0, 0, 0), *((*ImageColor.getrgb(each), 255) for each in layers.colours)]
    tint = np.array(palette, dtype=np.uint8)[array(layers.tint)[cells_under(layers.size, frame)]]
    # Blurred with its colours premultiplied, or the edges would darken.
    layer = Image.frombytes("RGBa", frame.pixels, tint.tobytes())
    layer = layer.filter(ImageFilter.GaussianBlur(0.07 * frame.scale)).convert("RGBA")
    paint.paste(layer, mask=layer)


def _rivers(layers: TerrainLayers, heights: Heightmap | None, frame: Frame) -> Image.Image:
    rivers = Image.new("L", frame.doubled().pixels)
    draw_rivers(Pen(rivers, frame.doubled()), layers, heights)
    return rivers.reduce(2)


def _kept_heights(heights: Heightmap, frame: Frame) -> Field:
    samples = np.frombuffer(heights.samples, "<u2").reshape(heights.height, heights.width)
    return fitted((samples.astype(np.float32) - heights.sea_level) / STEPS, frame)


def _land(cover: Field, height: Field, frame: Frame) -> Image.Image:
    palette = np.array([ImageColor.getrgb(colour) for colour in COLOURS.values()], dtype=np.uint8)
    crisp = Image.fromarray(palette[cover])
    near, far = (crisp.filter(ImageFilter.GaussianBlur(reach * frame.scale)) for reach in (0.07, 0.9))
    paint = Image.blend(near, far, 0.45)
    # The snowline follows the highest peak, so that a low sea level does not cover the land in snow.
    snowline = max(0.66, 0.72 * float(height.max()))
    high = height + 0.05 * mottle(frame, 0.35, "snow")
    _wash(paint, ROCK, 0.7 * ramp(high, snowline - 0.3, snowline))
    _wash(paint, SNOW, ramp(high, snowline, snowline + 0.09))
    return paint


def _sea(depth: Field) -> Image.Image:
    stops, colours = [stop for stop, _ in DEPTHS], np.array([ImageColor.getrgb(each) for _, each in DEPTHS])
    table = np.stack([np.interp(np.arange(1024) / 1023, stops, channel) for channel in colours.T], axis=1)
    return Image.fromarray(table.astype(np.uint8)[(1023 * np.clip(depth, 0, 1)).astype(np.int16)])


def _ink(layers: TerrainLayers, frame: Frame) -> Image.Image | None:
    if not (layers.ways or layers.towns) or frame.scale < 2:
        return None
    layer = Image.new("RGBA", frame.doubled().pixels)
    pen, ways = Pen(layer, frame.doubled()), dict(layers.ways)
    unit = min(1, 16 / frame.scale)  # keeps marks from growing huge on a small world
    for hex, ends in joined(ways).items():
        is_road = ways[hex] is MovementClass.ROAD
        pen.way(hex, ends, "#7d3520e0" if is_road else "#5e472cc8", unit * (0.18 if is_road else 0.11))
    for hex, _ in layers.towns:
        for radius, colour in ((0.44, INK), (0.35, PAPER), (0.2, RED)):
            pen.dot(centre(hex), unit * radius, colour)
    layer = _halved(layer)
    if frame.scale >= 6:
        names = [(frame.at(centre(hex)), name) for hex, name in layers.towns]
        letter(layer, names, max(11, max(frame.pixels) // 110), 0.6 * unit * frame.scale)
    return layer


def _halved(layer: Image.Image) -> Image.Image:
    """Halves an image in strips, since Pillow copies the whole of a transparent image to reduce it."""
    half = Image.new(layer.mode, (layer.width // 2, layer.height // 2))
    for top in range(0, layer.height, STRIP):
        half.paste(layer.crop((0, top, layer.width, min(top + STRIP, layer.height))).reduce(2), (0, top // 2))
    return half


def _wash(paint: Image.Image, colour: str, strength: Field) -> None:
    paint.paste(colour, mask=_mask(strength))


def _mask(strength: Field) -> Image.Image:
    return Image.fromarray((255 * strength).astype(np.uint8))
