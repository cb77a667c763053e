"""The rumors that a character has heard and not dismissed."""

from fogline.rules.map.rumors import Rumor
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.map.rumors import rumors
from fogline.views.context import ReadContext


async def rumors_told_to(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[Rumor]:
    standing = rumors.c.hearer_id == character_id, ~rumors.c.dismissed
    return await rumors.page(ctx.sql, page_request, *standing, descending=True)
