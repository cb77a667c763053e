"""The feed: what has happened, for the game's backend, and what the game master has done."""

from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import BigInteger, Column, Integer, Table, Text, func, select

from fogline.storage.db.columns import Id, metadata, named, required

# PostgreSQL's writers share this lock, from before their entries are numbered until they have committed.
FEED_LOCK = 0x666F6766656564  # "fogfeed"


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
    id: int  # higher than that of every entry committed before its transaction began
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

# Selects a number up to which PostgreSQL's feed is complete. Writers commit side by side, so an entry can
# show before one with a lower number. This notes the highest that shows, then waits for those committing.
COMPLETE_THROUGH = select(
    select(func.coalesce(func.max(feed_table.c.id), 0)).scalar_subquery(),
    func.pg_advisory_xact_lock(FEED_LOCK),
)
