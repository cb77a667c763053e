"""Switching navigation on and off, and the weather that it depends on."""

from dataclasses import replace

from fogline.commands.due import settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.commands.observe.arriving import reveal_position
from fogline.commands.observe.expeditions import clear_lost_steps
from fogline.storage.characters.characters import characters
from fogline.storage.world.world import set_conditions


@exclusive
async def set_navigation(
    ctx: CommandContext, enabled: bool | None = None, clear_sky: bool | None = None
) -> None:
    await settle_everything(ctx)
    world = replace(
        ctx.world,
        navigation=ctx.world.navigation if enabled is None else enabled,
        clear_sky=ctx.world.clear_sky if clear_sky is None else clear_sky,
    )
    await set_conditions(ctx.tx, world)
    if not world.navigation:
        await clear_lost_steps(ctx)
        for lost in await characters.all(ctx.tx, characters.c.lost_on.is_not(None)):
            await reveal_position(ctx, lost)
