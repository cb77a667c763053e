"""Re-encodes uploaded pictures, so that only their pixels are ever stored or served."""

import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple, TypeVar

from PIL import Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from fogline.rules.places.places import Zoom
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world.tile_art import MOST_TILES_A_SIDE, TILE_SIDE
from fogline.worlds.subprocesses import in_subprocess

T = TypeVar("T")

MAX_BYTES = 32 * 2**20
MAX_PIXELS = 8192 * 8192
MAX_SIDE = 32_768
_MOST_PIXELS_IN_PROCESS = 3000 * 3000  # converting takes up to 12 bytes a pixel
LONGEST_SIDE = {Zoom.CONTINENT: 512, Zoom.COUNTRY: 1024, Zoom.STATE: 2048, Zoom.CITY: 4096}
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
_MOST_CHUNKS, _LONGEST_NOTE = 20_000, 2**16
_TOO_LARGE = f"An image has at most {MAX_PIXELS:,} pixels, and {MAX_SIDE:,} a side."


class Picture(NamedTuple):
    width: int
    height: int
    webp: bytes


def at_every_zoom(data: bytes) -> dict[Zoom, Picture]:
    """A picture for each zoom level, shrunk to that level's limit and never enlarged."""
    return _converted(_at_every_zoom, data)


def _at_every_zoom(data: bytes) -> dict[Zoom, Picture]:
    image, pictures = _decoded(data), {}
    picture = None
    for zoom in reversed(Zoom):
        if picture is None or max(image.size) > LONGEST_SIDE[zoom]:
            picture = _encoded(image, LONGEST_SIDE[zoom])
        pictures[zoom] = picture
    return pictures


def at_one_zoom(data: bytes) -> Picture:
    """One picture at the uploaded resolution, shrunk only if it exceeds the largest level's limit."""
    return _converted(_at_one_zoom, data)


def _at_one_zoom(data: bytes) -> Picture:
    return _encoded(_decoded(data), LONGEST_SIDE[Zoom.CITY])


def as_exported(data: bytes) -> Picture:
    """Reads a picture from a world file. One already in Fogline's own format is kept byte for byte."""
    return _converted(_as_exported, data)


def _as_exported(data: bytes) -> Picture:
    image = _decoded(data)
    if _is_bare_webp(data) and max(image.size) <= LONGEST_SIDE[Zoom.CITY]:
        return Picture(*image.size, data)
    return _encoded(image, LONGEST_SIDE[Zoom.CITY])


def as_tile_sheet(data: bytes) -> Picture:
    """Without loss, since tiles are often drawn pixel by pixel."""
    longest = TILE_SIDE * MOST_TILES_A_SIDE
    too_large = f"A sheet has at most {MOST_TILES_A_SIDE} tiles a side, which is {longest:,} pixels."
    if pixels_in(data) > longest**2:
        raise invalid(too_large)
    image = _decoded(data)
    if max(image.size) > longest:
        raise invalid(too_large)
    if image.width % TILE_SIDE or image.height % TILE_SIDE:
        raise invalid(
            f"A sheet is made of {TILE_SIDE}x{TILE_SIDE} tiles, with no gaps or margin. "
            f"This one is {image.width:,} by {image.height:,} pixels."
        )
    return _encoded(image, longest, lossless=True)


def _opened(data: bytes) -> Image.Image:
    return Image.open(BytesIO(_without_notes(data) if data.startswith(b"\x89PNG") else data), formats=FORMATS)


def _without_notes(png: bytes) -> bytes:
    """Pillow refuses a PNG whose text or colour profile unpacks to over 1 MiB, as an editor's history may."""
    kept, start, at = [], 0, 8
    for _ in range(_MOST_CHUNKS):
        if at + 12 > len(png):
            break
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind in (b"tEXt", b"zTXt", b"iTXt", b"iCCP") and _is_long(kind, png[at + 8 : at + 8 + length]):
            kept.append(png[start:at])
            start = at + 12 + length
        at += 12 + length
    return b"".join([*kept, png[start:]])


def _is_long(kind: bytes, body: bytes) -> bool:
    """Short text is kept, since it may say which way up the picture is."""
    rest = body.partition(b"\0")[2]
    packed = rest[2:].split(b"\0", 2)[-1] if kind == b"iTXt" else rest[1:]
    most = PngImagePlugin.MAX_TEXT_CHUNK if kind == b"iCCP" else _LONGEST_NOTE
    with suppress(zlib.error):
        return len(zlib.decompressobj().decompress(packed, most)) >= most
    return len(body) >= most


def pixels_in(data: bytes) -> int:
    """An image's pixel count, from its header alone. 0 for a file that decoding will refuse anyway."""
    try:
        with _opened(data) as image:
            return image.width * image.height
    except Exception:
        return 0


def _converted(convert: Callable[[bytes], T], data: bytes) -> T:
    is_large = _MOST_PIXELS_IN_PROCESS < pixels_in(data) <= MAX_PIXELS
    return in_subprocess(convert, data) if is_large else convert(data)


def _decoded(data: bytes) -> Image.Image:
    if len(data) > MAX_BYTES:
        raise invalid(f"An image's file has at most {MAX_BYTES:,} bytes.")
    try:
        image = _opened(data)
        if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
            raise invalid(f"{_TOO_LARGE} This one is {image.width:,} by {image.height:,}.")
        if (shrink := max(image.size) // LONGEST_SIDE[Zoom.CITY]) > 1:
            # A JPEG can be decoded at a half or less, in a quarter of the memory.
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
        image.load()
        with suppress(SyntaxError, struct.error):  # image viewers also ignore unreadable EXIF tags
            ImageOps.exif_transpose(image, in_place=True)
        return _in_srgb(image)
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise invalid(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise invalid("This is not a PNG, JPEG, WebP, GIF or BMP image.") from error
    except Exception as error:  # a decoder may raise nearly anything on a damaged file
        raise invalid("This image is damaged, or was cut short.") from error


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        clear = image.info.pop("transparency", None)
        image = image.point(lambda value: value / 257).convert("L")
        image.info = {} if clear is None else {"transparency": clear // 257}
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile and image.mode in (mode, "CMYK"):
        # An unreadable colour profile is ignored, as image viewers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    image = image if image.mode == mode else image.convert(mode)
    image.info = {}
    return image


def _encoded(image: Image.Image, longest: int, lossless: bool = False) -> Picture:
    """Encodes as WebP. It shrinks `image` in place, so that the next smaller level has less to do."""
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    if image.mode == "RGBA":
        # Blank out fully transparent pixels: they often still hold what was erased in an editor.
        image.paste(0, mask=image.getchannel("A").point(lambda alpha: 0 if alpha else 255))
    image.save(file := BytesIO(), "WEBP", quality=88, method=2, lossless=lossless)
    return Picture(*image.size, file.getvalue())


def _is_bare_webp(data: bytes) -> bool:
    position = 12
    while data[position : position + 4] in _PIXEL_CHUNKS:
        length = int.from_bytes(data[position + 4 : position + 8], "little")
        position += 8 + length + length % 2
    return data[:4] == b"RIFF" and position == len(data)
