"""Custom properties that are named after a hex's fields."""

from collections.abc import Iterator
from typing import Any

from fogline.worlds.fields import field_named
from fogline.worlds.files import printable
from fogline.worlds.tiled.shapes import Properties


def texts_in(properties: Properties, unknown: set[str]) -> dict[str, str]:
    """By field, as a spreadsheet's cells would hold them. Adds the other properties' names to `unknown`."""
    texts = {}
    for names, value in _flattened(properties):
        field = next(filter(None, map(field_named, names)), None)
        if field is None or isinstance(value, dict | list):
            unknown.add(printable(names[0], 40))
        elif value is not None and (text := str(value).strip()):
            texts[field] = text
    return texts


def _flattened(properties: Properties) -> Iterator[tuple[list[str], Any]]:
    """A member of a class goes by its own name, or with the property's before it: `site.kind`."""
    values = properties if isinstance(properties, dict) else {each.name: each.value for each in properties}
    for name, value in values.items():
        if isinstance(value, dict):
            yield from (([f"{name}.{member}", member], part) for member, part in value.items())
        else:
            yield [name], value
