"""The forms of an app's tokens. They last in real time, since the game's clock may be stopped."""

from fogline.storage.ids import random_text
from fogline.storage.world import world

ACCESS_PREFIX, REFRESH_PREFIX, SECRET_PREFIX = "fog_at_", "fog_rt_", "fog_cs_"
ACCESS_SECONDS = 3600
CODE_SECONDS = 300


def new_access_token() -> str:
    """It carries its own expiry, which cannot be altered, since the stored hash covers it."""
    return f"{ACCESS_PREFIX}{world.real_ms() // 1000 + ACCESS_SECONDS}_{random_text(25)}"


def seconds_left(access_token: str) -> float:
    """Only for a token that has been found in the database."""
    return int(access_token.split("_")[2]) - world.real_ms() / 1000


def new_refresh_token(previous: str | None) -> str:
    """It begins as the previous one does. So any spent token is recognized, though none is stored."""
    return f"{family_of(previous) if previous else REFRESH_PREFIX + random_text(25)}_{random_text(25)}"


def family_of(refresh_token: str) -> str:
    return refresh_token.rpartition("_")[0]


def new_client_secret() -> str:
    return SECRET_PREFIX + random_text(25)
