"""A layer's cells, from any of Tiled's encodings to a grid of tile ids."""

import base64
import re
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from fogline.worlds.files import printable
from fogline.worlds.legend import MAX_TILE_ID
from fogline.worlds.tiled.parsing import Cells
from fogline.worlds.tiled.shapes import RESAVE, Chunk, TiledMapError

# Global tile ids by [y, x], with 0 for an empty cell.
Grid = NDArray[np.uint32]

_CHANGE_FORMAT = "In Tiled, set Map > Map Properties > Tile Layer Format to CSV."
_NOT_CSV = re.compile(r"[^0-9,\s]|[0-9]{11}|[0-9]\s+[0-9]|,\s*,|\A\s*,", re.ASCII)
# CSV is parsed this many characters at a time, so that a large layer neither fills memory nor blocks other
# threads.
_SLICE = 2**16


def decode(chunk: Chunk, encoding: str | None, compression: str | None) -> Grid:
    """Decodes a chunk's cells. The caller limits the chunk's size, and no more than that is unpacked."""
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        cells = np.array(chunk.data, np.uint32)
    elif isinstance(chunk.data, Cells):
        cells = _from_csv(chunk.data.text, chunk.data.start, chunk.data.end, count)
    elif encoding == "csv":
        cells = _from_csv(chunk.data, 0, len(chunk.data), count)
    elif encoding == "base64":
        cells = _from_base64(chunk.data, compression, count)
    else:
        raise TiledMapError(f'has the unknown encoding "{printable(encoding or "")}". {_CHANGE_FORMAT}')
    if len(cells) != count:
        raise _miscount(f"{len(cells):,}", count)
    return (cells & np.uint32(MAX_TILE_ID)).reshape(chunk.height, chunk.width)


def _from_csv(text: str, start: int, end: int, count: int) -> Grid:
    cells, found = np.empty(count, np.uint32), 0
    while start < end:
        stop = text.find(",", start + _SLICE, end) + 1 or end
        some = _numbers(text[start:stop].strip())
        if found + len(some) <= count:
            cells[found : found + len(some)] = some
        start, found = stop, found + len(some)
    if found != count:
        raise _miscount(f"{found:,}", count)
    return cells


def _numbers(text: str) -> Grid:
    if stray := _NOT_CSV.search(text):
        near = printable(text[max(stray.start() - 8, 0) : stray.end() + 8])
        raise TiledMapError(f'has something other than tile ids between commas, near "{near}". Mend it.')
    cells = np.fromstring(text.rstrip(","), np.uint64, sep=",")
    if cells.max(initial=0) >= 2**32:
        raise TiledMapError(f"has the cell {cells.max()}, which is too large for a tile id. Mend it.")
    return cells.astype(np.uint32)


def _from_base64(text: str, compression: str | None, count: int) -> Grid:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise TiledMapError(f"is not valid base64. {RESAVE}") from error
    try:
        # Asking for one byte too many detects excess data without unpacking all of it.
        data = _unpack(packed, compression, 4 * count + 1)
    except (zlib.error, zstandard.ZstdError) as error:
        raise TiledMapError(f"has damaged {compression} data. {RESAVE}") from error
    if len(data) > 4 * count:
        raise _miscount("more", count)
    return np.frombuffer(data, "<u4", len(data) // 4)


def _unpack(packed: bytes, compression: str | None, limit: int) -> bytes:
    if not compression:
        return packed
    if compression == "zstd":
        with zstandard.ZstdDecompressor().stream_reader(packed) as reader:
            return reader.read(limit)
    if compression in ("gzip", "zlib"):
        # Either header is accepted under either name, as in Tiled.
        stream = zlib.decompressobj(32 + zlib.MAX_WBITS)
        data = stream.decompress(packed, limit)
        if len(data) < limit and not stream.eof:
            raise zlib.error("the stream ends before its checksum")
        return data
    raise TiledMapError(f'has the unknown compression "{printable(compression)}". {_CHANGE_FORMAT}')


def _miscount(found: str, due: int) -> TiledMapError:
    return TiledMapError(f"holds {found} cells where its width and height call for {due:,}. {RESAVE}")
