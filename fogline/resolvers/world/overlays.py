"""The game master's overlays."""

from fogline.auth.scopes import Scope
from fogline.commands.world import overlays as commands
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema.shared import arguments, as_hexes
from fogline.schema.world import overlays as types

ADMIN = Scope.ADMIN


@mutation(ADMIN, "Draws a line or a region. It is private until published.")
async def create_overlay(info: Info, input: types.CreateOverlayInput) -> types.CreateOverlayPayload:
    given = arguments(input, hexes=tuple(as_hexes(input.hexes)))
    return types.CreateOverlayPayload(
        overlay=await info.context.run_command(commands.create_overlay, **given)
    )


@mutation(ADMIN, "Changes an overlay's draft. Players see the change once it is published.")
async def edit_overlay(info: Info, input: types.EditOverlayInput) -> types.EditOverlayPayload:
    given = arguments(input, hexes=None if input.hexes is None else tuple(as_hexes(input.hexes)))
    return types.EditOverlayPayload(overlay=await info.context.run_command(commands.edit_overlay, **given))


@mutation(ADMIN, "Copies an overlay into the atlas, for everyone.")
async def publish_overlay(info: Info, input: types.PublishOverlayInput) -> types.PublishOverlayPayload:
    overlay = await info.context.run_command(commands.publish_overlay, input.overlay_id)
    return types.PublishOverlayPayload(overlay=overlay)


@mutation(ADMIN, "Takes an overlay out of the atlas, and keeps its draft.")
async def withdraw_overlay(info: Info, input: types.WithdrawOverlayInput) -> types.WithdrawOverlayPayload:
    overlay = await info.context.run_command(commands.withdraw_overlay, input.overlay_id)
    return types.WithdrawOverlayPayload(overlay=overlay)


@mutation(ADMIN, "Deletes an overlay, from the atlas too.")
async def delete_overlay(info: Info, input: types.DeleteOverlayInput) -> types.DeleteOverlayPayload:
    await info.context.run_command(commands.delete_overlay, input.overlay_id)
    return types.DeleteOverlayPayload(overlay_id=input.overlay_id)
