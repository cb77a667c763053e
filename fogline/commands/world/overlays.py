"""Drawing overlays, and publishing them. Players see nothing of a draft, not even that it changed."""

from typing import Any

from msgspec.structs import replace

from fogline.commands.game import Act, alone
from fogline.rules.hexes import Hex
from fogline.rules.refusals import not_found
from fogline.rules.world.overlays import Overlay, OverlayShape, OverlayStyle, check_room_for, checked
from fogline.storage.ids import Kind, new_id
from fogline.storage.truth import overlays as drafts
from fogline.storage.world.world import publish
from fogline.views.world.drafts import OverlayDraft


async def create_overlay(
    act: Act, name: str, shape: OverlayShape, style: OverlayStyle, color: str, hexes: tuple[Hex, ...]
) -> OverlayDraft:
    overlay = checked(Overlay(new_id(Kind.OVERLAY), name, shape, style, color, hexes), act.world.size)
    check_room_for([*(await drafts.load_overlays(act.tx)).values(), overlay])
    await drafts.add_overlays(act.tx, [overlay])
    return OverlayDraft(overlay, None)


async def edit_overlay(act: Act, /, overlay_id: str, **changes: Any) -> OverlayDraft:
    """Takes new values for fields of `Overlay`. Whatever is None stays as it is."""
    held = await drafts.load_overlays(act.tx)
    given = {name: value for name, value in changes.items() if value is not None}
    overlay = checked(replace(_among(held, overlay_id), **given), act.world.size)
    check_room_for((held | {overlay.id: overlay}).values())
    await drafts.save_overlay(act.tx, overlay)
    return OverlayDraft(overlay, (await _published(act)).get(overlay.id))


@alone
async def publish_overlay(act: Act, overlay_id: str) -> OverlayDraft:
    overlay = _among(await drafts.load_overlays(act.tx), overlay_id)
    await _publish(act, await _published(act) | {overlay.id: overlay})
    return OverlayDraft(overlay, overlay)


@alone
async def withdraw_overlay(act: Act, overlay_id: str) -> OverlayDraft:
    overlay = _among(await drafts.load_overlays(act.tx), overlay_id)
    await _publish(act, {id: each for id, each in (await _published(act)).items() if id != overlay.id})
    return OverlayDraft(overlay, None)


@alone
async def delete_overlay(act: Act, overlay_id: str) -> None:
    await withdraw_overlay(act, overlay_id)
    await drafts.remove_overlay(act.tx, overlay_id)


def _among(overlays: dict[str, Overlay], id: str) -> Overlay:
    if id not in overlays:
        raise not_found("overlay", "overlayId")
    return overlays[id]


async def _published(act: Act) -> dict[str, Overlay]:
    return {overlay.id: overlay for overlay in (await act.atlas()).overlays}


async def _publish(act: Act, overlays: dict[str, Overlay]) -> None:
    check_room_for(overlays.values())
    old = await act.atlas()
    # An edition with nothing new in it would tell players that something private had been touched.
    if (atlas := replace(old, overlays=tuple(overlays.values()))) != old:
        await publish(act.tx, atlas, act.world.name)
