"""The list of characters, and what each has discovered: their codex and area completion."""

from fogline.rules.characters.characters import Character
from fogline.rules.characters.codex import AreaCompletion, CodexEntry, completions
from fogline.storage.characters.characters import characters, codex
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.map.maps import load_summaries
from fogline.views.context import ReadContext


async def every_character(ctx: ReadContext, page_request: PageRequest) -> Page[Character]:
    return await characters.page(ctx.sql, page_request)


async def area_completion(ctx: ReadContext, character_id: str) -> list[AreaCompletion]:
    return completions(await ctx.atlas(), (await load_summaries(ctx.sql, character_id)).values())


async def codex_entries(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[CodexEntry]:
    return await codex.page(ctx.sql, page_request, codex.c.character_id == character_id)
