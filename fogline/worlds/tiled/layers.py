"""Sorting a map's layers into those that make the land and those that are passed over."""

from collections.abc import Iterator
from dataclasses import dataclass

from fogline.worlds.files import printable
from fogline.worlds.tiled.report import counted
from fogline.worlds.tiled.shapes import Chunk, Layer, TiledMap


@dataclass(frozen=True)
class TileLayer:
    name: str  # with its groups, as in "Land/Forests"
    encoding: str | None
    compression: str | None
    chunks: list[Chunk]


def tile_layers(tiled: TiledMap, passed_over: list[str]) -> list[TileLayer]:
    """The tile layers that Tiled shows, from the bottom up. Adds a line for all else to `passed_over`."""
    return list(_walk(tiled, tiled.layers, "", passed_over))


def _walk(tiled: TiledMap, layers: list[Layer], groups: str, passed_over: list[str]) -> Iterator[TileLayer]:
    for layer in layers:
        name = groups + printable(layer.name)
        kind = "group" if layer.type == "group" else "layer"
        if layer.type == "objectgroup":
            passed_over.append(f'Object layer "{name}": {counted(len(layer.objects), "object")}.')
        elif layer.type == "imagelayer":
            passed_over.append(f'Image layer "{name}".')
        elif not layer.visible or layer.opacity == 0:
            passed_over.append(f'Hidden {kind} "{name}". Show it in Tiled to import it.')
        else:
            # An offset lifts or nudges the art. Tiled still paints and counts by the cell beneath it.
            if layer.offsetx or layer.offsety:
                passed_over.append(
                    f'The offset of {kind} "{name}", ({layer.offsetx:g}, {layer.offsety:g}) pixels: '
                    "its tiles stay in their own cells."
                )
            if layer.type == "group":
                yield from _walk(tiled, layer.layers, f"{name}/", passed_over)
            else:
                yield TileLayer(name, layer.encoding, layer.compression, _chunks(tiled, layer))


def _chunks(tiled: TiledMap, layer: Layer) -> list[Chunk]:
    if layer.chunks:
        return layer.chunks
    if tiled.infinite and not layer.data:
        return []
    width = tiled.width if layer.width is None else layer.width
    height = tiled.height if layer.height is None else layer.height
    return [Chunk(int(layer.x), int(layer.y), width, height, layer.data or [])]
