"""Expeditions and their reports."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.expeditions import reports
from fogline.rules.expeditions.expeditions import ExpeditionKind, ExpeditionStatus
from fogline.rules.map.records import KnowledgeState
from fogline.rules.world.land import HazardLevel
from fogline.schema.map.maps import Route
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, HexInput, Node, Payload
from fogline.schema.weights import usual_length
from fogline.views.expeditions import planning


@output("A hex whose state an expedition raised or renewed.", of=reports.HexGain)
class HexGain:
    hex: Hex = field(INHERITED, "The hex.")
    before: KnowledgeState = field(INHERITED, "Its state before.")
    after: KnowledgeState = field(INHERITED, "How deeply the expedition saw it.")


@output("A site that was new to the map.", of=reports.SiteFind)
class SiteFind:
    hex: Hex = field(INHERITED, "A hex that it was seen on.")
    kind: str = field(INHERITED, "The game's own word: ruin, den, town...")
    name: str | None = field(INHERITED, "Null where it is unnamed.")


@output("A hazard that the party met or saw.", of=reports.HazardNote)
class HazardNote:
    hex: Hex = field(INHERITED, "The hex.")
    level: HazardLevel = field(INHERITED, "MODERATE or HIGH.")
    tags: list[str] | None = field(INHERITED, "Null where the party only marched through.")


@output("A hex that was not as the map had it.", of=reports.Correction)
class HexChange:
    hex: Hex = field(INHERITED, "The hex.")
    fields: list[str] = field(INHERITED, "The names of the `Tile` fields that differed.")


@output("What an explored hex held, by kind.", of=reports.ContentFind)
class ContentFind:
    hex: Hex = field(INHERITED, "The hex.")
    resources: list[str] = field(INHERITED, "What can be gathered there.")
    creatures: list[str] = field(INHERITED, "What was living there.")
    treasure_flags: list[str] = field(INHERITED, "Its signs of treasure.")


@output("What one member gained from an expedition.", of=reports.Report)
class ExpeditionReport:
    hexes: list[HexGain] = field(
        INHERITED, "The hexes gained.", at="gains", scope=Scope.MAP_READ, cost=usual_length(100)
    )
    hazards: list[HazardNote] = field(INHERITED, "Hazard notes.", scope=Scope.MAP_READ)
    refreshed: list[Hex] = field(
        INHERITED, "The hexes that it explored again.", scope=Scope.MAP_READ, cost=usual_length(100)
    )
    steps: int | None = field(
        INHERITED,
        "How many hexes of `path` the member entered. Null if they strayed from it, or ended lost.",
        scope=Scope.MAP_READ,
    )


@output("An expedition, as one of its members knows it.", of=reports.KnownExpedition)
class Expedition(Node):
    id: ID = field(INHERITED, "The same for every member.", at="expedition.id")
    kind: ExpeditionKind = field(INHERITED, "What it set out to do.", at="expedition.kind")
    status: ExpeditionStatus = field(INHERITED, "It settles by itself when due.", at="expedition.status")
    start: Hex = field(INHERITED, "Where it set out from, by its leader's reckoning.", at="expedition.start")
    path: list[Hex] = field(
        INHERITED, "The hexes that it meant to enter.", at="expedition.path", cost=usual_length(100)
    )
    started_at: DateTime = field(INHERITED, "When it set out.", at="expedition.started_at")
    estimated_end: DateTime = field(INHERITED, "By what the leader knew then.", at="expedition.estimated_end")
    ended_at: DateTime | None = field(INHERITED, "Null while UNDERWAY.", at="expedition.ended_at")
    ended_on: Hex | None = field(
        INHERITED,
        "Where it left the party. Null while UNDERWAY, and if it left them lost.",
        at="expedition.ended_on",
    )
    report: ExpeditionReport | None = field(
        INHERITED, "This member's. Null while UNDERWAY. What the lost see is reported when they are found."
    )


@output("What an expedition would take, by the character's map alone.", of=planning.Preview)
class ExpeditionPreview:
    route: Route = field(INHERITED, "The march.", scope=Scope.MAP_READ)
    explores: list[Hex] = field(INHERITED, "The hexes that it would explore.")
    work_minutes: int = field(INHERITED, "The time that it would spend after the march.")
    estimated_minutes: int = field(INHERITED, "The march and the work together.")
    estimated_end: DateTime = field(INHERITED, "If it set out now.")


@input("Give `target` for the planned route, or `path` for your own.")
class StartExpeditionInput:
    kind: ExpeditionKind = input_field("What to do after the march.")
    target: HexInput | None = input_field("Where to go. It may be where the character stands.", default=None)
    path: list[HexInput] | None = input_field("The hexes to enter, in order. At most 2,000.", default=None)
    with_party: bool = input_field(
        "A party's leader takes the members who stand idle on the same hex.", default=True
    )
    auto_share: bool | None = input_field(
        "A leader who can chart also charts what it explores, for their party to read. "
        "Without CONTENT_READ, the chart has terrain only.",
        default=None,
        scope=Scope.CHARTS_WRITE,
    )


@input("Which expedition to recall.")
class RecallExpeditionInput:
    expedition_id: ID = input_field("One that the requester leads; for the game master, any.")


@output("The answer to `previewExpedition`.")
class PreviewExpeditionPayload(Payload):
    preview: planning.Preview | None = field(
        INHERITED, "Null where setting out would be refused.", default=None
    )


@output("The answer to `startExpedition`.")
class StartExpeditionPayload(Payload):
    expedition: reports.KnownExpedition | None = field(INHERITED, "The expedition, UNDERWAY.", default=None)


@output("The answer to `recallExpedition`.")
class RecallExpeditionPayload(Payload):
    expedition: reports.KnownExpedition | None = field(INHERITED, "The expedition, RECALLED.", default=None)
