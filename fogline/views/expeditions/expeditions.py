"""Expeditions, as their members or the game master know them."""

from collections.abc import Collection

from fogline.rules.expeditions.reports import KnownExpedition
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.views.context import ReadContext


async def known_expeditions(
    ctx: ReadContext, character_id: str, page_request: PageRequest
) -> Page[KnownExpedition]:
    parts = await participations.page(
        ctx.sql, page_request, participations.c.character_id == character_id, descending=True
    )
    found = await expeditions.by_id(ctx.sql, [part.expedition_id for part in parts.items])
    return parts.showing([KnownExpedition.of(found[part.expedition_id], part) for part in parts.items])


async def known_expedition(ctx: ReadContext, character_id: str, expedition_id: str) -> KnownExpedition | None:
    part = await participations.first(
        ctx.sql,
        participations.c.character_id == character_id,
        participations.c.expedition_id == expedition_id,
    )
    expedition = part and await expeditions.get(ctx.sql, expedition_id)
    return KnownExpedition.of(expedition, part) if part and expedition else None


async def expeditions_without_reports(
    ctx: ReadContext, expedition_ids: Collection[str]
) -> list[KnownExpedition]:
    """These expeditions without reports, for the game master, who is not a member of any."""
    return [
        KnownExpedition(each, None) for each in (await expeditions.by_id(ctx.sql, expedition_ids)).values()
    ]


async def companions(ctx: ReadContext, expedition_ids: Collection[str]) -> dict[str, list[str]]:
    """For each expedition, the ids of the characters who went on it."""
    went: dict[str, list[str]] = {id: [] for id in expedition_ids}
    for part in await participations.all(ctx.sql, participations.c.expedition_id.in_(expedition_ids)):
        went[part.expedition_id].append(part.character_id)
    return went
