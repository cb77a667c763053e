"""The markers on a map."""

from fogline.rules.map.markers import Marker
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.map.maps import markers
from fogline.views.context import ReadContext


async def markers_on(ctx: ReadContext, holder_id: str, page_request: PageRequest) -> Page[Marker]:
    return await markers.page(ctx.sql, page_request, markers.c.holder_id == holder_id)
