"""Reading text files as people's editors really save them."""

import codecs
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from fogline.worlds.draft import WorldError

MAX_FILE_BYTES = 64 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise WorldError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise WorldError(f"Cannot read {str(path)!r}: no file can have that name. Check the path.") from error
    if len(data) > MAX_FILE_BYTES:
        raise WorldError(
            f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB. Make it smaller."
        )
    return data


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. Lines end in LF."""
    data = read_bytes(path)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise WorldError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def read_toml(path: Path) -> dict[str, Any]:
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
