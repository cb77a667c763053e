"""The world's named areas. Players see a change only when the atlas is published again."""

import asyncio
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from fogline.commands.due import settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.rules import checks
from fogline.rules.hexes import ChunkKey, Hex, chunks_of, hex_in, within
from fogline.rules.refusals import invalid, not_found
from fogline.rules.world.land import Area, TrueHex, can_be_surveyed
from fogline.storage.ids import area_number, new_area_number
from fogline.storage.truth import land as truth
from fogline.storage.truth.past import keep_past
from fogline.views.world.drafts import TrueArea

MAX_AREA_HEXES = 20_000


@exclusive
async def create_area(
    ctx: CommandContext, name: str, region: str | None, change_rate: float, hexes: Sequence[Hex]
) -> TrueArea:
    return await _update_area(ctx, Area(new_area_number(), name), name, region, change_rate, hexes)


@exclusive
async def edit_area(
    ctx: CommandContext,
    area_id: str,
    name: str | None,
    region: str | None,
    change_rate: float | None,
    hexes: Sequence[Hex] | None,
) -> TrueArea:
    """Whatever is None stays as it is. An empty `region` takes the area out of its region."""
    return await _update_area(ctx, await find_area(ctx, area_id), name, region, change_rate, hexes)


@exclusive
async def delete_area(ctx: CommandContext, area_id: str) -> None:
    area = await find_area(ctx, area_id)
    await _update_area(ctx, area, None, None, None, [])
    await truth.remove_area(ctx.tx, area.id)


async def find_area(ctx: CommandContext, area_id: str) -> Area:
    number = area_number(area_id)
    area = (await truth.load_areas(ctx.tx, [number])).get(number)
    if area is None:
        raise not_found("area", "areaId")
    return area


async def _update_area(
    ctx: CommandContext,
    area: Area,
    name: str | None,
    region: str | None,
    rate: float | None,
    hexes: Sequence[Hex] | None,
) -> TrueArea:
    if name is not None:
        area = replace(area, name=checks.name(name, "name"))
    if region is not None:
        area = replace(area, region=checks.name(region, "region") if region else None)
    if rate is not None:
        area = replace(area, change_rate=checks.hundredths(rate, 0, 10, "changeRate"))
    await settle_everything(ctx)
    await keep_past(ctx.tx, ctx.now, (), (await truth.load_areas(ctx.tx, [area.id])).values())
    await truth.save_areas(ctx.tx, [area])
    old_hexes: set[Hex] = set()
    async for key, cells in truth.each_chunk(ctx.tx, None):
        old_hexes.update(
            hex_in(key, cell) for cell, each in enumerate(cells) if each and each.area_id == area.id
        )
    if hexes is None:
        return TrueArea(area, len(old_hexes))
    checks.at_most(hexes, MAX_AREA_HEXES, "hexes")
    around = (near for hex in hexes for near in within(hex, 1) if ctx.world.size.holds(near))
    land = await truth.load_land(ctx.tx, chain(old_hexes, around))
    changed = await asyncio.to_thread(_reassign, land, area, old_hexes, hexes, ctx)
    await keep_past(ctx.tx, ctx.now, changed)
    await truth.save_land(ctx.tx, ctx.world.id, land, changed)
    return TrueArea(area, len(set(hexes)))


def _reassign(
    land: dict[Hex, TrueHex], area: Area, old_hexes: set[Hex], hexes: Sequence[Hex], ctx: CommandContext
) -> list[ChunkKey]:
    """Makes `hexes` the area's hexes, by changing `land` in place. Returns the chunks that changed."""
    size, is_passable = ctx.world.size, ctx.rules.land.is_passable
    for index, hex in enumerate(hexes):
        if not can_be_surveyed(checks.in_world(hex, size, "hexes", index), land, is_passable):
            raise invalid(f"{hex} is out of sight of any footing, so no one could survey it.", "hexes", index)
    wanted = set(hexes)
    for hex in old_hexes ^ wanted:
        land[hex] = replace(land[hex], area_id=area.id if hex in wanted else None)
    return chunks_of(old_hexes ^ wanted)
