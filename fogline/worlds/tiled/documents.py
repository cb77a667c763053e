"""Opens a map, a tileset or a template. The format is detected from the content, not the file's name."""

from typing import Any, TypeVar
from xml.etree.ElementTree import ParseError

import msgspec
from defusedxml import DefusedXmlException

from fogline.worlds.draft import WorldError
from fogline.worlds.files import MAX_FILE_BYTES, Source, check_length, printable, read_text
from fogline.worlds.strangers import FORMS
from fogline.worlds.tiled import tmx
from fogline.worlds.tiled.parsing import Cells, ParseLimitError, parse_json, parse_xml
from fogline.worlds.tiled.shapes import RESAVE, Chunk, Layer, Template, TiledMap, Tileset

Shape = TypeVar("Shape", TiledMap, Tileset, Template)


def open_map(path: Source, text: str) -> tuple[TiledMap, str]:
    """The map, and the name of its format."""
    check_length(path, len(text), MAX_FILE_BYTES)
    cells: dict[str, Cells] = {}
    document, format = _parse(path, text, cells)
    if document.get("type") in ("tileset", "template"):
        raise WorldError(
            f"{path} is a {document['type']}, not a map. Give the .tmx or .tmj file that uses it."
        )
    if "orientation" not in document:
        raise WorldError(
            f"{path} is {format.replace('TMX', 'XML')}, but not a Tiled map, which has an orientation, "
            f'nor a world file, which has "format": "fogline-world". {FORMS}'
        )
    if document["orientation"] != "hexagonal":
        raise WorldError(
            f'{path} has the orientation "{printable(str(document["orientation"]))}", and only hexagonal '
            "maps can be imported. In Tiled, choose Map > Map Properties > Orientation > Hexagonal."
        )
    tiled = _convert(document, TiledMap, path)
    _record_given_keys(tiled.layers, document["layers"])
    _restore_cells(tiled.layers, cells)
    return tiled, format


def _restore_cells(layers: list[Layer], cells: dict[str, Cells]) -> None:
    for layer in layers:
        holders: list[Layer | Chunk] = [layer, *(layer.chunks or ())]
        for holder in holders:
            if isinstance(holder.data, str):
                holder.data = cells.pop(holder.data, holder.data)
        _restore_cells(layer.layers, cells)


def _record_given_keys(layers: list[Layer], written: list[dict[str, Any]]) -> None:
    for layer, entry in zip(layers, written, strict=True):
        for it, keys in zip(layer.objects, entry.get("objects", ()), strict=True):
            it.given = set(keys) if it.template else ()
        _record_given_keys(layer.layers, entry.get("layers", []))


def open_template(path: Source) -> Template:
    document, _ = _parse(path, read_text(path), {})
    if document.get("type") != "template":
        raise WorldError(f"{path} is not a Tiled template. Point the object at a .tx or .tj file.")
    return _convert(document, Template, path)


def open_tileset(path: Source) -> Tileset:
    document, _ = _parse(path, read_text(path), {})
    if document.get("type", "tileset") != "tileset":
        raise WorldError(f"{path} is not a Tiled tileset. Point the map at a .tsx or .tsj file.")
    return _convert(document, Tileset, path)


def _parse(path: Source, text: str, cells: dict[str, Cells]) -> tuple[dict[str, Any], str]:
    try:
        if text.lstrip().startswith("<"):
            return tmx.as_json(parse_xml(text.lstrip()), cells), "TMX"
        if text.lstrip().startswith("{"):
            return parse_json(text, cells), "JSON"
    except ParseLimitError as error:
        raise WorldError(f"{path} {error}") from error
    except DefusedXmlException as error:
        raise WorldError(f"{path} declares XML entities, which Tiled never writes. Remove them.") from error
    except ParseError as error:
        raise WorldError(f"{path} is not valid XML: {error}. Mend that line, or save it again.") from error
    except ValueError as error:
        raise WorldError(f"{path} is not valid JSON: {error}. Mend that line, or save it again.") from error
    except RecursionError as error:
        raise _too_deep(path) from error
    cause = "is neither XML nor JSON" if text.strip() else "is empty"
    raise WorldError(f"{path} {cause}. Save it from Tiled in its XML or JSON format.")


def _convert(document: dict[str, Any], shape: type[Shape], path: Source) -> Shape:
    try:
        # Not strict, because every value in XML is text.
        return msgspec.convert(document, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = printable(str(error), 200).replace("`$.", "`")
        raise WorldError(f"{path} is not as Tiled writes it: {cause}. {RESAVE}") from error
    except RecursionError as error:
        raise _too_deep(path) from error


def _too_deep(path: Source) -> WorldError:
    return WorldError(f"{path} is nested too deeply to read. Use fewer groups within groups.")
