"""Parses names, numbers and lists as people type them into a cell or a property. Ambiguity is refused."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache
from typing import TypeVar

from fogline.rules.refusals import invalid
from fogline.worlds.files import printable

Choice = TypeVar("Choice", bound=Enum)

# Spreadsheets write TRUE and FALSE in their user's language.
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "wahr", "vrai", "verdadero", "vero", "ja", "oui"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "falsch", "faux", "falso", "nein", "non"}
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,})?")
_NUMBER = re.compile(r"([+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?)\s*(%?)")

_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}([ ,.'\u2019])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]*)? ?%?")


def plain(text: str) -> str:
    """Normalizes text: lower case, single spaces, no invisible characters and no typographic variants."""
    if not text.isascii():
        shown = (each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
        text = "".join(shown).replace("\u2212", "-")
    return " ".join(text.split()).lower()


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """A form of a name that is the same for `Movement Class`, `movementClass` and `movement_class`."""
    return re.sub(r"[\s_.*:-]+", "", plain(name))


def named(choices: type[Choice], name: str) -> Choice | None:
    """The enum member with this name, in any letter case, singular or plural. None if there is none."""
    word = plain(name).upper()
    members = choices.__members__
    return members.get(word) or members.get(f"{word}S") or members.get(word.removesuffix("S"))


def names_of(choices: type[Enum]) -> str:
    return ", ".join(choice.name.lower() for choice in choices)


def choice(choices: type[Choice], text: str, *field: str | int) -> Choice:
    if (found := named(choices, text)) is None:
        raise invalid(f'"{printable(text)}" is unknown. Use one of: {names_of(choices)}.', *field)
    return found


def word_among(words: Sequence[str], text: str, *field: str | int) -> str:
    if (found := next((word for word in words if folded(word) == folded(text)), None)) is None:
        raise invalid(f'"{printable(text)}" is unknown. Use one of: {", ".join(words)}.', *field)
    return found


def misspelling_of(name: str, known: Iterable[str]) -> str | None:
    spelt = {folded(each): each for each in known}
    return next((spelt[each] for each in get_close_matches(folded(name[:60]), spelt, 1, 0.85)), None)


def flag(text: str) -> bool:
    if (word := plain(text)) not in _YES and word not in _NO:
        raise invalid(f'"{printable(text)}" is neither yes nor no. Write one of those.')
    return word in _YES


def whole(text: str) -> int:
    """Parses an integer. `3.0` is 3, as data frames write it. `3.000` may mean 3,000, and is refused."""
    if (match := _WHOLE.fullmatch(plain(text))) is None:
        raise invalid(f'"{printable(text)}" is not a whole number. Write digits alone, as in 1200.')
    return int(match[1])


def number(text: str, most: int) -> float:
    """Parses a number from 0 to `most`, with a decimal point or comma, or as a percentage.

    No valid value reaches 1,000, so a comma cannot be a thousands separator.
    """
    if (match := _NUMBER.fullmatch(plain(text))) is None:
        raise invalid(f'"{printable(text)}" is not a number. Write it as 0.25, 0,25 or 25%.')
    value = _value_of(match)
    if not 0 <= value <= most:
        hint = f" For a percentage, write {match[1]}%." if 0 < value <= 100 * most and not match[2] else ""
        raise invalid(f"{printable(text)} is outside the range from 0 to {most}.{hint}")
    return abs(value)


def _value_of(number: re.Match[str]) -> float:
    digits, _, exponent = number[1].replace(",", ".").partition("e")
    # Changing the exponent is exact, whereas dividing by 100 would round.
    return float(f"{digits}e{int(exponent or 0) - 2 * len(number[2])}")


def any_number(text: str, kind: type, decimal_comma: bool = False) -> float:
    """Parses an `int` or a `float` of any size, whose thousands may be marked.

    1.234 and 1,234 can each mean two things, so they are taken only where the file's own habit settles it.
    """
    word = plain(text)
    if grouped := _GROUPED.fullmatch(word):
        mark = grouped[2]
        is_lone = mark in ".," and grouped[1].count(mark) == 1 and not grouped[3]
        if not is_lone or (kind is int and mark == "," and not decimal_comma):
            word = word.replace(mark, "")
        elif kind is int or (mark == ",") != decimal_comma:
            fraction = "" if kind is int else f", or {grouped[1]}0 for the fraction"
            fix = f"Write {grouped[1].replace(mark, '')} for the thousands{fraction}."
            raise invalid(f"{printable(text)} could mean two things. {fix}")
    if kind is int:
        if (match := re.fullmatch(r"([+-]?[0-9]{1,30})(?:[.,]0*)?", word)) is None:
            raise invalid(f'"{printable(text)}" is not a whole number. Write digits alone, as in 1200.')
        return int(match[1])
    if (match := _NUMBER.fullmatch(word)) is None:
        raise invalid(f'"{printable(text)}" is not a number. Write it as 0.25, 0,25 or 25%.')
    return _value_of(match)


def numeric_entries(text: str, kind: type) -> list[str]:
    """Splits a list of numbers, in which a comma may also be part of a number."""
    parts = re.split(r"[|;\n]|,\s", text)
    if len(parts) == 1 and "," in text:
        if _GROUPED.fullmatch(plain(text)) or (kind is float and _NUMBER.fullmatch(plain(text))):
            fix = "Put | between the numbers of a list, or write one number with no comma."
            raise invalid(f"{printable(text)} could be one number or several. {fix}")
        parts = text.split(",")
    return [part.strip() for part in parts if part.strip()]


_ENTRY = re.compile(r"(?:\\.|\([^()|\n]*\)|[^,;|\n])+")
_QUALIFIED = re.compile(r"((?:\\.|[^:(])*+)(?:[:(](.*))?")


def entries(text: str) -> list[str]:
    """Splits a list at commas, semicolons, bars and line breaks, unless bracketed or after a backslash."""
    return [entry.strip() for entry in _ENTRY.findall(text) if entry.strip()]


def qualified(entry: str) -> tuple[str, list[str]]:
    """Splits `wolves (sparse, hostile)` or `wolves:sparse:hostile` into a kind and its qualifiers."""
    match = _QUALIFIED.fullmatch(entry)
    assert match
    return unescaped(match[1]), re.findall(r"[^\s,;:/()]+", match[2] or "")


def unescaped(text: str) -> str:
    """Lower-cases a kind or a tag. A character after a backslash is kept as it is."""
    return re.sub(r"\\(.)|[^\\]+", lambda part: part[1] or part[0].lower(), text)


def escaped(word: str, capitals: bool = True) -> str:
    return "".join(f"\\{it}" if it in "\\,;|:()[" or (capitals and it != it.lower()) else it for it in word)
