"""Drawing overlays, and publishing them. Players see nothing of a draft, not even that it changed."""

from typing import Any

from msgspec.structs import replace

from fogline.commands.game import CommandContext, exclusive
from fogline.rules.hexes import Hex
from fogline.rules.refusals import not_found
from fogline.rules.world.overlays import Overlay, OverlayShape, OverlayStyle, check_room_for, checked
from fogline.storage.ids import Kind, new_id
from fogline.storage.truth import overlays as drafts
from fogline.storage.world.world import publish
from fogline.views.world.drafts import OverlayDraft


async def create_overlay(
    ctx: CommandContext,
    name: str,
    shape: OverlayShape,
    style: OverlayStyle,
    color: str,
    hexes: tuple[Hex, ...],
) -> OverlayDraft:
    overlay = checked(Overlay(new_id(Kind.OVERLAY), name, shape, style, color, hexes), ctx.world.size)
    check_room_for([*(await drafts.load_overlays(ctx.tx)).values(), overlay])
    await drafts.add_overlays(ctx.tx, [overlay])
    return OverlayDraft(overlay, None)


async def edit_overlay(ctx: CommandContext, /, overlay_id: str, **changes: Any) -> OverlayDraft:
    """Takes new values for fields of `Overlay`. Whatever is None stays as it is."""
    held = await drafts.load_overlays(ctx.tx)
    given = {name: value for name, value in changes.items() if value is not None}
    overlay = checked(replace(_find(held, overlay_id), **given), ctx.world.size)
    check_room_for((held | {overlay.id: overlay}).values())
    await drafts.save_overlay(ctx.tx, overlay)
    return OverlayDraft(overlay, (await _published(ctx)).get(overlay.id))


@exclusive
async def publish_overlay(ctx: CommandContext, overlay_id: str) -> OverlayDraft:
    overlay = _find(await drafts.load_overlays(ctx.tx), overlay_id)
    await _publish(ctx, await _published(ctx) | {overlay.id: overlay})
    return OverlayDraft(overlay, overlay)


@exclusive
async def withdraw_overlay(ctx: CommandContext, overlay_id: str) -> OverlayDraft:
    overlay = _find(await drafts.load_overlays(ctx.tx), overlay_id)
    await _publish(ctx, {id: each for id, each in (await _published(ctx)).items() if id != overlay.id})
    return OverlayDraft(overlay, None)


@exclusive
async def delete_overlay(ctx: CommandContext, overlay_id: str) -> None:
    await withdraw_overlay(ctx, overlay_id)
    await drafts.remove_overlay(ctx.tx, overlay_id)


def _find(overlays: dict[str, Overlay], id: str) -> Overlay:
    if id not in overlays:
        raise not_found("overlay", "overlayId")
    return overlays[id]


async def _published(ctx: CommandContext) -> dict[str, Overlay]:
    return {overlay.id: overlay for overlay in (await ctx.atlas()).overlays}


async def _publish(ctx: CommandContext, overlays: dict[str, Overlay]) -> None:
    check_room_for(overlays.values())
    old = await ctx.atlas()
    # Publish only on a real change. An identical edition would reveal that a draft had been touched.
    if (atlas := replace(old, overlays=tuple(overlays.values()))) != old:
        await publish(ctx.tx, atlas, ctx.world.name)
