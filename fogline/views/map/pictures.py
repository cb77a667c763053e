"""A character's map as a picture."""

from fogline.views.map.maps import KnownMap
from fogline.worlds.pictures.fogged import Known, draw_fogged
from fogline.worlds.pictures.frame import as_png


async def fogged_png(map: KnownMap, pixels: int) -> bytes:
    """Draws the map as a PNG, showing of each hex only what its knowledge state reveals."""
    known = {
        tile.hex: Known(tile.state, tile.record.cut_to(min(tile.state, map.depth)))
        async for tiles in map.known_tiles()
        for tile in tiles
    }
    return as_png(draw_fogged(map.ctx.world.size, known, await map.ctx.atlas(), pixels, map.ctx.rules))
