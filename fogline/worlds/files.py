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
# The limit for a spreadsheet or a world file, which lists every hex.
MAX_WORLD_BYTES = 256 * MIB
# The limit for any other file. Parsing XML or TOML takes many times the file's size in memory.
MAX_FILE_BYTES = 64 * MIB

_ENCODINGS = [
    "ascii", "utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be",
]  # fmt: skip
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# UTF-8's byte order mark, accented letters and curly quotes, which in Windows-1252 would be gibberish.
_SURELY_UTF8 = re.compile(rb"\xef\xbb\xbf|\xc3[\xa1-\xbf]|\xe2\x80[\x90-\xa6]")


@dataclass(frozen=True)
class Upload:
    """An uploaded file. It can refer to the files uploaded with it, but never to the server's disk."""

    name: str
    data: bytes | io.BytesIO = field(repr=False)  # a stream is closed once read, which frees its memory
    sent_with: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return printable(self.name)

    @property
    def size(self) -> int:
        return len(self.data.getvalue() if isinstance(self.data, io.BytesIO) else self.data)


Source = Path | Upload


def option(source: Source, name: str) -> str:
    """An option of an import, as whoever gave the file knows it."""
    return f"the {name}" if isinstance(source, Upload) else f"--{name}"


def beside(source: Source, reference: str) -> Source:
    """Resolves a file name that appears inside `source`, such as a map's reference to its tileset."""
    if isinstance(source, Path):
        return source.parent / reference.replace("\\", "/")
    name = file_name(reference)
    if name not in source.sent_with:
        raise WorldError(f"Cannot read {printable(name)}: it was not sent. Send it with the map.")
    return Upload(name, source.sent_with[name], source.sent_with)


def file_name(reference: str) -> str:
    """The last part of a path. It is parsed as a Windows path, which accepts both kinds of slash."""
    return PureWindowsPath(reference).name


def stem(source: Source) -> str:
    return PureWindowsPath(source.name.removesuffix(".gz")).stem


def read_bytes(source: Source, most: int = MAX_FILE_BYTES) -> bytes:
    """Reads a file, and unpacks it if it is gzip. Never reads or unpacks more than the limit."""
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
    data = read_bytes(source, most)
    if data.startswith(WORKBOOKS):
        raise WorldError(f"{source} is a workbook or a zip archive, and text is needed here.")
    return with_plain_lines(decode(source, data))


def with_plain_lines(text: str) -> str:
    """Makes each line end in LF."""
    if "\r" in text:  # searching for one character is far quicker than for "\r\n"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Ctrl-Z is the end-of-file mark of DOS, which `copy` still appends.
    return text.removesuffix("\x1a")


def decode(source: Source, data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252."""
    # A map can be mostly punctuation, so the threshold for messy text is off. An encoding declared in the
    # file is ignored, since editors save in another encoding and leave the declaration unchanged.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # Text is almost never valid UTF-8 by chance, so that reading wins over a tidier-looking one.
    found = next(
        (each for each in matches if each.encoding == "utf_8" and each.multi_byte_usage), matches.best()
    )
    if found is None or _is_gibberish(data, found.encoding):
        raise WorldError(f"{source} {_why_unreadable(data)}")
    return str(found).lstrip("\ufeff")


def _is_gibberish(data: bytes, encoding: str) -> bool:
    """Detects a wrong guess: nearly any bytes, even a damaged file's, decode as Windows-1252 or UTF-16."""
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
    """Makes text from a file safe and short enough for one line of a terminal or a TOML comment."""
    shown = "".join(character if character.isprintable() else " " for character in text[:limit])
    return shown if len(text) <= limit else f"{shown[:-3]}..."
