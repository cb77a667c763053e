"""A map as a picture."""

import asyncio

from fogline import pacing
from fogline.views.map.maps import KnownMap
from fogline.views.map.parts import MapPart, known_in
from fogline.worlds.pictures.fogged import Known, draw_fogged
from fogline.worlds.pictures.frame import as_png

LEAST_POINTS, HEX_POINTS, PIXELS_A_POINT = 200, 1, 400


async def fogged_png(
    map: KnownMap, pixels: int, part: MapPart | None = None, most: int | None = None
) -> bytes:
    """Draws the map as a PNG, showing of each hex only what its knowledge state reveals."""
    known = {
        tile.hex: Known(tile.state, tile.record.cut_to(min(tile.state, map.depth)))
        async for tiles in known_in(map, part, most)
        for tile in tiles
    }
    ctx, atlas, corners = map.ctx, await map.ctx.atlas(), part.corners if part else ()
    await pacing.paid_step(LEAST_POINTS + HEX_POINTS * len(known) + pixels**2 // PIXELS_A_POINT)
    return await asyncio.to_thread(
        lambda: as_png(draw_fogged(ctx.world.size, known, atlas, pixels, ctx.rules, corners))
    )
