"""A guild's work orders."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.charts.charts import ChartDetail
from fogline.rules.guilds import orders
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import usual_length


@output(
    "Field work that a guild asks of its members. Only readers of its archive see it.", of=orders.WorkOrder
)
class WorkOrder:
    id: ID = field(INHERITED, "Pass it to `claimWorkOrder`.")
    kind: orders.WorkOrderKind = field(INHERITED, "What counts as the work.")
    title: str = field(INHERITED, "In the officer's words.")
    detail: ChartDetail = field(INHERITED, "The least that a chart must show.")
    status: orders.WorkOrderStatus = field(INHERITED, "Where it stands.")
    hexes: list[Hex] = field(INHERITED, "All that it asks for.", scope=Scope.MAP_READ, cost=usual_length(50))
    remaining: list[Hex] = field(
        INHERITED, "Those whose work the archive has yet to get.", scope=Scope.MAP_READ, cost=usual_length(50)
    )
    posted_at: DateTime = field(INHERITED, "When it was posted.")
    closed_at: DateTime | None = field(INHERITED, "When it was done or cancelled.")


@input("A new work order.")
class PostWorkOrderInput:
    guild_id: ID = input_field("One in which the character is at least an OFFICER, and may READ.")
    kind: orders.WorkOrderKind = input_field("What counts as the work.")
    title: str = input_field("At most 120 characters.")
    hexes: list[HexInput] = input_field("From 1 to 400. They need not touch, or be known.")
    detail: ChartDetail = input_field("Only a SURVEY can ask for less than FULL.", default=ChartDetail.FULL)


@input("Which order to claim.")
class ClaimWorkOrderInput:
    work_order_id: ID = input_field("An OPEN one, in an archive that the character may READ and SUBMIT to.")


@input("Which claim to end.")
class ReleaseWorkOrderInput:
    work_order_id: ID = input_field("One that the character has claimed; for an OFFICER, anyone's.")


@input("Which order to cancel.")
class CancelWorkOrderInput:
    work_order_id: ID = input_field(
        "An unfinished one, of a guild in which the character is at least an OFFICER."
    )


@output("The answer to `postWorkOrder`.")
class PostWorkOrderPayload(Payload):
    work_order: orders.WorkOrder | None = field(INHERITED, "The new order.", default=None)


@output("The answer to `claimWorkOrder`.")
class ClaimWorkOrderPayload(Payload):
    work_order: orders.WorkOrder | None = field(INHERITED, "The order, CLAIMED.", default=None)


@output("The answer to `releaseWorkOrder`.")
class ReleaseWorkOrderPayload(Payload):
    work_order: orders.WorkOrder | None = field(INHERITED, "The order, OPEN again.", default=None)


@output("The answer to `cancelWorkOrder`.")
class CancelWorkOrderPayload(Payload):
    work_order: orders.WorkOrder | None = field(INHERITED, "The order, CANCELLED.", default=None)
