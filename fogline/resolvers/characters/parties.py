"""Parties."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.characters import parties as commands
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character, Party
from fogline.schema.characters import characters
from fogline.schema.characters import parties as types
from fogline.schema.shared import Connection
from fogline.storage.db.repository import PageRequest
from fogline.views.characters.parties import invitations_to_parties, invited_by, party_members

READ, WRITE = Scope.EXPEDITIONS_READ, Scope.EXPEDITIONS_WRITE


@extends(characters.Character, SELF, "The party that they are in, if any.", scope=READ)
async def party(character: Parent[Character], info: Info) -> Party | None:
    return await info.context.load.party.load(character.party_id)


@extends(characters.Character, SELF, "The parties that have invited them.", scope=READ)
async def party_invitations(
    character: Parent[Character], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[Party] | None:
    return Connection(
        page=await invitations_to_parties(
            info.context.read_context, character.id, PageRequest.of(first, after)
        )
    )


@extends(types.Party, INHERITED, "Who leads it.")
async def leader(party: Parent[Party], info: Info) -> Character | None:
    return await info.context.load.character.load(party.leader_id)


@extends(
    types.Party,
    INHERITED,
    "Who is in it, by name. At most 12. A guest sees only the leader.",
    cost=Weight(points=50, length=12),
)
async def members(party: Parent[Party], info: Info) -> list[Character]:
    requester, everyone = (
        info.context.requester,
        await party_members(info.context.read_context, party.id),
    )
    is_member = any(requester.speaks_for(member.id) for member in everyone)
    return [member for member in everyone if is_member or member.id == party.leader_id]


@extends(
    types.Party, INHERITED, "Who has yet to answer an invitation. Null for all but its leader.", scope=READ
)
async def invited(
    party: Parent[Party], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[Character] | None:
    if not info.context.requester.speaks_for(party.leader_id):
        return None
    return Connection(
        page=await invited_by(info.context.read_context, party.id, PageRequest.of(first, after))
    )


@mutation(WRITE, "Invites a character to the requester's party. The first invitation founds it.", also=[READ])
async def invite_to_party(info: Info, input: types.InviteToPartyInput) -> types.InviteToPartyPayload:
    return types.InviteToPartyPayload(
        party=await info.context.run_command(commands.invite_to_party, input.character_id)
    )


@mutation(
    WRITE,
    "Agrees to come whenever the party's leader sets out from the requester's hex. "
    "A party that the requester is alone in ends.",
    shows=READ,
)
async def join_party(info: Info, input: types.JoinPartyInput) -> types.JoinPartyPayload:
    return types.JoinPartyPayload(party=await info.context.run_command(commands.join_party, input.party_id))


@mutation(
    WRITE,
    "Ends a membership or an invitation. A party ends when its leader leaves. "
    "Anyone who was following stops on the last hex reached.",
)
async def remove_from_party(info: Info, input: types.RemoveFromPartyInput) -> types.RemoveFromPartyPayload:
    await info.context.run_command(commands.remove_from_party, input.party_id, input.character_id)
    return types.RemoveFromPartyPayload(party_id=input.party_id)
