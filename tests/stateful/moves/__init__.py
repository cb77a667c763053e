"""For each move, the ways to play it that look likely to succeed: (character id, input).

A move's name begins with its mutation's. A character id of None is the game master's.
Some of the ways are refused all the same.
"""

from tests.stateful.moves import (
    charts,  # noqa: F401
    disputes,  # noqa: F401
    guilds,  # noqa: F401
    moderation,  # noqa: F401
    parties,  # noqa: F401
    rumors,  # noqa: F401
    trade,  # noqa: F401
    world,  # noqa: F401
)
from tests.stateful.moves.common import MOVES

__all__ = ["MOVES"]
