"""Parties. To join one is to agree to come whenever its leader sets out from your hex."""

from dataclasses import replace

from fogline.commands.game import Act
from fogline.rules.characters import MAX_PARTY, Character, Party, PartyInvitation
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters import characters, parties, party_invitations
from fogline.storage.charts import grants
from fogline.storage.ids import Kind, new_id
from fogline.storage.repository import Where


async def invite_to_party(act: Act, character_id: str) -> Party:
    """The first invitation founds the party."""
    leader = await act.actor()
    # Whether the guest is free to come is theirs to tell, so it plays no part here.
    guest = await act.character(character_id, "characterId")
    if guest.id == leader.id:
        raise invalid("You cannot invite yourself.", "characterId")
    party = await parties.get(act.tx, leader.party_id)
    if party is None:
        party = Party(id=new_id(Kind.PARTY), leader_id=leader.id)
        await parties.add(act.tx, party)
        await characters.save(act.tx, replace(leader, party_id=party.id))
    elif party.leader_id != leader.id:
        raise not_allowed("Only the party's leader can invite.")
    if guest.party_id != party.id and not await party_invitations.first(act.tx, _invitation(party.id, guest)):
        invitation = PartyInvitation(id=new_id(Kind.INVITATION), party_id=party.id, character_id=guest.id)
        await party_invitations.add(act.tx, invitation)
    return party


async def join_party(act: Act, party_id: str) -> Party:
    guest = await act.actor()
    party = await parties.get(act.tx, party_id)
    if party is None or not await party_invitations.remove(act.tx, _invitation(party_id, guest)):
        raise not_found("invitation", "partyId")
    if guest.party_id:
        raise not_allowed("You are in a party already. Leave it first.")
    if await characters.count(act.tx, characters.c.party_id == party_id) >= MAX_PARTY:
        raise not_allowed(f"That party is full: {MAX_PARTY} is the most.", "partyId")
    await characters.save(act.tx, replace(guest, party_id=party_id))
    return party


async def remove_from_party(act: Act, party_id: str, character_id: str) -> None:
    """Ends a membership or an invitation. A party ends when its leader leaves."""
    actor = await act.actor()
    party = await parties.get(act.tx, party_id)
    invited = await party_invitations.first(act.tx, _invitation(party_id, actor))
    if party is None or (actor.party_id != party_id and not invited):
        raise not_found("party", "partyId")
    if actor.id not in (character_id, party.leader_id):
        raise not_allowed("Only the party's leader can remove someone else.", "characterId")
    if character_id == party.leader_id:
        await disband(act, party_id)
        return
    leaver = await act.character(character_id, "characterId")
    if leaver.party_id == party_id:
        await characters.save(act.tx, replace(leaver, party_id=None))
        act.tx.notify(leaver.id)
    elif not await party_invitations.remove(act.tx, _invitation(party_id, leaver)):
        raise not_found("character", "characterId")


async def disband(act: Act, party_id: str) -> None:
    act.tx.notify(*(member.id for member in await characters.all(act.tx, characters.c.party_id == party_id)))
    await parties.remove(act.tx, parties.c.id == party_id)
    await grants.remove(act.tx, grants.c.audience_id == party_id)


def _invitation(party_id: str, guest: Character) -> Where:
    return (party_invitations.c.party_id == party_id) & (party_invitations.c.character_id == guest.id)
