"""Custom properties that are named after a hex's fields."""

from collections.abc import Iterator
from typing import Any

from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.spelling import folded
from fogline.worlds.tiled.shapes import EnumNumber, Properties, Property

AS_A_NUMBER = "\0"  # marks the name of an enum in `unknown`


def texts_in(properties: Properties, unknown: set[str], words: Vocabulary) -> dict[str, str]:
    """The text of each property that names a field, even if blank. Adds other names to `unknown`."""
    texts = {}
    for names, value in _flattened(properties):
        field = next(filter(None, map(words.field_named, names)), None)
        items = [_value_of(each) for each in value] if isinstance(value, list) else [value]
        if field is None or any(isinstance(each, dict | list) for each in items):
            unknown.add(printable(names[0], 40))
        elif any(isinstance(each, EnumNumber) for each in items) and not _takes_numbers(field, words):
            unknown.add(AS_A_NUMBER + printable(names[0], 40))
        else:
            texts[field] = " | ".join(_text_of(each) for each in items if each is not None)
    return texts


def _takes_numbers(field: str, words: Vocabulary) -> bool:
    """A legend can explain a terrain's number."""
    is_plain = field in words.fields and words.fields[field].type in (int, float, bool)
    return is_plain or field in ("terrain", "site_concealed", "site_sealed")


def text_named(properties: Properties, name: str) -> tuple[str, str]:
    """The name, as it is spelt, and the text of a property that is no field."""
    found = (
        (names[0], _text_of(value))
        for names, value in _flattened(properties)
        if folded(names[0]) == folded(name) and isinstance(value, str | int)
    )
    return next(found, ("", ""))


def filled(texts: dict[str, str]) -> dict[str, str]:
    """Drops blank fields. Call it only after merging, since a blank value clears an inherited one."""
    return {field: text for field, text in texts.items() if text}


def _text_of(value: object) -> str:
    """A value from a JSON map, as a TMX map spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _value_of(item: Any) -> Any:
    if isinstance(item, dict):
        item = Property("", item.get("value"), item.get("propertytype", ""))
    if not isinstance(item, Property):
        return item
    return EnumNumber(item.value) if item.propertytype and type(item.value) is int else item.value


def _flattened(properties: Properties) -> Iterator[tuple[list[str], Any]]:
    """Flattens class-typed properties. A member matches by its own name, or qualified, as in `site.kind`."""
    values = properties if isinstance(properties, dict) else {it.name: _value_of(it) for it in properties}
    for name, value in values.items():
        if isinstance(value, dict):
            yield from (([f"{name}.{member}", member], part) for member, part in value.items())
        else:
            yield [name], value
