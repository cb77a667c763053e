"""Parties, and the inputs and payloads of their mutations."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.characters import characters
from fogline.schema.shared import Payload


@output("Characters who have agreed to follow a leader.", of=characters.Party)
class Party:
    id: ID = field(INHERITED, "Pass it to `joinParty`.")


@input("Whom to invite.")
class InviteToPartyInput:
    character_id: ID = input_field("The guest.")


@input("Which invitation to accept.")
class JoinPartyInput:
    party_id: ID = input_field("A party that has invited the requester.")


@input("Whose membership or invitation to end.")
class RemoveFromPartyInput:
    party_id: ID = input_field("The party.")
    character_id: ID = input_field("The requester, or anyone if the requester leads.")


@output("The answer to `inviteToParty`.")
class InviteToPartyPayload(Payload):
    party: characters.Party | None = field(INHERITED, "The requester's party.", default=None)


@output("The answer to `joinParty`.")
class JoinPartyPayload(Payload):
    party: characters.Party | None = field(INHERITED, "The party joined.", default=None)


@output("The answer to `removeFromParty`.")
class RemoveFromPartyPayload(Payload):
    party_id: ID | None = field(INHERITED, "The party's id.", default=None)
