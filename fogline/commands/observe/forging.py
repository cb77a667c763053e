"""What a forger needs of the world's secret, without seeing it."""

from collections.abc import Callable

from fogline.commands.game import CommandContext
from fogline.rules.world.land import mark_of
from fogline.storage.truth import land as truth


async def forged_site_ids(ctx: CommandContext, forger_id: str | None) -> Callable[[str], int]:
    """Marks for made-up sites, drawn as real ones are. No site's key can hold a null character."""
    salt = (await truth.load_secrets(ctx.tx)).salt
    return lambda lie: mark_of(f"{forger_id}\0{lie}", salt)
