"""The lists that belong to a character, a party or a map."""

from collections.abc import Collection
from dataclasses import replace

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character, Party
from fogline.rules.characters.codex import AreaCompletion, CodexEntry, completions
from fogline.rules.expeditions.reports import Outing
from fogline.rules.map.markers import Marker
from fogline.rules.map.merging import MergeEntry, MergeKind, decisions_at
from fogline.rules.map.rumors import Rumor
from fogline.rules.world.events import WorldEvent
from fogline.storage.characters.characters import characters, codex, parties, party_invitations
from fogline.storage.db.repository import Page, Slice
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.map.maps import load_summaries, markers, merge_log
from fogline.storage.map.rumors import rumors
from fogline.storage.world.events import events
from fogline.views.context import Scene


async def every_character(scene: Scene, slice: Slice) -> Page[Character]:
    return await characters.page(scene.sql, slice)


async def every_event(scene: Scene, slice: Slice) -> Page[WorldEvent]:
    return await events.page(scene.sql, slice, by="number", descending=True)


async def outings(scene: Scene, character_id: str, slice: Slice) -> Page[Outing]:
    parts = await participations.page(
        scene.sql, slice, participations.c.character_id == character_id, descending=True
    )
    found = await expeditions.by_id(scene.sql, [part.expedition_id for part in parts.items])
    return parts.showing([Outing.of(found[part.expedition_id], part) for part in parts.items])


async def outing(scene: Scene, character_id: str, expedition_id: str) -> Outing | None:
    part = await participations.first(
        scene.sql,
        participations.c.character_id == character_id,
        participations.c.expedition_id == expedition_id,
    )
    expedition = part and await expeditions.get(scene.sql, expedition_id)
    return Outing.of(expedition, part) if part and expedition else None


async def unreported(scene: Scene, expedition_ids: Collection[str]) -> list[Outing]:
    """For the game master, who is no member and so has no report."""
    return [Outing(each, None) for each in (await expeditions.by_id(scene.sql, expedition_ids)).values()]


async def companions(scene: Scene, expedition_ids: Collection[str]) -> dict[str, list[str]]:
    """The ids of who went on each."""
    went: dict[str, list[str]] = {id: [] for id in expedition_ids}
    for part in await participations.all(scene.sql, participations.c.expedition_id.in_(expedition_ids)):
        went[part.expedition_id].append(part.character_id)
    return went


async def party_members(scene: Scene, party_id: str) -> list[Character]:
    members = await characters.all(scene.sql, characters.c.party_id == party_id)
    return sorted(members, key=lambda member: (member.name, member.id))


async def invitations_to_parties(scene: Scene, character_id: str, slice: Slice) -> Page[Party]:
    page = await party_invitations.page(scene.sql, slice, party_invitations.c.character_id == character_id)
    found = await parties.by_id(scene.sql, [each.party_id for each in page.items])
    return page.showing([found.get(each.party_id) for each in page.items])


async def area_completion(scene: Scene, character_id: str) -> list[AreaCompletion]:
    return completions(await scene.atlas(), (await load_summaries(scene.sql, character_id)).values())


async def codex_entries(scene: Scene, character_id: str, slice: Slice) -> Page[CodexEntry]:
    return await codex.page(scene.sql, slice, codex.c.character_id == character_id)


async def markers_on(scene: Scene, holder_id: str, slice: Slice) -> Page[Marker]:
    return await markers.page(scene.sql, slice, markers.c.holder_id == holder_id)


async def merges_into(scene: Scene, requester: Requester, holder_id: str, slice: Slice) -> Page[MergeEntry]:
    reads_charts = requester.has(Scope.CHARTS_READ)
    of_this_map = [] if reads_charts else [merge_log.c.kind != MergeKind.CHARTS_MERGED]
    page = await merge_log.page(
        scene.sql, slice, merge_log.c.holder_id == holder_id, *of_this_map, descending=True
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


async def rumors_told_to(scene: Scene, character_id: str, slice: Slice) -> Page[Rumor]:
    standing = rumors.c.hearer_id == character_id, ~rumors.c.dismissed
    return await rumors.page(scene.sql, slice, *standing, descending=True)
