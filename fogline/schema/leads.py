"""Hearsay, and the leads that come of it."""

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.auth.scopes import Scope
from fogline.rules import characters
from fogline.schema.declaring import field, given, input, output
from fogline.schema.shared import HexInput, Payload


@input("Hearsay for one character.")
class TellRumorInput:
    character_id: ID = given("Who hears it.")
    hexes: list[HexInput] = given("At most 2,000. Each becomes RUMORED, unless it is better known.")


@input("A hex to tell another character of.")
class PassRumorInput:
    character_id: ID = given("Who hears it.")
    hex: HexInput = given("One that is not UNKNOWN to the requester.", scope=Scope.MAP_READ)


@input("A paper map of the game's own, which is no chart.")
class ReadPaperMapInput:
    character_id: ID = given("Who reads it.")
    hex: HexInput = given("The middle of what it shows.")


@output("The answer to `tellRumor`.")
class TellRumorPayload(Payload):
    character: characters.Character | None = field(REACHED, "Who heard it.", default=None)


@output("The answer to `passRumor`.")
class PassRumorPayload(Payload):
    character_id: ID | None = field(REACHED, "Who heard it. What was news to them is not told.", default=None)


@output("The answer to `readPaperMap`.")
class ReadPaperMapPayload(Payload):
    character: characters.Character | None = field(REACHED, "Who read it.", default=None)
