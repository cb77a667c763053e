"""Writes small maps as Tiled would, for the importer's tests."""

import base64
import gzip
import json
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import pytest
import zstandard

from fogline.rules.hexes import Hex
from fogline.worlds.draft import Imported, WorldError
from fogline.worlds.formats import import_world

Cells = dict[tuple[int, int], int]

CHUNK = 4
STAGGERS = [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")]
PACKERS = {"base64": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
FORMS = [("tmx", "xml"), *((format, encoding) for format in ("tmx", "tmj") for encoding in ("csv", *PACKERS))]

TILESET = (
    '<tileset firstgid="1" name="land"><tile id="0" type="plains"/><tile id="1" type="forest"/></tileset>'
)


@dataclass
class Sketch:
    """A map of one layer."""

    cells: Cells
    axis: str = "x"
    index: str = "odd"
    size: tuple[int, int] | None = None  # None for an infinite map

    def write(self, folder: Path, format: str = "tmx", encoding: str = "csv") -> Path:
        width, height = self.size or (5, 5)
        head = {"orientation": "hexagonal", "staggeraxis": self.axis, "staggerindex": self.index}
        head |= {"width": width, "height": height, "tilewidth": 32, "tileheight": 32, "hexsidelength": 16}
        how = {} if encoding == "xml" else {"encoding": "csv" if encoding == "csv" else "base64"}
        if encoding in ("gzip", "zlib", "zstd"):
            how["compression"] = encoding
        path = folder / f"sketch.{format}"
        path.write_text((self._xml if format == "tmx" else self._json)(head, how, encoding))
        return path

    def _chunks(self) -> list[tuple[dict[str, int], list[int]]]:
        corners = (
            sorted({(x - x % CHUNK, y - y % CHUNK) for x, y in self.cells}) if not self.size else [(0, 0)]
        )
        width, height = self.size or (CHUNK, CHUNK)
        return [
            (
                {"x": left, "y": top, "width": width, "height": height},
                [self.cells.get((left + x, top + y), 0) for y in range(height) for x in range(width)],
            )
            for left, top in corners
        ]

    def _json(self, head: dict, how: dict, encoding: str) -> str:
        chunks = [
            {**box, "data": ids if encoding == "csv" else packed(ids, encoding)}
            for box, ids in self._chunks()
        ]
        layer = {
            "type": "tilelayer",
            "name": "Land",
            **how,
            **(chunks[0] if self.size else {"chunks": chunks}),
        }
        return json.dumps({**head, "infinite": not self.size, "layers": [layer]})

    def _xml(self, head: dict, how: dict, encoding: str) -> str:
        data = ""
        for box, ids in self._chunks():
            if encoding == "xml":
                text = "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for each in ids)
            else:
                text = ",".join(map(str, ids)) if encoding == "csv" else packed(ids, encoding)
            data += f"\n {text}\n" if self.size else f"<chunk {_attributes(box)}>\n {text}\n</chunk>"
        layer = f'<layer name="Land" width="{head["width"]}" height="{head["height"]}">'
        return (
            f'<map {_attributes(head)} infinite="{int(not self.size)}">'
            f"{layer}<data {_attributes(how)}>{data}</data></layer></map>"
        )


def packed(ids: list[int], encoding: str) -> str:
    return base64.b64encode(PACKERS[encoding](struct.pack(f"<{len(ids)}I", *ids))).decode()


def _attributes(values: dict) -> str:
    return " ".join(f'{key}="{value}"' for key, value in values.items())


def layer(csv: str, name: str = "Land", more: str = "") -> str:
    return f'<layer name="{name}" {more}><data encoding="csv">{csv}</data></layer>'


def strip(folder: Path, *layers: str, tileset: str = TILESET) -> Path:
    """A TMX map of three cells in a row, in which tile 1 is plains and tile 2 is forest."""
    path = folder / "strip.tmx"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="3" height="1">'
        f"{tileset}{''.join(layers)}</map>",
        encoding="utf-8",
    )
    return path


def json_strip(folder: Path, tileset: dict, **more: object) -> Path:
    path = folder / "strip.json"
    head = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "width": 3, "height": 1}
    layers = [{"type": "tilelayer", "data": [1, 2, 0]}]
    path.write_text(json.dumps({**head, "tilesets": [{"firstgid": 1, **tileset}], "layers": layers, **more}))
    return path


def legend(folder: Path, *lines: str) -> Path:
    path = folder / "legend.toml"
    path.write_text("\n".join(["[tiles]", *lines]), encoding="utf-8")
    return path


def first_row(imported: Imported) -> list[str]:
    draft = imported.draft
    return [draft.hexes[Hex.at(column, 0)].terrain.name.lower() for column in range(draft.size.columns)]


def refusal(path: Path, legend: Path | None = None) -> str:
    with pytest.raises(WorldError) as caught:
        import_world(path, legend)
    return str(caught.value)
