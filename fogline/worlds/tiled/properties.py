"""Custom properties that are named after a hex's fields."""

from collections.abc import Iterator
from typing import Any

from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.tiled.shapes import Properties


def texts_in(properties: Properties, unknown: set[str], words: Vocabulary) -> dict[str, str]:
    """The text of each property that names a field, even if blank. Adds other names to `unknown`."""
    texts = {}
    for names, value in _flattened(properties):
        field = next(filter(None, map(words.field_named, names)), None)
        items = [_value_of(each) for each in value] if isinstance(value, list) else [value]
        if field is None or any(isinstance(each, dict | list) for each in items):
            unknown.add(printable(names[0], 40))
        else:
            texts[field] = " | ".join(_text_of(each) for each in items if each is not None)
    return texts


def filled(texts: dict[str, str]) -> dict[str, str]:
    """Drops blank fields. Call it only after merging, since a blank value clears an inherited one."""
    return {field: text for field, text in texts.items() if text}


def _text_of(value: object) -> str:
    """A value from a JSON map, as a TMX map spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _value_of(item: Any) -> Any:
    return item.get("value") if isinstance(item, dict) else item


def _flattened(properties: Properties) -> Iterator[tuple[list[str], Any]]:
    """Flattens class-typed properties. A member matches by its own name, or qualified, as in `site.kind`."""
    values = properties if isinstance(properties, dict) else {each.name: each.value for each in properties}
    for name, value in values.items():
        if isinstance(value, dict):
            yield from (([f"{name}.{member}", member], part) for member, part in value.items())
        else:
            yield [name], value
