"""Turning one of the game master's markers into a site, with its place."""

from fogline.commands.game import CommandContext, exclusive
from fogline.commands.map.markers import delete_marker
from fogline.commands.places.admin import generate_place
from fogline.commands.world.tiles import Edit, edit_tiles
from fogline.rules import checks
from fogline.rules.places.places import Place
from fogline.rules.refusals import Refusal, invalid, not_allowed, not_found
from fogline.rules.world.land import TrueSite, site_kind
from fogline.storage import ids
from fogline.storage.map.maps import markers
from fogline.storage.truth.land import land_around
from fogline.worlds.places.generating import generators


@exclusive
async def promote_marker(ctx: CommandContext, marker_id: str, name: str | None) -> Place:
    """The marker is deleted only if the site's name says all that it did."""
    marker = await markers.first(ctx.tx, id=marker_id, holder_id=ctx.world.id)
    if marker is None:
        raise not_found("marker on the true map", "markerId")
    if (kind := site_kind(marker.kind)) not in generators():
        kinds = ", ".join(sorted(generators()))
        raise invalid(f"A marker of the kind {kind} has no place to become. These have: {kinds}.", "markerId")
    site = (await land_around(ctx.tx, [marker.hex]))[marker.hex].site
    if site and site.kind != kind:
        raise not_allowed(f"There is a {site.kind} at {marker.hex} already. Move the marker.", "markerId")
    if site is None:
        name = _as_name(marker.text) if name is None else checks.name(name, "name")
        site = TrueSite(ids.source.bytes(8).hex(), kind, name)
        await edit_tiles(ctx, [Edit(marker.hex, {}, True, site)])
    if site.name == marker.text:
        await delete_marker(ctx, marker.id)
    return await generate_place(ctx, marker.hex)


def _as_name(text: str) -> str:
    try:
        return checks.name(text)
    except Refusal as refusal:
        raise invalid(
            f"The marker's text is no name: a name is one line of at most {checks.MAX_NAME} characters. "
            "Give one.",
            "name",
        ) from refusal
