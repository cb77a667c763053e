"""Hearsay, and the leads that come of it."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.characters import characters
from fogline.rules.map import rumors
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, HexInput, Payload


@output("What another player has told a character.", of=rumors.Rumor)
class Rumor:
    id: ID = field(INHERITED, "Pass it to `dismissRumor`.")
    hex: Hex = field(INHERITED, "The hex told of.")
    told_at: DateTime = field(INHERITED, "When they first told of it.")


@input("Hearsay for one character.")
class TellRumorInput:
    character_id: ID = input_field("Who hears it.")
    hexes: list[HexInput] = input_field("At most 2,000. Each becomes RUMORED, unless it is better known.")


@input("A hex to tell another character of.")
class PassRumorInput:
    character_id: ID = input_field(
        "Who hears it: someone on the requester's hex, or in their party or guild."
    )
    hex: HexInput = input_field("One that is not UNKNOWN to the requester.", scope=Scope.MAP_READ)


@input("Give either `rumorId` or `tellerId`.")
class DismissRumorInput:
    rumor_id: ID | None = input_field("One that the character has been told.", default=None)
    teller_id: ID | None = input_field("Dismisses all that this character has told them.", default=None)


@input("A paper map of the game's own, which is no chart.")
class ReadPaperMapInput:
    character_id: ID = input_field("Who reads it.")
    hex: HexInput = input_field("The middle of what it shows.")


@output("The answer to `tellRumor`.")
class TellRumorPayload(Payload):
    character: characters.Character | None = field(INHERITED, "Who heard it.", default=None)


@output("The answer to `passRumor`.")
class PassRumorPayload(Payload):
    character_id: ID | None = field(
        INHERITED, "Who heard it. What was news to them is not told.", default=None
    )


@output("The answer to `readPaperMap`.")
class ReadPaperMapPayload(Payload):
    character: characters.Character | None = field(INHERITED, "Who read it.", default=None)


@output("The answer to `dismissRumor`.")
class DismissRumorPayload(Payload):
    dismissed: int | None = field(INHERITED, "How many rumors went.", default=None)
