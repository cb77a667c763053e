"""Adding achievements to a character's codex."""

from dataclasses import replace

from fogline.commands.game import CommandContext
from fogline.rules.characters.codex import CodexEntry, CodexKind, completions
from fogline.rules.world.atlas import Atlas
from fogline.storage.characters.characters import codex
from fogline.storage.ids import Kind, area_id, new_id
from fogline.storage.map.maps import load_summaries
from fogline.storage.world.feed import FeedKind


async def award_codex_entries(ctx: CommandContext, character_id: str, atlas: Atlas, moment: int) -> None:
    """Adds a codex entry for each area that the character has fully surveyed and has no entry for yet."""
    summaries = await load_summaries(ctx.tx, character_id)
    mastered = [each.area for each in completions(atlas, summaries.values()) if each.percent == 100]
    if not mastered:
        return
    honoured = {entry.area_id for entry in await codex.all(ctx.tx, codex.c.character_id == character_id)}
    entries = [
        CodexEntry(
            id=new_id(Kind.CODEX_ENTRY),
            character_id=character_id,
            kind=CodexKind.SURVEY_MASTER,
            area_id=area.id,
            area_name=area.name,
            earned_at=moment,
        )
        for area in mastered
        if area.id not in honoured
    ]
    await codex.add(ctx.tx, *entries)
    for entry in entries:
        replace(ctx, now=moment).record(
            FeedKind.AREA_MASTERED, characterId=character_id, areaId=area_id(entry.area_id)
        )
