"""Validation of input.

Each check refuses a bad value, naming its field, and most return the cleaned value.
"""

import unicodedata
from collections.abc import Iterable, Sequence, Sized
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size
from fogline.rules.refusals import invalid

MAX_WORD = 60
MAX_NAME = 120
MAX_NOTE = 2000
MAX_TAGS = 16

Step = str | int


def text(value: str, limit: int, *field: Step, lines: bool = False) -> str:
    value = value.strip()
    if not value:
        raise invalid("This text cannot be empty.", *field)
    if len(value) > limit:
        raise invalid(f"This text has {len(value)} characters, and at most {limit} fit.", *field)
    for character in value:
        if unicodedata.category(character) in ("Cc", "Cs") and not (lines and character in "\r\n\t"):
            raise invalid(f"This text cannot hold the control character U+{ord(character):04X}.", *field)
    return value


def word(value: str, *field: Step) -> str:
    """Checks a short identifier, such as a kind, a tag or a key."""
    return text(value, MAX_WORD, *field)


def name(value: str, *field: Step) -> str:
    return text(value, MAX_NAME, *field)


def note(value: str, *field: Step) -> str:
    return text(value, MAX_NOTE, *field, lines=True)


def tags(values: Iterable[str], *field: Step) -> tuple[str, ...]:
    clean = tuple(dict.fromkeys(word(value, *field, index) for index, value in enumerate(values)))
    at_most(clean, MAX_TAGS, *field)
    return clean


def kinds(values: Sequence[Any], *field: Step) -> tuple[Any, ...]:
    """Checks a list of resources or creatures."""
    at_most(values, MAX_TAGS, *field)
    return tuple(
        replace(each, kind=word(each.kind, *field, index, "kind")) for index, each in enumerate(values)
    )


def at_most(values: Sized, limit: int, *field: Step) -> None:
    if len(values) > limit:
        raise invalid(f"This list has {len(values):,} entries, and at most {limit:,} fit.", *field)


def between(value: float, low: float, high: float, *field: Step) -> None:
    if not low <= value <= high:
        raise invalid(f"{value} is outside the range from {low:,} to {high:,}.", *field)


def hundredths(value: float, low: float, high: float, *field: Step) -> int:
    """A factor as a whole number of hundredths, which keeps the game's arithmetic exact."""
    between(value, low, high, *field)
    exact = Decimal(str(value)) * 100
    if exact != int(exact):
        raise invalid(f"{value} has more than two decimal places.", *field)
    return int(exact)


def in_world(hex: Hex, size: Size, *field: Step) -> Hex:
    if not size.holds(hex):
        raise invalid(
            f"{hex} is outside the world: q runs from 0 to {size.columns - 1}, "
            f"and r + floor(q / 2) from 0 to {size.rows - 1}.",
            *field,
        )
    return hex
