"""Work orders."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.commands.guilds import orders as commands
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.guilds.guilds import ArchiveEntry
from fogline.rules.guilds.orders import WorkOrder, WorkOrderStatus
from fogline.schema.guilds import archives
from fogline.schema.guilds import orders as types
from fogline.schema.shared import Connection, as_hexes
from fogline.storage.db.repository import PageRequest
from fogline.views.guilds.guilds import Archive
from fogline.views.guilds.orders import orders_of

READ, WRITE = Scope.GUILD_READ, Scope.GUILD_WRITE


@extends(
    archives.Archive,
    INHERITED,
    "Newest first. With `statuses`, only those at one of them.",
    scope=READ,
    cost=Weight(points=300),
)
async def work_orders(
    archive: Parent[Archive],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    statuses: list[WorkOrderStatus] | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[WorkOrder]:
    ctx, page_request = info.context.read_context, PageRequest.of(first, after, last, before)
    return Connection(page=await orders_of(ctx, archive.guild.id, statuses, page_request))


@extends(types.WorkOrder, INHERITED, "The officer who asked for it. Null once that character is deleted.")
async def poster(order: Parent[WorkOrder], info: Info) -> Character | None:
    return await info.context.load.character.load(order.poster_id)


@extends(types.WorkOrder, INHERITED, "Who has claimed it, or had when it closed.")
async def claimant(order: Parent[WorkOrder], info: Info) -> Character | None:
    return await info.context.load.character.load(order.claimant_id)


@extends(types.WorkOrder, INHERITED, "The entry that finished it. Null unless it is DONE.", scope=READ)
async def entry(order: Parent[WorkOrder], info: Info) -> ArchiveEntry | None:
    return await info.context.load.entry.load(order.entry_id)


# Its status will tell whether those hexes were charted, which only MAP_READ may learn.
@mutation(WRITE, "Asks a guild's members to survey or verify some hexes.", also=[READ, Scope.MAP_READ])
async def post_work_order(info: Info, input: types.PostWorkOrderInput) -> types.PostWorkOrderPayload:
    order = await info.context.run_command(
        commands.post_work_order, input.guild_id, input.kind, input.title, as_hexes(input.hexes), input.detail
    )
    return types.PostWorkOrderPayload(work_order=order)


@mutation(WRITE, "Tells the guild that the character will do an order's work.", also=[READ])
async def claim_work_order(info: Info, input: types.ClaimWorkOrderInput) -> types.ClaimWorkOrderPayload:
    order = await info.context.run_command(commands.claim_work_order, input.work_order_id)
    return types.ClaimWorkOrderPayload(work_order=order)


@mutation(WRITE, "Ends the claim on an order, so that another member can take it.", also=[READ])
async def release_work_order(info: Info, input: types.ReleaseWorkOrderInput) -> types.ReleaseWorkOrderPayload:
    order = await info.context.run_command(commands.release_work_order, input.work_order_id)
    return types.ReleaseWorkOrderPayload(work_order=order)


@mutation(WRITE, "Closes an order that is no longer wanted.", also=[READ])
async def cancel_work_order(info: Info, input: types.CancelWorkOrderInput) -> types.CancelWorkOrderPayload:
    order = await info.context.run_command(commands.cancel_work_order, input.work_order_id)
    return types.CancelWorkOrderPayload(work_order=order)
