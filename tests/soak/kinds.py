"""The kinds of run. To add one, write its `play` and list it here."""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from fogline.storage import ids
from tests.operations import crashing
from tests.promise import declared, histories
from tests.scopes import soak as scopes
from tests.soak.rig import unvalidated
from tests.stateful import games

COMPARED = "generated operations compared"  # between twins


class Kind(NamedTuple):
    # Takes two servers, a seed and about how many operations to try, and returns how many it did try.
    # It raises on a failure, and draws on nothing but the seed.
    play: Callable
    share: int  # of the time
    counts: str = COMPARED


def _promise(server, twin, seed, operations):
    with unvalidated():
        return histories.play(server, twin, seed, operations)


def _declared(server, twin, seed, operations):
    return declared.play(None, seed, operations)


def _stateful(server, twin, seed, operations):
    with games.new_game(server, seed) as game:
        for _ in range(operations):
            game.play()
    return game.outcomes.total()


def _crashes(server, twin, seed, operations):
    with patch.object(ids, "source", ids.Source()):
        return crashing.play(seed, max(1, operations // 10))


KINDS = {
    "promise": Kind(_promise, share=3),
    "declared": Kind(_declared, share=2),
    "scopes": Kind(scopes.play, share=3),
    "stateful": Kind(_stateful, share=1, counts="generated operations checked"),
    "crashes": Kind(_crashes, share=1, counts="kills and restarts survived"),
}
