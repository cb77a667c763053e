"""The game master's view, and commands on characters, events and the clock."""

from strawberry import ID

from fogline.auth.gates import REACHED
from fogline.rules import characters, events
from fogline.schema.declaring import field, given, input, output
from fogline.schema.editing import TileEdit
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import HexInput, Payload


@output("The game master's view.")
class Admin:
    id: ID = field(REACHED, "Changes when the world is replaced.")


@input("A new character, who knows the starting hex as TRAVERSED and nothing else.")
class CreateCharacterInput:
    name: str = given("At most 120 characters.")
    position: HexInput = given("A passable hex.")
    surveying: characters.SkillBand = given("Their field skill.", default=characters.SkillBand.UNTRAINED)
    cartography: characters.SkillBand = given("Their chart skill.", default=characters.SkillBand.UNTRAINED)
    navigation: characters.SkillBand = given("Their wayfinding.", default=characters.SkillBand.UNTRAINED)
    has_compass: bool = given("Whether they carry one.", default=False)
    languages: list[str] = given("Those that they read and write.", default=[characters.COMMON_TONGUE])
    xp_modifier: float = given("From 0 to 100, in hundredths.", default=1)
    armor: characters.Armor = given("What they wear.", default=characters.Armor.NONE)
    encumbrance: float = given("From 1 to 1.5, in hundredths.", default=1)
    coins: Amount = given("Their purse.", default=0)
    external_id: str | None = given("What the game's own login calls them. Unique.", default=None)
    parent_ids: list[ID] = given("At most 8. With any, there must be a care package.", default=[])
    care_package: list[ID] = given("From 2 to 20 unlisted charts, which the parents hand over.", default=[])


@input("A world event.")
class RaiseEventInput:
    kind: str = given("The game's own word: raid, storm, migration, plague...")
    center: HexInput = given("Where it happens.")
    radius: int = given("In hexes. 0 is the center alone.")
    freshness_loss: int = given("From 0 to 100, taken at once from every record made before it.")
    drift_multiplier: float = given("From 1 to 100, on those records while it lasts.", default=1)
    duration_minutes: int = given("How long it lasts.", default=0)
    edits: list[TileEdit] = given("Changes to the truth, which stay unseen. At most 2,000.", default=[])


@input("How far to move the clock.")
class AdvanceClockInput:
    minutes: int = given("From 0 to ten years' worth.")


@output("The answer to `createCharacter`.")
class CreateCharacterPayload(Payload):
    character: characters.Character | None = field(REACHED, "The new character.", default=None)
    token: str | None = field(REACHED, "Has every scope but ADMIN. Shown once.", default=None)


@output("The answer to `raiseEvent`.")
class RaiseEventPayload(Payload):
    event: events.WorldEvent | None = field(REACHED, "The event.", default=None)


@output("The answer to `advanceClock`.")
class AdvanceClockPayload(Payload):
    now: DateTime | None = field(REACHED, "The new time.", default=None)
