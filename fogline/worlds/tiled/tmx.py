"""Tiled's XML, rewritten in the shape of its JSON so that one reader serves both."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from fogline.worlds.tiled.parsing import Cells
from fogline.worlds.tiled.shapes import EnumNumber

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def as_json(root: Element, cells: dict[str, Cells]) -> dict[str, Any]:
    if root.tag == "tileset":
        return {**_tileset(root), "type": "tileset"}
    if root.tag == "template":
        parts = {"object": _object, "tileset": _tileset}
        return {**{it.tag: parts[it.tag](it) for it in root if it.tag in parts}, "type": "template"}
    return {
        **root.attrib,
        "type": root.tag,
        "tilesets": [_tileset(tileset) for tileset in root.findall("tileset")],
        "layers": list(_layers(root, cells)),
    }


def _layers(parent: Element, cells: dict[str, Cells]) -> Iterator[dict[str, Any]]:
    for element in parent:
        if element.tag in _LAYER_TYPES:
            data = element.find("data")
            yield {
                **element.attrib,
                **(_data(data, cells) if data is not None else {}),
                "type": _LAYER_TYPES[element.tag],
                "objects": [_object(each) for each in element.findall("object")],
                "properties": _properties(element),
                "layers": list(_layers(element, cells)),
            }


def _data(data: Element, cells: dict[str, Cells]) -> dict[str, Any]:
    encoding = data.get("encoding")
    chunks = [{**chunk.attrib, "data": _cells(chunk, encoding, cells)} for chunk in data.findall("chunk")]
    return {
        "encoding": encoding,
        "compression": data.get("compression"),
        "chunks": chunks or None,
        "data": _cells(data, encoding, cells),
    }


def _cells(element: Element, encoding: str | None, cells: dict[str, Cells]) -> list[str] | str:
    if encoding:
        return (element.text or "").strip()
    if not (gids := element.get("gids")):
        return []
    return Cells.keep(cells, gids, 0, len(gids))


def _tileset(tileset: Element) -> dict[str, Any]:
    return {
        **tileset.attrib,
        "image": _image(tileset),
        "tiles": [_tile(tile) for tile in tileset.findall("tile")],
        "terrains": [each.attrib for each in tileset.findall("terraintypes/terrain")],
        "wangsets": [
            {
                "colors": [each.attrib for each in it.findall("wangcolor")],
                "wangtiles": [each.attrib for each in it.findall("wangtile")],
            }
            for it in tileset.findall("wangsets/wangset")
        ],
    }


def _tile(tile: Element) -> dict[str, Any]:
    return {**tile.attrib, "image": _image(tile), "properties": _properties(tile)}


def _object(element: Element) -> dict[str, Any]:
    shape: dict[str, Any] = {}
    for part in element:
        if part.tag in ("polygon", "polyline"):
            corners = (pair.partition(",") for pair in part.get("points", "").split())
            shape[part.tag] = [{"x": x, "y": y} for x, _, y in corners]
        elif part.tag in ("ellipse", "capsule", "point", "text"):
            shape[part.tag] = True
    return {**element.attrib, **shape, "properties": _properties(element)}


def _properties(owner: Element) -> dict[str, Any]:
    return {each.get("name", ""): _value(each) for each in owner.findall("properties/property")}


def _value(element: Element) -> Any:
    if element.get("type") == "class":
        return _properties(element)
    if element.get("type") == "list":
        return [{"value": _value(item)} for item in element.findall("item")]
    if element.get("type") == "int" and element.get("propertytype"):
        return EnumNumber(element.get("value", ""))
    # A value of several lines is the element's text.
    return element.get("value", element.text)


def _image(owner: Element) -> str:
    image = owner.find("image")
    return "" if image is None else image.get("source", "")
