"""Contracts on the town boards."""

from strawberry import ID

from fogline.auth.gates import POSTER
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.charts import ChartDetail
from fogline.rules.trade import trade
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex, HexInput, Node, Payload
from fogline.schema.weights import usual_length


@output("A public offer to pay for a chart. The first taker to deliver one is paid.", of=trade.Contract)
class Contract(Node):
    id: ID = field(INHERITED, "Pass it to `takeContract`.")
    title: str = field(INHERITED, "As its poster wrote it.")
    town: Hex = field(INHERITED, "Where its board stands.")
    town_name: str = field(INHERITED, "As the atlas had it on the day of posting.")
    hexes: list[Hex] = field(INHERITED, "The chart must hold them all.", cost=usual_length(200))
    detail: ChartDetail = field(INHERITED, "The least detail for each hex.")
    min_confidence: int = field(INHERITED, "The least for each hex.")
    min_freshness: int = field(INHERITED, "The least for each hex, on delivery.")
    min_precision: int = field(INHERITED, "The least for each hex.")
    reward: Amount = field(INHERITED, "Held in escrow while it is OPEN.")
    posted_at: DateTime = field(INHERITED, "When it went up.")
    deadline: DateTime = field(INHERITED, "When it expires, and the reward goes back.")
    cancellable_at: DateTime | None = field(
        POSTER,
        "The end of its takers' notice, from when it can be cancelled in spite of them. Null until taken.",
    )


@input("A contract. Its reward leaves the poster's purse at once.")
class PostContractInput:
    title: str = input_field("At most 120 characters.")
    town: HexInput = input_field("The hex of a town in the atlas.")
    hexes: list[HexInput] = input_field("From 1 to 400.")
    reward: Amount = input_field("At least 1.")
    deadline: DateTime = input_field("On the game clock.")
    detail: ChartDetail = input_field("The least detail for each hex.", default=ChartDetail.FULL)
    min_confidence: int = input_field("From 0 to 100.", default=0)
    min_freshness: int = input_field("From 0 to 100.", default=0)
    min_precision: int = input_field("From 0 to 100.", default=0)
    attachments: list[ID] | None = input_field(
        "At most 20 of the poster's charts, for its takers to read.", default=None, scope=Scope.CHARTS_WRITE
    )


@input("Which contract to take.")
class TakeContractInput:
    contract_id: ID = input_field("An open one.")


@input("Which contract to give up.")
class DropContractInput:
    contract_id: ID = input_field("One that the character has taken.")


@input("A delivery.")
class FulfillContractInput:
    contract_id: ID = input_field("One that the character has taken.")
    chart_id: ID = input_field("A chart that meets it, which goes to the poster.")


@input("Which contract to withdraw.")
class CancelContractInput:
    contract_id: ID = input_field(
        "One of the character's own that has no taker, or whose notice has run; for the game master, any."
    )


@output("The answer to `postContract`.")
class PostContractPayload(Payload):
    contract: trade.Contract | None = field(INHERITED, "The contract, OPEN.", default=None)


@output("The answer to `takeContract`.")
class TakeContractPayload(Payload):
    contract: trade.Contract | None = field(INHERITED, "The contract taken.", default=None)


@output("The answer to `dropContract`.")
class DropContractPayload(Payload):
    contract: trade.Contract | None = field(INHERITED, "The contract given up.", default=None)


@output("The answer to `fulfillContract`.")
class FulfillContractPayload(Payload):
    contract: trade.Contract | None = field(INHERITED, "The contract, FULFILLED.", default=None)


@output("The answer to `cancelContract`.")
class CancelContractPayload(Payload):
    contract: trade.Contract | None = field(INHERITED, "The contract, CANCELLED.", default=None)
