"""What a key may be used for."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache


class Scope(Enum):
    MAP_READ = auto()
    MAP_WRITE = auto()
    CONTENT_READ = auto()
    CHARTS_READ = auto()
    CHARTS_WRITE = auto()
    EXPEDITIONS_READ = auto()
    EXPEDITIONS_WRITE = auto()
    GUILD_READ = auto()
    GUILD_WRITE = auto()
    TRADE = auto()
    KEYS = auto()
    ADMIN = auto()
    OBSERVE = auto()
    MARKET_READ = auto()
    FEED_READ = auto()
    METRICS_READ = auto()


# The wider scope includes the narrower without listing it, since a released program may not know that name.
INCLUDED_IN = {
    Scope.OBSERVE: Scope.ADMIN,
    Scope.MARKET_READ: Scope.TRADE,
    Scope.FEED_READ: Scope.ADMIN,
    Scope.METRICS_READ: Scope.ADMIN,
}


@lru_cache(maxsize=1024)
def in_effect(scopes: frozenset[Scope]) -> frozenset[Scope]:
    """These scopes, and those that they include."""
    return scopes | {narrow for narrow, wide in INCLUDED_IN.items() if wide in scopes}


def fewest(scopes: Iterable[Scope]) -> frozenset[Scope]:
    """These scopes, without those that another of them includes."""
    given = frozenset(scopes)
    return frozenset(scope for scope in given if INCLUDED_IN.get(scope) not in given)


# As their tokens list them.
GAME_MASTER_SCOPES = fewest(Scope)
PLAYER_SCOPES = GAME_MASTER_SCOPES - {Scope.ADMIN}
# All that a player can give to a key.
PLAYER_SCOPES_IN_EFFECT = in_effect(PLAYER_SCOPES)
# All that a key limited to a guild can have.
ARCHIVE_SCOPES = frozenset(
    {Scope.MAP_READ, Scope.CONTENT_READ, Scope.CHARTS_READ, Scope.GUILD_READ, Scope.KEYS}
)
# What it takes to read everything on a chart.
WHOLE_CHART_SCOPES = (Scope.CHARTS_READ, Scope.MAP_READ, Scope.CONTENT_READ)


def in_order(scopes: frozenset[Scope]) -> list[Scope]:
    return [scope for scope in Scope if scope in scopes]
