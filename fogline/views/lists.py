"""The lists that belong to a character, a party or a map."""

from collections.abc import Collection
from dataclasses import replace

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character, Party
from fogline.rules.characters.codex import AreaCompletion, CodexEntry, completions
from fogline.rules.expeditions.reports import KnownExpedition
from fogline.rules.map.markers import Marker
from fogline.rules.map.merging import MergeEntry, MergeKind, decisions_at
from fogline.rules.map.rumors import Rumor
from fogline.rules.world.events import WorldEvent
from fogline.storage.characters.characters import characters, codex, parties, party_invitations
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.map.maps import load_summaries, markers, merge_log
from fogline.storage.map.rumors import rumors
from fogline.storage.world.events import events
from fogline.views.context import ReadContext


async def every_character(ctx: ReadContext, page_request: PageRequest) -> Page[Character]:
    return await characters.page(ctx.sql, page_request)


async def every_event(ctx: ReadContext, page_request: PageRequest) -> Page[WorldEvent]:
    return await events.page(ctx.sql, page_request, by="number", descending=True)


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


async def unreported(ctx: ReadContext, expedition_ids: Collection[str]) -> list[KnownExpedition]:
    """For the game master, who is no member and so has no report."""
    return [
        KnownExpedition(each, None) for each in (await expeditions.by_id(ctx.sql, expedition_ids)).values()
    ]


async def companions(ctx: ReadContext, expedition_ids: Collection[str]) -> dict[str, list[str]]:
    """The ids of who went on each."""
    went: dict[str, list[str]] = {id: [] for id in expedition_ids}
    for part in await participations.all(ctx.sql, participations.c.expedition_id.in_(expedition_ids)):
        went[part.expedition_id].append(part.character_id)
    return went


async def party_members(ctx: ReadContext, party_id: str) -> list[Character]:
    members = await characters.all(ctx.sql, characters.c.party_id == party_id)
    return sorted(members, key=lambda member: (member.name, member.id))


async def invitations_to_parties(
    ctx: ReadContext, character_id: str, page_request: PageRequest
) -> Page[Party]:
    page = await party_invitations.page(
        ctx.sql, page_request, party_invitations.c.character_id == character_id
    )
    found = await parties.by_id(ctx.sql, [each.party_id for each in page.items])
    return page.showing([found.get(each.party_id) for each in page.items])


async def area_completion(ctx: ReadContext, character_id: str) -> list[AreaCompletion]:
    return completions(await ctx.atlas(), (await load_summaries(ctx.sql, character_id)).values())


async def codex_entries(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[CodexEntry]:
    return await codex.page(ctx.sql, page_request, codex.c.character_id == character_id)


async def markers_on(ctx: ReadContext, holder_id: str, page_request: PageRequest) -> Page[Marker]:
    return await markers.page(ctx.sql, page_request, markers.c.holder_id == holder_id)


async def merges_into(
    ctx: ReadContext, requester: Requester, holder_id: str, page_request: PageRequest
) -> Page[MergeEntry]:
    reads_charts = requester.has(Scope.CHARTS_READ)
    of_this_map = [] if reads_charts else [merge_log.c.kind != MergeKind.CHARTS_MERGED]
    page = await merge_log.page(
        ctx.sql, page_request, merge_log.c.holder_id == holder_id, *of_this_map, descending=True
    )
    return page.showing(
        [
            replace(
                entry,
                # Whoever reads an archive sees its entries' titles anyway.
                titles=entry.titles if reads_charts or entry.kind is MergeKind.ARCHIVED else (),
                decisions=decisions_at(entry.decisions, requester.depth),
            )
            for entry in page.items
        ]
    )


async def rumors_told_to(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[Rumor]:
    standing = rumors.c.hearer_id == character_id, ~rumors.c.dismissed
    return await rumors.page(ctx.sql, page_request, *standing, descending=True)
