"""Takes chance and real time out of the servers, so that two tellings can be compared byte for byte."""

from contextlib import contextmanager
from unittest.mock import patch
from zlib import crc32

from fogline.commands.characters.codex import award_codex_entries
from fogline.commands.observe import looking
from fogline.resolvers.map import streams
from fogline.storage import ids
from fogline.storage.db.notifications import Listener
from tests.promise.listening import wait_for_the_next_step
from tests.promise.story import Scripted


@contextmanager
def scripted():
    with (
        patch.object(ids, "source", Scripted()),
        patch.object(looking, "award_codex_entries", _honour_apart),
        patch.object(Listener, "wait", wait_for_the_next_step),
        patch.object(streams, "SLOW_SECONDS", float("inf")),
    ):
        yield


async def _honour_apart(ctx, surveyed, *rest):
    """A secret companion's honour must not use up an id or a stamp that the hero's next thing would have had."""
    with patch.object(ids, "source", Scripted()) as apart:
        apart.begin(ctx.now * 1000 + crc32("".join(surveyed).encode()) % 1000)
        await award_codex_entries(ctx, surveyed, *rest)
