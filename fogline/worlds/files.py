"""Reading text files as people's editors really save them, from a disk or from an upload."""

import gzip
import io
import math
import re
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Any

from charset_normalizer import from_bytes

from fogline.worlds.draft import WorldError

MIB = 2**20
# A spreadsheet or a world file, which spells out every hex.
MAX_WORLD_BYTES = 256 * MIB
# Any other file. XML and TOML take many times their size to parse.
MAX_FILE_BYTES = 64 * MIB

_ENCODINGS = [
    "ascii", "utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be",
]  # fmt: skip
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# UTF-8's byte order mark, accented letters and curly quotes, which in Windows-1252 would be gibberish.
_SURELY_UTF8 = re.compile(rb"\xef\xbb\xbf|\xc3[\xa1-\xbf]|\xe2\x80[\x90-\xa6]")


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
    text = decode(source, data)
    del data  # before any copy of the text is made
    if "\r" in text:  # which is far quicker to seek than the pair
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # The last is the end-of-file mark of DOS, which `copy` still appends.
    return text.removesuffix("\x1a")


def decode(source: Source, data: bytes) -> str:
    # A map can be mostly punctuation, so no text is too messy. What a file says of its own encoding is
    # not heeded, since editors save it in another and leave the declaration.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # Text is almost never valid UTF-8 by chance, so that reading wins over a tidier-looking one.
    found = next(
        (each for each in matches if each.encoding == "utf_8" and each.multi_byte_usage), matches.best()
    )
    if found is None or _is_gibberish(data, found.encoding):
        raise WorldError(f"{source} {_why_unreadable(data)}")
    return str(found).lstrip("\ufeff")


def _is_gibberish(data: bytes, encoding: str) -> bool:
    """Nearly any bytes decode as Windows-1252 or UTF-16, those of a damaged file too."""
    if encoding == "cp1252":
        return b"\0" in data[:4] or bool(_SURELY_UTF8.search(data))
    return encoding in ("utf_16_le", "utf_16_be") and b"\0" not in data


def _why_unreadable(data: bytes) -> str:
    if b"\0" not in data[:4] and _SURELY_UTF8.search(data):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            return f"is UTF-8, but for something on line {line:,}. Type that line again."
        return "could be in more than one encoding. Save it as UTF-8 with a byte order mark."
    return "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."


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
