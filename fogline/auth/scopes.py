"""What a key may be used for."""

from enum import Enum, auto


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


# ADMIN includes OBSERVE without listing it, since a released program may not know that name.
GAME_MASTER_SCOPES = frozenset(Scope) - {Scope.OBSERVE}
PLAYER_SCOPES = GAME_MASTER_SCOPES - {Scope.ADMIN}
# All that a key limited to a guild can have.
ARCHIVE_SCOPES = frozenset(
    {Scope.MAP_READ, Scope.CONTENT_READ, Scope.CHARTS_READ, Scope.GUILD_READ, Scope.KEYS}
)
# What it takes to read everything on a chart.
WHOLE_CHART_SCOPES = (Scope.CHARTS_READ, Scope.MAP_READ, Scope.CONTENT_READ)


def in_order(scopes: frozenset[Scope]) -> list[Scope]:
    return [scope for scope in Scope if scope in scopes]
