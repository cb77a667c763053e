"""Sorting a map's layers into those that make the land, those that hold objects, and those passed over."""

from collections.abc import Iterator
from dataclasses import dataclass

from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.tiled.properties import filled, texts_in
from fogline.worlds.tiled.shapes import Chunk, Layer, MapObject, Properties, TiledMap


@dataclass(frozen=True)
class TileLayer:
    name: str  # with its groups, as in "Land/Forests"
    encoding: str | None
    compression: str | None
    chunks: list[Chunk]


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    offset: tuple[float, float]  # in pixels, from the lowest tile layer
    properties: Properties
    objects: list[MapObject]


def shown_layers(
    tiled: TiledMap, passed_over: list[str], words: Vocabulary
) -> tuple[list[TileLayer], list[ObjectLayer]]:
    """The visible layers, from the bottom up. Adds a line to `passed_over` for everything ignored."""
    shown = list(_walk(tiled.layers, "", 0, 0, passed_over, words))
    tiles = [each for each in shown if each[0].type == "tilelayer"]
    left, top = tiles[0][2:] if tiles else (0, 0)
    return (
        [TileLayer(name, it.encoding, it.compression, _chunks(tiled, it)) for it, name, _, _ in tiles],
        [
            ObjectLayer(name, (x - left, y - top), it.properties, it.objects)
            for it, name, x, y in shown
            if it.type == "objectgroup"
        ],
    )


def _walk(
    layers: list[Layer], groups: str, x: float, y: float, passed_over: list[str], words: Vocabulary
) -> Iterator[tuple[Layer, str, float, float]]:
    for layer in layers:
        name = groups + printable(layer.name)
        kind = "group" if layer.type == "group" else "layer"
        if layer.type == "imagelayer":
            passed_over.append(f'Image layer "{name}".')
        elif not layer.visible or layer.opacity == 0:
            passed_over.append(f'Hidden {kind} "{name}". Show it in Tiled to import it.')
        else:
            # An offset only moves the artwork. In Tiled, the tile still belongs to its original cell.
            if (layer.offsetx or layer.offsety) and layer.type != "objectgroup":
                passed_over.append(
                    f'The offset of {kind} "{name}", ({layer.offsetx:g}, {layer.offsety:g}) pixels: '
                    "its tiles stay in their own cells."
                )
            if layer.type != "objectgroup" and (fields := filled(texts_in(layer.properties, set(), words))):
                passed_over.append(
                    f'The {", ".join(fields)} of {kind} "{name}". '
                    "Only tiles, objects and object layers give fields."
                )
            if layer.type == "group":
                yield from _walk(
                    layer.layers, f"{name}/", x + layer.offsetx, y + layer.offsety, passed_over, words
                )
            else:
                yield layer, name, x + layer.offsetx, y + layer.offsety


def _chunks(tiled: TiledMap, layer: Layer) -> list[Chunk]:
    if layer.chunks:
        return layer.chunks
    if tiled.infinite and not layer.data:
        return []
    width = tiled.width if layer.width is None else layer.width
    height = tiled.height if layer.height is None else layer.height
    return [Chunk(int(layer.x), int(layer.y), width, height, layer.data or [])]
