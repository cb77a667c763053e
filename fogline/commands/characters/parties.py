"""Parties. A member automatically joins each expedition that the leader starts from the member's hex."""

from dataclasses import replace

from fogline.auth.scopes import WHOLE_CHART_SCOPES, Scope
from fogline.commands.charts.sharing import end_grants_to
from fogline.commands.game import CommandContext
from fogline.commands.observe.expeditions import drop_out
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.characters.characters import MAX_PARTY, Character, Party, PartyInvitation
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters.characters import characters, parties, party_invitations
from fogline.storage.db.repository import Where
from fogline.storage.expeditions.expeditions import expeditions
from fogline.storage.ids import Kind, new_id, new_stamp
from fogline.views.characters.parties import party_members


async def invite_to_party(ctx: CommandContext, character_id: str) -> Party:
    """The first invitation founds the party."""
    leader = await ctx.actor()
    # Do not check whether the guest is free to join: a refusal would reveal that to the leader.
    guest = await ctx.character(character_id, "characterId")
    if guest.id == leader.id:
        raise invalid("You cannot invite yourself.", "characterId")
    party = await parties.get(ctx.tx, leader.party_id)
    if party is None:
        party = Party(id=new_id(Kind.PARTY), leader_id=leader.id)
        await parties.add(ctx.tx, party)
        await characters.save(ctx.tx, replace(leader, party_id=party.id, party_grants_after=0))
    elif party.leader_id != leader.id:
        raise not_allowed("Only the party's leader can invite.")
    opens_charts = ctx.requester.has(*WHOLE_CHART_SCOPES)
    if sent := await party_invitations.first(ctx.tx, _invitation(party.id, guest)):
        await party_invitations.save(ctx.tx, replace(sent, opens_charts=sent.opens_charts or opens_charts))
    elif guest.party_id != party.id:
        most = ctx.rules.limits.invitations
        if await party_invitations.count(ctx.tx, party_invitations.c.party_id == party.id) >= most:
            raise not_allowed(f"A party has at most {most:,} invitations out. Withdraw one first.")
        invitation = PartyInvitation(
            id=new_id(Kind.INVITATION), party_id=party.id, character_id=guest.id, opens_charts=opens_charts
        )
        await ctx.tell((guest.id, News(ActivityKind.PARTY_INVITED, party.id, leader.id)))
        await party_invitations.add(ctx.tx, invitation)
    return party


async def join_party(ctx: CommandContext, party_id: str) -> Party:
    guest = await ctx.actor()
    party = await parties.get(ctx.tx, party_id)
    invitation = await party_invitations.first(ctx.tx, _invitation(party_id, guest))
    if party is None or invitation is None:
        raise not_found("invitation", "partyId")
    if guest.party_id:
        # Inviting founds a party, so two who invite each other both have one. A key that cannot read the
        # party must not learn that it has no other member.
        may_know = ctx.requester.has(Scope.EXPEDITIONS_READ)
        if not may_know or await characters.count(ctx.tx, party_id=guest.party_id) > 1:
            raise not_allowed("You are in a party already. Leave it first.")
        await disband(ctx, guest.party_id)
    if (underway := await expeditions.get(ctx.tx, guest.expedition_id)) and underway.auto_share:
        ctx.requester.require(*WHOLE_CHART_SCOPES, what="Joining a party that will read an auto-shared chart")
    if await characters.count(ctx.tx, characters.c.party_id == party_id) >= MAX_PARTY:
        raise not_allowed(f"That party is full: {MAX_PARTY} is the most.", "partyId")
    await party_invitations.remove(ctx.tx, party_invitations.c.id == invitation.id)
    await ctx.tell((party.leader_id, News(ActivityKind.PARTY_JOINED, party.id, guest.id)))
    grants_after = 0 if invitation.opens_charts else new_stamp()
    await characters.save(ctx.tx, replace(guest, party_id=party_id, party_grants_after=grants_after))
    return party


async def remove_from_party(ctx: CommandContext, party_id: str, character_id: str) -> None:
    """Ends a membership or an invitation. A party ends when its leader leaves."""
    actor = await ctx.actor()
    party = await parties.get(ctx.tx, party_id)
    invited = await party_invitations.first(ctx.tx, _invitation(party_id, actor))
    if party is None or (actor.party_id != party_id and not invited):
        raise not_found("party", "partyId")
    if actor.id not in (character_id, party.leader_id):
        raise not_allowed("Only the party's leader can remove someone else.", "characterId")
    if character_id == party.leader_id:
        ended = News(ActivityKind.PARTY_LEFT, party_id, actor.id)
        await ctx.tell(*((it.id, ended) for it in await party_members(ctx, party_id) if it.id != actor.id))
        await disband(ctx, party_id)
        return
    leaver = await ctx.character(character_id, "characterId")
    if leaver.party_id == party_id:
        await _remove_member(ctx, leaver.id)
    elif not await party_invitations.remove(ctx.tx, _invitation(party_id, leaver)):
        raise not_found("character", "characterId")
    other_id = party.leader_id if actor.id == leaver.id else leaver.id
    await ctx.tell((other_id, News(ActivityKind.PARTY_LEFT, party_id, actor.id, leaver.id)))


async def disband(ctx: CommandContext, party_id: str) -> None:
    members = [member.id for member in await party_members(ctx, party_id)]
    for id in members:
        await _remove_member(ctx, id)
    await parties.remove(ctx.tx, parties.c.id == party_id)
    await end_grants_to(ctx, party_id, members)


async def _remove_member(ctx: CommandContext, character_id: str) -> None:
    # Reload the character, since removing an earlier member may have settled their shared expedition.
    await drop_out(ctx, await ctx.character(character_id))
    await characters.change(ctx.tx, characters.c.id == character_id, party_id=None)
    ctx.tx.notify(character_id)


def _invitation(party_id: str, guest: Character) -> Where:
    return (party_invitations.c.party_id == party_id) & (party_invitations.c.character_id == guest.id)
