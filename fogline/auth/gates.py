"""Who may read a field. A gate is a pure, synchronous check of an object and the requester."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fogline.auth.tokens import Requester
from fogline.rules.records import KnowledgeState


@dataclass(frozen=True)
class Gate:
    rule: str  # as the SDL shows it
    sentence: str  # for the field's description
    check: Callable[[Any, Requester], object]

    def opens(self, source: Any, requester: Requester) -> bool:
        # Not merely truthy: a coroutine that no one awaited is truthy too.
        return self.check(source, requester) is True


REACHED = Gate("reached", "", lambda source, requester: True)
"""Open to whoever the gates on the way here let through. The only gate for a field that is never null."""

SELF = Gate(
    "self",
    "Only for the character and the game master.",
    lambda character, requester: requester.speaks_for(character.id),
)

GAME_MASTER = Gate("gameMaster", "Only for the game master.", lambda _, requester: requester.is_game_master)


def knows(state: KnowledgeState) -> Gate:
    return Gate(f"knows({state.name})", f"Needs {state.name}.", lambda tile, _: tile.state >= state)
