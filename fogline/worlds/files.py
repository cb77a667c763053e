"""Reading text files as people's editors really save them, from a disk or from an upload."""

import codecs
import gzip
import io
import re
import tomllib
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Any

from fogline.worlds.draft import WorldError

MIB = 2**20
# A spreadsheet or a world file, which spells out every hex.
MAX_WORLD_BYTES = 256 * MIB
# Any other file. XML and TOML take many times their size to parse.
MAX_FILE_BYTES = 64 * MIB

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# An accented letter or a curly quote in UTF-8, which in Windows-1252 would be gibberish.
_SURELY_UTF8 = re.compile(rb"\xc3[\xa1-\xbf]|\xe2\x80[\x90-\xa6]")


@dataclass(frozen=True)
class Upload:
    """A file that was sent, not found. It can refer to those sent with it, and to nothing on this machine."""

    name: str
    data: bytes | io.BytesIO = field(repr=False)  # a stream is read once, so that its memory is then free
    sent_with: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return printable(self.name)


Source = Path | Upload


def beside(source: Source, reference: str) -> Source:
    """The file that another one names."""
    if isinstance(source, Path):
        return source.parent / reference.replace("\\", "/")
    name = file_name(reference)
    if name not in source.sent_with:
        raise WorldError(f"Cannot read {printable(name)}: it was not sent. Send it with the map.")
    return Upload(name, source.sent_with[name], source.sent_with)


def file_name(reference: str) -> str:
    """Windows paths take both kinds of slash."""
    return PureWindowsPath(reference).name


def stem(source: Source) -> str:
    return PureWindowsPath(source.name.removesuffix(".gz")).stem


def read_bytes(source: Source, most: int = MAX_FILE_BYTES) -> bytes:
    """Unpacks gzip. Nothing is read or unpacked beyond the limit."""
    data = _as_sent(source) if isinstance(source, Upload) else _from_disk(source, most)
    check_length(source, len(data), most)
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise WorldError(f"{source} is a damaged gzip file. Pack it again, or give it unpacked.") from error
    if len(data) > most:
        raise WorldError(f"{source} unpacks to more than the limit of {most // MIB} MiB. Make it smaller.")
    return data


def check_length(source: Source, length: int, most: int) -> None:
    if length > most:
        raise WorldError(f"{source} is larger than the limit of {most // MIB} MiB. Make it smaller.")


def _as_sent(upload: Upload) -> bytes:
    if not isinstance(upload.data, io.BytesIO):
        return upload.data
    with upload.data as stream:
        return stream.getvalue()


def _from_disk(path: Path, most: int) -> bytes:
    try:
        check_length(path, path.stat().st_size, most)
        with path.open("rb") as file:
            return file.read(most + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise WorldError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise WorldError(f"Cannot read {str(path)!r}: no file can have that name. Check the path.") from error


def read_text(source: Source, most: int = MAX_FILE_BYTES) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. Lines end in LF."""
    data = read_bytes(source, most)
    if data.startswith(_WORKBOOKS):
        raise WorldError(f"{source} is a workbook or a zip archive. Save the sheet as CSV, or unpack it.")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _as_windows(source, data, encoding, error.start)
    del data  # before any copy of the text is made
    if "\r" in text:  # which is far quicker to seek than the pair
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # The last is the end-of-file mark of DOS, which `copy` still appends.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _as_windows(source: Source, data: bytes, tried: str, failed_at: int) -> str:
    if tried == "utf-8-sig" or (tried == "utf-8" and _SURELY_UTF8.search(data)):
        line = data.count(b"\n", 0, failed_at) + 1
        raise WorldError(f"{source} is UTF-8, but for something on line {line:,}. Type that line again.")
    if tried == "utf-8":
        with suppress(UnicodeDecodeError):
            return data.decode("cp1252")
    raise WorldError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def read_toml(path: Source) -> dict[str, Any]:
    """Fractions come back as `Decimal`, exactly as typed."""
    try:
        return tomllib.loads(read_text(path), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise WorldError(
            f"{path} is not valid TOML: {error}. "
            'Write each key once, as key = value, with text in "straight quotes".'
        ) from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise WorldError(
            f"{path} is not valid TOML: a number is too long, or values nest too deeply. Shorten it."
        ) from error


def printable(text: str, limit: int = 80) -> str:
    """Words from a file, made fit for one line of a terminal or a TOML comment."""
    shown = "".join(character if character.isprintable() else " " for character in text[:limit])
    return shown if len(text) <= limit else f"{shown[:-3]}..."
