"""Lets a forged chart derive site marks from the world's secret salt, without exposing the salt."""

from collections.abc import Callable

from fogline.commands.game import CommandContext
from fogline.rules.world.land import mark_of
from fogline.storage.truth import land as truth


async def forged_site_ids(ctx: CommandContext, forger_id: str | None) -> Callable[[str], int]:
    """Returns a function that gives an invented site a mark, which looks like a real site's.

    The hashed text contains a null character, which no real site's key can, so the two never share a key.
    """
    salt = (await truth.load_secrets(ctx.tx)).salt
    return lambda lie: mark_of(f"{forger_id}\0{lie}", salt)
