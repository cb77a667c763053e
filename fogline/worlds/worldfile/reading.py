"""Reads a world file, and reports where in the file any error is."""

import re
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from fogline.rules.refusals import Refusal
from fogline.worlds import report
from fogline.worlds.draft import Imported, WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Source, printable
from fogline.worlds.worldfile.checking import checked_size, draft_of
from fogline.worlds.worldfile.hexes import details_of
from fogline.worlds.worldfile.shapes import FORMAT, VERSION, SavedHex, SavedWorld


class _Header(msgspec.Struct):
    """The fields that every version of the file has."""

    format: Any = None
    version: Any = None
    columns: Any = None
    rows: Any = None


class _WorldWithRawHexes(SavedWorld, frozen=True, kw_only=True):
    """Leaves the hexes to be decoded one by one, since a long call to msgspec would block other threads."""

    hexes: tuple[msgspec.Raw, ...]  # type: ignore[assignment]


# Not strict, so that 3.0 and "3" are read as 3: other programs may rewrite the file that way.
_decode_world = msgspec.json.Decoder(_WorldWithRawHexes, strict=False).decode
_decode_hex = msgspec.json.Decoder(SavedHex, strict=False).decode


def is_world_file(text: str) -> bool:
    """True even for a damaged world file, so that the error names what is really wrong with it."""
    return FORMAT in text and re.search(f'"format"\\s*:\\s*"{FORMAT}"', text) is not None


def read_world_file(source: Source, text: str, words: Vocabulary) -> Imported:
    data, rules = text.encode(), words.rules
    try:
        header = msgspec.json.decode(data, type=_Header)
        version = _checked_version(source, header.version)
        if isinstance(header.columns, int) and isinstance(header.rows, int):
            checked_size(header.columns, header.rows)  # before its hexes fill the memory
        draft = draft_of(_decoded(data), words)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        raise _fault(source, path.rstrip("`"), f"{printable(cause, 200)}.") from error
    except msgspec.DecodeError as error:
        raise _malformed(source, data, str(error)) from error
    except RecursionError as error:
        raise WorldError(f"{source} is nested too deeply to be a world file.") from error
    except Refusal as refusal:
        steps = (f"[{step}]" if step.isdecimal() else f".{step}" for step in refusal.field or ())
        raise _fault(source, "".join(steps).lstrip("."), refusal.message) from refusal
    read = [f"A world file, version {version}.", *report.word_lines(words), *report.land_lines(draft, rules)]
    if draft.heights:
        read.append(f"A heightmap of {draft.heights.width}x{draft.heights.height} samples.")
    return Imported(draft, (*read, report.foothold_line(draft, rules)), ())


def _decoded(data: bytes) -> SavedWorld:
    world, hexes, interned = _decode_world(data), list[SavedHex](), dict[object, SavedHex]()
    for raw in world.hexes:
        try:
            hex = _decode_hex(raw)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$")
            raise msgspec.ValidationError(f"{cause} - at `$.hexes[{len(hexes)}]{path}") from error
        except msgspec.DecodeError:
            # Decode the whole file again, since only then does the error give a position in the file.
            return msgspec.json.decode(data, type=SavedWorld, strict=False)
        # Hexes with the same details share the same strings, to save memory.
        hexes.append(replace(interned.setdefault(details_of(hex), hex), q=hex.q, r=hex.r))
    fields: dict[str, Any] = asdict(world) | {"hexes": tuple(hexes)}
    return SavedWorld(**fields)


def _checked_version(source: Source, version: Any) -> int:
    match = re.fullmatch(r"([1-9][0-9]{0,8})(\.0)?", str(version))
    if match is None:
        raise _fault(source, "version", f"This must be a whole number. This Fogline writes 1 or {VERSION}.")
    if int(match[1]) > VERSION:
        raise WorldError(
            f"{source} is a world file of version {match[1]}, from a newer Fogline. "
            f"This one reads up to version {VERSION}. Upgrade Fogline to import it."
        )
    return int(match[1])


def _fault(source: Source, path: str, message: str) -> WorldError:
    return WorldError(f"{source}, at {path}: {message}" if path else f"{source}: {message}")


def _malformed(source: Source, data: bytes, error: str) -> WorldError:
    match = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", error)
    if match is None:
        return WorldError(f"{source} is not valid JSON: it ends too soon. Export or copy it again.")
    before = data[: int(match[2])]
    line, column = before.count(b"\n") + 1, len(before.rpartition(b"\n")[2].decode(errors="ignore")) + 1
    return WorldError(f"{source}, line {line}, column {column}: This is not valid JSON: {match[1]}.")
