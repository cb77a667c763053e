"""Adding achievements to a character's codex."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from fogline.commands.game import CommandContext
from fogline.rules.characters.codex import CodexEntry, CodexKind, completions
from fogline.rules.world.atlas import Atlas, AtlasArea
from fogline.storage.characters.characters import codex
from fogline.storage.ids import Kind, area_id, new_id
from fogline.storage.map.maps import load_summaries_of
from fogline.storage.world.feed import FeedKind


async def award_codex_entries(
    ctx: CommandContext, surveyed: Mapping[str, Collection[int]], atlas: Atlas, moment: int
) -> None:
    """Adds an entry for each area that a character has now fully surveyed, and has no entry for yet.

    `surveyed` holds, by character, the ids of the areas to check.
    """
    areas = {area.id: area for area in atlas.areas}
    for character_id, summaries in (await load_summaries_of(ctx.tx, surveyed)).items():
        asked = Atlas(areas=tuple(area for id, area in areas.items() if id in surveyed[character_id]))
        if mastered := [each.area for each in completions(asked, summaries) if each.percent == 100]:
            await _award(ctx, character_id, mastered, moment)


async def _award(ctx: CommandContext, character_id: str, mastered: list[AtlasArea], moment: int) -> None:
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
