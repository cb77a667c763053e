"""Switching navigation on and off, and the weather that it depends on."""

from dataclasses import replace

from fogline.commands.due import settle_everything
from fogline.commands.game import Act, alone
from fogline.commands.observe.arriving import be_found
from fogline.commands.observe.expeditions import stop_losing
from fogline.storage.characters.characters import characters
from fogline.storage.world.world import set_conditions


@alone
async def set_navigation(act: Act, enabled: bool | None = None, clear_sky: bool | None = None) -> None:
    await settle_everything(act)
    world = replace(
        act.world,
        navigation=act.world.navigation if enabled is None else enabled,
        clear_sky=act.world.clear_sky if clear_sky is None else clear_sky,
    )
    await set_conditions(act.tx, world)
    if not world.navigation:
        await stop_losing(act)
        for lost in await characters.all(act.tx, characters.c.lost_on.is_not(None)):
            await be_found(act, lost)
