"""A tile field's value as text, and back. Its declaration decides how, so a new field needs nothing here."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Any, get_type_hints

from fogline.rules import checks
from fogline.rules.refusals import invalid
from fogline.rules.world import land
from fogline.rules.world.tile_fields import TileField
from fogline.worlds import spelling
from fogline.worlds.files import printable

_USUAL = {type(each): each for each in (land.YieldBand.FAIR, land.Density.COMMON, land.Aggression.WARY)}


@cache
def qualifiers(thing: type) -> dict[str, Enum]:
    """What describes a resource or a creature after its kind, each with its default."""
    return {name: _USUAL[scale] for name, scale in get_type_hints(thing).items() if scale in _USUAL}


def is_free_text(field: TileField) -> bool:
    """Such text is kept as it was typed, whereas Fogline's own words are put in lower case."""
    return field.is_custom and field.type is str and not field.choices


def parsed(field: TileField, text: str, decimal_comma: bool = False) -> Any:
    if not field.is_list:
        return field.checked(_item(field, text, decimal_comma))
    if text.startswith("["):
        raise invalid("Write a list with no square brackets or quotes, as in: one | two.")
    is_numeric = field.type in (int, float)
    entries = spelling.numeric_entries(text, field.type) if is_numeric else spelling.entries(text)
    checks.at_most(entries, checks.MAX_TAGS)
    return field.checked([_item(field, each, decimal_comma) for each in entries])


def _item(field: TileField, text: str, decimal_comma: bool) -> Any:
    if issubclass(field.type, Enum):
        return spelling.choice(field.type, text)
    if issubclass(field.type, land.Value):
        return _thing(field.type, text)
    if field.choices:
        return spelling.word_among(field.choices, text)
    if field.type is bool:
        return spelling.flag(text)
    if field.type is float and field.between == (0, 1):
        return spelling.number(text, 1)
    if field.type is not str:
        return spelling.any_number(text, field.type, decimal_comma)
    if is_free_text(field):
        return re.sub(r"\\(.)", r"\1", text) if field.is_list else text
    return spelling.unescaped(text)


def _thing(make: type, entry: str) -> Any:
    """Parses "wolf (sparse, hostile)". The words after the kind may come in any order."""
    usual = qualifiers(make).values()
    scales, (kind, words) = [type(each) for each in usual], spelling.qualified(entry)
    given: dict[type, Enum] = {}
    for word in words:
        found = next(filter(None, (spelling.named(scale, word) for scale in scales)), None)
        if found is None or given.setdefault(type(found), found) is not found:
            choices = ", and one of: ".join(map(spelling.names_of, scales))
            raise invalid(f'"{printable(word)}" cannot describe {printable(kind)}. Use one of: {choices}.')
    # Catches "iron, rich", which would otherwise be read as two kinds.
    if not words and any(spelling.named(scale, kind) for scale in scales):
        raise invalid(f'"{kind}" describes a kind. Put it in brackets after one, as in: kind ({kind}).')
    return make(kind, *(given.get(type(each), each) for each in usual))


def written(field: TileField, value: Any) -> str:
    """The inverse of `parsed`."""
    items: Iterable[Any] = () if value is None else value if field.is_list else [value]
    return " | ".join(_text(field, each) for each in items)


def _text(field: TileField, item: Any) -> str:
    if issubclass(field.type, Enum):
        return field.type(item).name.lower()
    if issubclass(field.type, land.Value):
        words = (getattr(item, name).name.lower() for name in qualifiers(field.type))
        return f"{spelling.escaped(item.kind)} ({', '.join(words)})"
    if field.type is bool:
        return "yes" if item else "no"
    if field.type is not str:
        return repr(item + 0).removesuffix(".0")  # the sum makes -0.0 into 0.0
    if is_free_text(field):
        return spelling.escaped(item, capitals=False) if field.is_list else str(item)
    return spelling.escaped(item)
