"""The list of the world's events, for the game master."""

from fogline.rules.world.events import WorldEvent
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.world.events import events
from fogline.views.context import ReadContext


async def every_event(ctx: ReadContext, page_request: PageRequest) -> Page[WorldEvent]:
    return await events.page(ctx.sql, page_request, by="number", descending=True)
