"""What the game's own backend reads and does."""

import orjson
from strawberry import ID, Maybe
from strawberry.scalars import JSON

from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.characters.characters import Armor, Character, SkillBand
from fogline.rules.charts.charts import ChartDetail, ChartKind
from fogline.rules.map.records import ChartScale
from fogline.schema.charts.drawings import DrawingInput
from fogline.schema.charts.forgery import AlterationInput
from fogline.schema.charts.mutations import AnnotationInput
from fogline.schema.charts.names import NameInput
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import HexInput, Payload
from fogline.storage.world import feed
from fogline.views.charts.charts import KnownChart


@output(
    "Something that happened. Entries are in order, and none appears behind a cursor.",
    of=feed.FeedEntry,
)
class FeedEntry:
    id: ID = field(INHERITED, "The entry's own.", at=lambda it: f"feed_{it.id}")
    kind: feed.FeedKind = field(INHERITED, "Says what `data` holds.")
    happened_at: DateTime = field(INHERITED, "On the game clock. A late settlement is dated when it was due.")
    key_id: ID | None = field(INHERITED, "The key whose request caused it. Null for the server's own work.")
    data: JSON = field(
        INHERITED, "An object, whose keys each kind lists.", at=lambda it: orjson.loads(it.data)
    )


@input("A field left out stays as it is.")
class EditCharacterInput:
    character_id: ID = input_field("The character.")
    name: str | None = input_field("At most 120 characters.", default=None)
    external_id: Maybe[str | None] = input_field(
        "What the game's login calls them. Null clears it.", default=None
    )
    position: HexInput | None = input_field(
        "A passable hex, which they then know. Not while underway.", default=None
    )
    surveying: SkillBand | None = input_field("Their field skill.", default=None)
    cartography: SkillBand | None = input_field("Their chart skill.", default=None)
    navigation: SkillBand | None = input_field("Their wayfinding.", default=None)
    has_compass: bool | None = input_field("Whether they carry one.", default=None)
    languages: list[str] | None = input_field("All those that they read and write.", default=None)
    xp_modifier: float | None = input_field("From 0 to 100, in hundredths.", default=None)
    armor: Armor | None = input_field("From their next expedition on.", default=None)
    encumbrance: float | None = input_field("From 1 to 1.5, from their next expedition on.", default=None)
    coins: Amount | None = input_field("Sets their purse.", default=None)
    add_coins: Amount | None = input_field("Adds to their purse, whatever it holds by then.", default=None)
    take_coins: Amount | None = input_field("Takes from their purse, or refuses.", default=None)


@input("Which character to delete. What they made for others stays, with no maker's name.")
class DeleteCharacterInput:
    character_id: ID = input_field("The character.")


@input("Whose token to issue.")
class ReissueTokenInput:
    character_id: ID = input_field("The character.")
    keep_others: bool = input_field("Whether their other tokens and keys stay in force.", default=False)


@input("Whose tokens and keys to end.")
class RevokeTokensInput:
    character_id: ID = input_field("The character.")


@input("Whose issue to end.")
class RevokeIssuedTokensInput:
    key_id: ID = input_field("A game master's key, revoked or not. The keys made from it count too.")


@input("A fresh original of the land as it is now, with no creator.")
class IssueChartInput:
    character_id: ID = input_field("Who gets it.")
    kind: ChartKind = input_field("Its shape.")
    title: str = input_field("At most 120 characters.")
    hexes: list[HexInput] = input_field("Connected; for a route, in path order.")
    annotations: list[AnnotationInput] = input_field("At most 200.", default=[])
    detail: ChartDetail = input_field("How much of each hex to record.", default=ChartDetail.FULL)
    scale: ChartScale = input_field("How much it may cover, and what it shows.", default=ChartScale.REGIONAL)
    names: list[NameInput] = input_field("At most 50.", default=[])
    drawings: list[DrawingInput] = input_field("At most 400.", default=[])
    alterations: list[AlterationInput] = input_field("What to leave out or make up, hex by hex.", default=[])
    confidence: int = input_field("From 0 to 100.", default=100)
    cartography: SkillBand = input_field(
        "Sets its precision, retention and greatest size.", default=SkillBand.MASTER
    )


@input("A change of holder, which ends the chart's listing and grants.")
class MoveChartInput:
    chart_id: ID = input_field("One that a character holds.")
    character_id: ID = input_field("Its new holder.")


@input("A theft, which ends the chart's listing and grants. The victim is not told who has it.")
class StealChartInput:
    thief_id: ID = input_field("Its new holder.")
    victim_id: ID = input_field("Who loses it.")
    chart_id: ID | None = input_field(
        "One that the victim holds. By default, any of them at random.", default=None
    )


@input("Which chart to destroy. Its place in others' lineage stays.")
class DestroyChartInput:
    chart_id: ID = input_field("One that the character holds; for the game master, one that anyone holds.")


@output("The answer to `editCharacter`.")
class EditCharacterPayload(Payload):
    character: Character | None = field(INHERITED, "The character as they are now.", default=None)


@output("The answer to `deleteCharacter`.")
class DeleteCharacterPayload(Payload):
    character_id: ID | None = field(INHERITED, "The id that they had.", default=None)


@output("The answer to `reissueToken`.")
class ReissueTokenPayload(Payload):
    token: str | None = field(INHERITED, "Has every scope but ADMIN. Shown once.", default=None)


@output("The answer to `revokeTokens`.")
class RevokeTokensPayload(Payload):
    revoked: int | None = field(INHERITED, "How many tokens and keys were ended.", default=None)


@output("The answer to `revokeIssuedTokens`.")
class RevokeIssuedTokensPayload(Payload):
    revoked: int | None = field(
        INHERITED, "How many were ended, without the keys made from them.", default=None
    )


@output("The answer to `issueChart`.")
class IssueChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The new chart.", default=None)


@output("The answer to `moveChart`.")
class MoveChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The chart, in its new hands.", default=None)


@output("The answer to `stealChart`.")
class StealChartPayload(Payload):
    chart: KnownChart | None = field(INHERITED, "The chart, in the thief's hands.", default=None)


@output("The answer to `destroyChart`.")
class DestroyChartPayload(Payload):
    chart_id: ID | None = field(INHERITED, "The id that it had.", default=None)
