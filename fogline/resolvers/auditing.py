"""A mutation's input as the client wrote it, for the audit log."""

from enum import Enum
from functools import cache
from typing import Any, get_args

from strawberry import Some

from fogline import pacing
from fogline.gates.strawberry_internals import to_camel_case
from fogline.schema.scalars import SCALARS, DateTime

ITEMS_AT_ONCE = 100


async def as_sent(value: Any) -> Any:
    if isinstance(value, Some):
        return await as_sent(value.value)
    if isinstance(value, list):
        items = []
        for index, item in enumerate(value):
            if index % ITEMS_AT_ONCE == 0:
                await pacing.step()
            items.append(await as_sent(item))
        return items
    if isinstance(value, dict):
        return {name: await as_sent(part) for name, part in value.items()}
    if not hasattr(value, "__dataclass_fields__"):
        return value.name if isinstance(value, Enum) else value
    sent = {}
    for attribute, name, is_time in _fields(value.__class__):
        if (part := getattr(value, attribute)) is not None:
            sent[name] = SCALARS[DateTime].serialize(part) if is_time else await as_sent(part)
    return sent


@cache
def _fields(cls: Any) -> list[tuple[str, str, bool]]:
    hints = {name: cls.__annotations__.get(name) for name in cls.__dataclass_fields__}
    return [(name, to_camel_case(name), DateTime in (hint, *get_args(hint))) for name, hint in hints.items()]
