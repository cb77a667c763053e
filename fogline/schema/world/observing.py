"""What the game's own server says that characters saw."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.map.records import KnowledgeState
from fogline.schema.shared import HexInput, Payload


@input("What one character saw, just now and in person.")
class LookInput:
    character_id: ID = input_field("Who looked. If they are lost, it waits in their notebook.")
    hexes: list[HexInput] = input_field("At most 20,000. They need not touch.")
    state: KnowledgeState = input_field("How closely: TRAVERSED, SURVEYED or EXPLORED.")
    position: HexInput | None = input_field(
        "Where they now stand, passable or not. They know that hex, and are not lost. Not while underway.",
        default=None,
    )


@input("Looks, which are written together or not at all.")
class ObserveInput:
    looks: list[LookInput] = input_field(
        "At most 1,000, with 50,000 hexes in all. A character may have several."
    )


@output("The answer to `observe`. It says nothing of what was seen.")
class ObservePayload(Payload):
    observed: int | None = field(INHERITED, "How many looks were written.", default=None)
