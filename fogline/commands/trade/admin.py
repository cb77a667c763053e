"""Barring an area's charts from sale."""

from fogline.commands.game import CommandContext
from fogline.rules.refusals import not_found
from fogline.rules.world.atlas import AtlasArea
from fogline.storage.ids import area_number
from fogline.storage.trade.trade import BarredArea, barred_areas, listings
from fogline.views.trade.trade import touching


async def bar_area(ctx: CommandContext, area_id: str, barred: bool) -> AtlasArea:
    number = area_number(area_id)
    area = next((area for area in (await ctx.atlas()).areas if area.id == number), None)
    if area is None:
        raise not_found("area of the atlas", "areaId")
    await barred_areas.remove(ctx.tx, barred_areas.c.id == number)
    if barred:
        await barred_areas.add(ctx.tx, BarredArea(number))
        await listings.remove(ctx.tx, touching(number))
    return area
