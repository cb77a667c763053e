"""A party's members, and a character's invitations to parties."""

from fogline.rules.characters.characters import Character, Party
from fogline.storage.characters.characters import characters, parties, party_invitations
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.context import ReadContext


async def party_members(ctx: ReadContext, party_id: str) -> list[Character]:
    members = await characters.all(ctx.sql, party_id=party_id)
    return sorted(members, key=lambda member: (member.name, member.id))


async def invitations_to_parties(
    ctx: ReadContext, character_id: str, page_request: PageRequest
) -> Page[Party]:
    page = await party_invitations.page(
        ctx.sql, page_request, party_invitations.c.character_id == character_id
    )
    found = await parties.by_id(ctx.sql, [each.party_id for each in page.items])
    return page.showing([found.get(each.party_id) for each in page.items])


async def invited_by(ctx: ReadContext, party_id: str, page_request: PageRequest) -> Page[Character]:
    page = await party_invitations.page(ctx.sql, page_request, party_invitations.c.party_id == party_id)
    found = await characters.by_id(ctx.sql, [each.character_id for each in page.items])
    return page.showing([found.get(each.character_id) for each in page.items])
