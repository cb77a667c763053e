"""Placing, editing and deleting markers."""

from dataclasses import replace

from fogline.auth.access import holder_of, may_mark_map, may_read_map, scope_to_read
from fogline.commands.game import Act
from fogline.rules import checks
from fogline.rules.hexes import Hex
from fogline.rules.map.markers import MAX_MARKERS, Marker
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.ids import Kind, new_id
from fogline.storage.map.maps import markers


async def place_marker(act: Act, map_id: str | None, hex: Hex, kind: str, text: str) -> Marker:
    if scope := scope_to_read(map_id):
        act.requester.require(scope, what="Marking that map")
    own = act.requester.character_id or act.world.id
    holder_id = own if map_id is None else holder_of(map_id)
    await _check_may_mark(act, holder_id, "map", "mapId")
    most = MAX_MARKERS if holder_id == act.world.id else act.rules.limits.markers
    if await markers.count(act.tx, markers.c.holder_id == holder_id) >= most:
        raise not_allowed(f"A map holds at most {most:,} markers. Delete one first.")
    marker = Marker(
        id=new_id(Kind.MARKER), holder_id=holder_id, hex=hex, kind=kind, text=text, placed_at=act.now
    )
    await markers.add(act.tx, marker := _checked(act, marker))
    return marker


async def edit_marker(
    act: Act, marker_id: str, hex: Hex | None, kind: str | None, text: str | None
) -> Marker:
    marker = await _editable(act, marker_id)
    edited = replace(
        marker,
        hex=hex or marker.hex,
        kind=marker.kind if kind is None else kind,
        text=marker.text if text is None else text,
    )
    return await markers.save(act.tx, _checked(act, edited))


async def delete_marker(act: Act, marker_id: str) -> None:
    await markers.remove(act.tx, markers.c.id == (await _editable(act, marker_id)).id)


def _checked(act: Act, marker: Marker) -> Marker:
    checks.in_world(marker.hex, act.world.size, "hex")
    return replace(marker, kind=checks.word(marker.kind, "kind"), text=checks.note(marker.text, "text"))


async def _editable(act: Act, marker_id: str) -> Marker:
    marker = await markers.get(act.tx, marker_id)
    if marker is None:
        raise not_found("marker", "markerId")
    await _check_may_mark(act, marker.holder_id, "marker", "markerId")
    return marker


async def _check_may_mark(act: Act, holder_id: str, what: str, field: str) -> None:
    if not await may_read_map(act.tx, act.requester, holder_id, act.world.id, act.now):
        raise not_found(what, field)
    if not await may_mark_map(act.tx, act.requester, holder_id, act.world.id):
        raise not_allowed(
            "You can mark your own map, and with SUBMIT and both guild scopes a guild's.", field
        )
