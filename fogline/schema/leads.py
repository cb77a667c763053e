"""Hearsay, and the leads that come of it."""

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.rules import characters
from fogline.schema.declaring import field, given, input, output
from fogline.schema.shared import HexInput, Payload


@input("Hearsay for one character.")
class TellRumorInput:
    character_id: ID = given("Who hears it.")
    hexes: list[HexInput] = given("At most 2,000. Each becomes RUMORED, unless it is better known.")


@output("The answer to `tellRumor`.")
class TellRumorPayload(Payload):
    character: characters.Character | None = field(REACHED, "Who heard it.", default=None)
