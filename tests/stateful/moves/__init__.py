"""For each command, the ways to play it that look likely to succeed: (character id, input).

A character id of None is the game master's. Some of the ways are refused all the same.
"""

from tests.stateful.moves import charts, guilds, trade, world  # noqa: F401
from tests.stateful.moves.common import MOVES

__all__ = ["MOVES"]
