"""Identifiers. They are random and not sequential, so they tell a player nothing of others' activity."""

import base64
import re
import secrets
import time
from enum import StrEnum


class Kind(StrEnum):
    """An id's prefix. It lets the server tell whose map an id names without a query."""

    WORLD = "wld"
    CHARACTER = "chr"
    KEY = "key"
    APP = "app"
    PARTY = "pty"
    INVITATION = "inv"
    EXPEDITION = "exp"
    PARTICIPATION = "prt"
    MARKER = "mrk"
    CODEX_ENTRY = "cdx"
    EVENT = "evt"
    CHART = "cht"
    GRANT = "grt"
    MERGE = "mrg"
    LISTING = "lst"
    SALE = "sal"
    ACTIVITY = "act"
    CONTRACT = "ctr"
    UNDERTAKING = "und"
    LEDGER_ENTRY = "ldg"
    GUILD = "gld"
    MEMBERSHIP = "mbr"
    ARCHIVE_ENTRY = "ent"
    WORK_ORDER = "wrk"
    OVERLAY = "ovl"
    PLACE = "plc"
    PLACE_TOKEN = "tok"
    IMAGE = "img"
    OPENING = "opn"
    RUMOR = "rum"

    def names(self, id: str) -> bool:
        """Whether `id` is an id of this kind."""
        return id.startswith(f"{self}_")


class Source:
    """The server's source of random bytes and creation stamps."""

    def __init__(self) -> None:
        self._last_stamp = 0

    def bytes(self, count: int) -> bytes:
        return secrets.token_bytes(count)

    def stamp(self) -> int:
        self._last_stamp = max(self._last_stamp + 1, time.time_ns() // 1000)
        return self._last_stamp


source = Source()


def random_text(count: int) -> str:
    return base64.b32encode(source.bytes(count)).decode().rstrip("=").lower()


def new_id(kind: Kind) -> str:
    return f"{kind}_{random_text(10)}"


def new_area_number() -> int:
    return int.from_bytes(source.bytes(4)) >> 1


def random_below(count: int) -> int:
    """A random number from 0 to `count - 1`."""
    return int.from_bytes(source.bytes(8)) % count


def new_stamp() -> int:
    """A number that sorts rows by creation. A serial number's gaps would reveal others' activity."""
    return source.stamp()


def area_id(number: int) -> str:
    """An area is stored as a number, since every surveyed hex carries it, and shown like any other id."""
    return f"area_{number:08x}"


def area_number(id: str) -> int:
    """The number in an area's id. For any other text it is -1, which no area has."""
    return int(id[5:], 16) if re.fullmatch("area_[0-7][0-9a-f]{7}", id) else -1
