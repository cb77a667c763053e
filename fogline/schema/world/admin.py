"""The game master's view, and commands on characters, events and the clock."""

from strawberry import ID

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.characters import characters
from fogline.rules.world import events
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import HexInput, Payload
from fogline.schema.world.editing import TileEdit


@output("The game master's view.")
class Admin:
    id: ID = field(INHERITED, "Changes when the world is replaced.")


@input("A new character, who knows the starting hex as TRAVERSED and nothing else.")
class CreateCharacterInput:
    name: str = input_field("At most 120 characters.")
    position: HexInput = input_field("A passable hex.")
    surveying: characters.SkillBand = input_field(
        "Their field skill.", default=characters.SkillBand.UNTRAINED
    )
    cartography: characters.SkillBand = input_field(
        "Their chart skill.", default=characters.SkillBand.UNTRAINED
    )
    navigation: characters.SkillBand = input_field(
        "Their wayfinding.", default=characters.SkillBand.UNTRAINED
    )
    has_compass: bool = input_field("Whether they carry one.", default=False)
    languages: list[str] = input_field("Those that they read and write.", default=[characters.COMMON_TONGUE])
    xp_modifier: float = input_field("From 0 to 100, in hundredths.", default=1)
    armor: characters.Armor = input_field("What they wear.", default=characters.Armor.NONE)
    encumbrance: float = input_field("From 1 to 1.5, in hundredths.", default=1)
    coins: Amount = input_field("Their purse.", default=0)
    external_id: str | None = input_field("What the game's own login calls them. Unique.", default=None)
    parent_ids: list[ID] = input_field("At most 8. With any, there must be a care package.", default=[])
    care_package: list[ID] = input_field(
        "From 2 to 20 unlisted charts, which the parents hand over.", default=[]
    )


@input("A world event.")
class RaiseEventInput:
    kind: str = input_field("The game's own word: raid, storm, migration, plague...")
    center: HexInput = input_field("Where it happens.")
    radius: int = input_field("In hexes. 0 is the center alone.")
    freshness_loss: int = input_field("From 0 to 100, taken at once from every record made before it.")
    drift_multiplier: float = input_field("From 1 to 100, on those records while it lasts.", default=1)
    duration_minutes: int = input_field("How long it lasts.", default=0)
    edits: list[TileEdit] = input_field("Changes to the truth, which stay unseen. At most 2,000.", default=[])


@input("How far to move the clock.")
class AdvanceClockInput:
    minutes: int = input_field("From 0 to ten years' worth.")


@output("The answer to `createCharacter`.")
class CreateCharacterPayload(Payload):
    character: characters.Character | None = field(INHERITED, "The new character.", default=None)
    token: str | None = field(INHERITED, "Has every scope but ADMIN. Shown once.", default=None)


@output("The answer to `raiseEvent`.")
class RaiseEventPayload(Payload):
    event: events.WorldEvent | None = field(INHERITED, "The event.", default=None)


@output("The answer to `advanceClock`.")
class AdvanceClockPayload(Payload):
    now: DateTime | None = field(INHERITED, "The new time.", default=None)
