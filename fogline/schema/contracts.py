"""Contracts on the town boards."""

from strawberry import ID

from fogline.auth.gates import POSTER, REACHED
from fogline.auth.scopes import Scope
from fogline.rules import trade
from fogline.rules.charts import ChartDetail
from fogline.schema.declaring import field, given, input, output
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import long


@output("A public offer to pay for a chart. The first taker to deliver one is paid.", of=trade.Contract)
class Contract:
    id: ID = field(REACHED, "Pass it to `takeContract`.")
    title: str = field(REACHED, "As its poster wrote it.")
    town: Hex = field(REACHED, "Where its board stands.")
    town_name: str = field(REACHED, "As the atlas had it on the day of posting.")
    hexes: list[Hex] = field(REACHED, "The chart must hold them all.", cost=long(200))
    detail: ChartDetail = field(REACHED, "The least detail for each hex.")
    min_confidence: int = field(REACHED, "The least for each hex.")
    min_freshness: int = field(REACHED, "The least for each hex, on delivery.")
    min_precision: int = field(REACHED, "The least for each hex.")
    reward: Amount = field(REACHED, "Held in escrow while it is OPEN.")
    posted_at: DateTime = field(REACHED, "When it went up.")
    deadline: DateTime = field(REACHED, "When it expires, and the reward goes back.")
    cancellable_at: DateTime | None = field(
        POSTER,
        "The end of its takers' notice, from when it can be cancelled in spite of them. Null until taken.",
    )


@input("A contract. Its reward leaves the poster's purse at once.")
class PostContractInput:
    title: str = given("At most 120 characters.")
    town: HexInput = given("The hex of a town in the atlas.")
    hexes: list[HexInput] = given("From 1 to 400.")
    reward: Amount = given("At least 1.")
    deadline: DateTime = given("On the game clock.")
    detail: ChartDetail = given("The least detail for each hex.", default=ChartDetail.FULL)
    min_confidence: int = given("From 0 to 100.", default=0)
    min_freshness: int = given("From 0 to 100.", default=0)
    min_precision: int = given("From 0 to 100.", default=0)
    attachments: list[ID] | None = given(
        "At most 20 of the poster's charts, for its takers to read.", default=None, scope=Scope.CHARTS_WRITE
    )


@input("Which contract to take.")
class TakeContractInput:
    contract_id: ID = given("An open one.")


@input("Which contract to give up.")
class DropContractInput:
    contract_id: ID = given("One that the character has taken.")


@input("A delivery.")
class FulfillContractInput:
    contract_id: ID = given("One that the character has taken.")
    chart_id: ID = given("A chart that meets it, which goes to the poster.")


@input("Which contract to withdraw.")
class CancelContractInput:
    contract_id: ID = given(
        "One of the character's own that has no taker, or whose notice has run; for the game master, any."
    )


@output("The answer to `postContract`.")
class PostContractPayload(Payload):
    contract: trade.Contract | None = field(REACHED, "The contract, OPEN.", default=None)


@output("The answer to `takeContract`.")
class TakeContractPayload(Payload):
    contract: trade.Contract | None = field(REACHED, "The contract taken.", default=None)


@output("The answer to `dropContract`.")
class DropContractPayload(Payload):
    contract: trade.Contract | None = field(REACHED, "The contract given up.", default=None)


@output("The answer to `fulfillContract`.")
class FulfillContractPayload(Payload):
    contract: trade.Contract | None = field(REACHED, "The contract, FULFILLED.", default=None)


@output("The answer to `cancelContract`.")
class CancelContractPayload(Payload):
    contract: trade.Contract | None = field(REACHED, "The contract, CANCELLED.", default=None)
