"""Placing, editing and deleting markers."""

from dataclasses import replace

from fogline.auth.access import holder_of, may_mark_map, may_read_map, scope_to_read
from fogline.commands.game import CommandContext
from fogline.rules import checks
from fogline.rules.hexes import Hex
from fogline.rules.map.markers import MAX_MARKERS, Marker
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import announce_marker, markers


async def place_marker(ctx: CommandContext, map_id: str | None, hex: Hex, kind: str, text: str) -> Marker:
    if scope := scope_to_read(map_id):
        ctx.requester.require(scope, what="Marking that map")
    own = ctx.requester.character_id or ctx.world.id
    holder_id = own if map_id is None else holder_of(map_id)
    await _check_may_mark(ctx, holder_id, "map", "mapId")
    most = MAX_MARKERS if holder_id == ctx.world.id else ctx.rules.limits.markers
    if await markers.count(ctx.tx, markers.c.holder_id == holder_id) >= most:
        raise not_allowed(f"A map holds at most {most:,} markers. Delete one first.")
    marker = Marker(
        id=new_id(Kind.MARKER),
        holder_id=holder_id,
        hex=hex,
        kind=kind,
        text=text,
        placed_at=ctx.now,
        author_id=ctx.requester.character_id,
    )
    await markers.add(ctx.tx, marker := _checked(ctx, marker))
    announce_marker(ctx.tx, holder_id, marker.id)
    return marker


async def edit_marker(
    ctx: CommandContext, marker_id: str, hex: Hex | None, kind: str | None, text: str | None
) -> Marker:
    marker = await _editable(ctx, marker_id)
    edited = replace(
        marker,
        hex=hex or marker.hex,
        kind=marker.kind if kind is None else kind,
        text=marker.text if text is None else text,
    )
    if (edited := _checked(ctx, edited)) == marker:
        return marker
    announce_marker(ctx.tx, marker.holder_id, marker.id)
    # Members can edit each other's pins, so without an editor one could put words in another's mouth.
    return await markers.save(
        ctx.tx, replace(edited, editor_id=ctx.requester.character_id, edited_at=ctx.now)
    )


async def delete_marker(ctx: CommandContext, marker_id: str) -> None:
    marker = await _editable(ctx, marker_id)
    await markers.remove(ctx.tx, markers.c.id == marker.id)
    announce_marker(ctx.tx, marker.holder_id, marker.id)


def _checked(ctx: CommandContext, marker: Marker) -> Marker:
    checks.in_world(marker.hex, ctx.world.size, "hex")
    return replace(marker, kind=checks.word(marker.kind, "kind"), text=checks.note(marker.text, "text"))


async def _editable(ctx: CommandContext, marker_id: str) -> Marker:
    marker = await markers.get(ctx.tx, marker_id)
    if marker is None:
        raise not_found("marker", "markerId")
    await _check_may_mark(ctx, marker.holder_id, "marker", "markerId")
    return marker


async def _check_may_mark(ctx: CommandContext, holder_id: str, what: str, field: str) -> None:
    if not await may_read_map(ctx.tx, ctx.requester, holder_id, ctx.world.id, ctx.now):
        raise not_found(what, field)
    if not await may_mark_map(ctx.tx, ctx.requester, holder_id, ctx.world.id):
        raise not_allowed(
            "You can mark your own map, and with SUBMIT and both guild scopes a guild's.", field
        )
