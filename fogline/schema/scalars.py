"""The custom scalars. Inside the server, both are plain integers."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NewType

import strawberry

from fogline.rules.characters.characters import MAX_COINS
from fogline.rules.world.clock import END_OF_TIME, as_datetime, as_seconds

DateTime = NewType("DateTime", int)
Amount = NewType("Amount", int)


@lru_cache(maxsize=4096)
def _show_time(seconds: int) -> str:
    return as_datetime(seconds).isoformat().replace("+00:00", "Z")


def _read_time(value: Any) -> int:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        moment = None
    if moment is None or moment.tzinfo is None or not 0 <= as_seconds(moment) <= END_OF_TIME:
        raise ValueError("A DateTime is from 1970 to 8999, with its time zone: 2030-01-31T12:00:00Z.")
    return as_seconds(moment)


def _read_amount(value: Any) -> int:
    whole = type(value) is int or (type(value) is float and value.is_integer())
    if not whole or not 0 <= value <= MAX_COINS:
        raise ValueError(f"An Amount is a whole number from 0 to {MAX_COINS}.")
    return int(value)


SCALARS: dict[object, Any] = {
    DateTime: strawberry.scalar(
        name="DateTime",
        description="A time on the game clock, to the second, in UTC: `2030-01-31T12:00:00Z`.",
        serialize=_show_time,
        parse_value=_read_time,
    ),
    Amount: strawberry.scalar(
        name="Amount",
        description="A count of coins or of XP, as a JSON number from 0 to 2^53 - 1.",
        serialize=int,
        parse_value=_read_amount,
    ),
}
