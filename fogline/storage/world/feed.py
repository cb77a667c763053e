"""The feed: what has happened, for the game's backend, and what the game master has done."""

from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from fogline.storage.db.columns import Id, metadata, named, required


class FeedKind(Enum):
    WORLD_MADE = auto()
    GAME_MASTER_ACTED = auto()
    EXPEDITION_ENDED = auto()
    AREA_MASTERED = auto()
    CHART_MADE = auto()
    CHART_MOVED = auto()
    CHART_SOLD = auto()
    CHART_STOLEN = auto()
    CHART_DESTROYED = auto()
    CARE_PACKAGE_GIVEN = auto()
    CONTRACT_POSTED = auto()
    CONTRACT_CLOSED = auto()
    SITE_OPENED = auto()
    EXPEDITION_LEFT = auto()
    GUILD_ENDED = auto()


@dataclass(frozen=True, kw_only=True)
class FeedEntry:
    id: int  # in commit order
    kind: FeedKind
    happened_at: int
    key_id: str | None
    data: str  # JSON


feed_table = Table(
    "feed",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    required("kind", named(FeedKind)),
    required("happened_at", BigInteger),
    Column("key_id", Id),
    required("data", Text),
    sqlite_autoincrement=True,
)
