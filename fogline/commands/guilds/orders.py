"""Work orders. They lie in the archive, so someone who may not read that learns nothing of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from fogline import pacing
from fogline.auth.access import membership
from fogline.commands import limits
from fogline.commands.game import CommandContext
from fogline.commands.guilds.standing import check_may, check_rank, require_membership
from fogline.commands.limits import Daily
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.charts.charts import ChartDetail
from fogline.rules.guilds.guilds import ArchiveEntry, ArchivePermission, GuildRank, Membership
from fogline.rules.guilds.orders import MAX_HEXES, WorkOrder, WorkOrderKind
from fogline.rules.hexes import Hex
from fogline.rules.map.records import STALE, Record
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.guilds.orders import UNFINISHED, bounds_of, unfinished_near, work_orders
from fogline.storage.ids import Kind, new_id
from fogline.views.map.merges import MergeResult

ORDERS_A_STEP = 5
_PROGRESS = "done_by", "closed_at", "entry_id", "claimant_id"


async def post_work_order(
    ctx: CommandContext,
    guild_id: str,
    kind: WorkOrderKind,
    title: str,
    hexes: Sequence[Hex],
    detail: ChartDetail = ChartDetail.FULL,
) -> WorkOrder:
    _, poster = await require_membership(ctx, guild_id, GuildRank.OFFICER)
    check_may(poster, "guildId", ArchivePermission.READ)
    title = checks.name(title, "title")
    if not 1 <= len(hexes) <= MAX_HEXES:
        raise invalid(f"A work order asks for 1 to {MAX_HEXES} hexes.", "hexes")
    if kind is WorkOrderKind.VERIFY and detail is not ChartDetail.FULL:
        raise invalid("Only a FULL chart can verify a hex.", "detail")
    wanted = tuple(
        dict.fromkeys(checks.in_world(hex, ctx.world.size, "hexes", index) for index, hex in enumerate(hexes))
    )
    most = ctx.rules.limits.work_orders
    if await work_orders.count(ctx.tx, UNFINISHED, guild_id=guild_id) >= most:
        raise not_allowed(f"A guild has at most {most:,} unfinished work orders. Cancel one first.")
    await limits.spend(ctx, poster.character_id, Daily.WORK_ORDERS)
    order = WorkOrder(
        id=new_id(Kind.WORK_ORDER),
        guild_id=guild_id,
        kind=kind,
        title=title,
        detail=detail,
        hexes=wanted,
        done_by=(None,) * len(wanted),
        poster_id=poster.character_id,
        posted_at=ctx.now,
        claimant_id=None,
        closed_at=None,
        entry_id=None,
        **bounds_of(wanted),
    )
    await ctx.tell(_news(ActivityKind.ORDER_POSTED, order, poster.character_id))
    await work_orders.add(ctx.tx, order)
    return order


async def claim_work_order(ctx: CommandContext, order_id: str) -> WorkOrder:
    order, member = await _unfinished(ctx, order_id)
    check_may(member, "workOrderId", ArchivePermission.SUBMIT)
    if order.claimant_id == member.character_id:
        return order
    if order.claimant_id:
        raise not_allowed("Another member has claimed that order. An officer can release it.", "workOrderId")
    return await _save(ctx, replace(order, claimant_id=member.character_id), ActivityKind.ORDER_CLAIMED)


async def release_work_order(ctx: CommandContext, order_id: str) -> WorkOrder:
    order, member = await _unfinished(ctx, order_id)
    if order.claimant_id is None:
        return order
    if order.claimant_id != member.character_id:
        check_rank(member, GuildRank.OFFICER, "workOrderId")
    return await _save(ctx, replace(order, claimant_id=None), ActivityKind.ORDER_RELEASED)


async def cancel_work_order(ctx: CommandContext, order_id: str) -> WorkOrder:
    order, member = await _unfinished(ctx, order_id)
    check_rank(member, GuildRank.OFFICER, "workOrderId")
    return await _save(ctx, replace(order, closed_at=ctx.now), ActivityKind.ORDER_CANCELLED)


async def release_claims(ctx: CommandContext, member: Membership) -> None:
    """For a member who can no longer do the work."""
    theirs = work_orders.c.guild_id == member.guild_id, work_orders.c.claimant_id == member.character_id
    if ids := await ctx.tx.rows(select(work_orders.c.id).where(*theirs, UNFINISHED)):
        released = (
            News(ActivityKind.ORDER_RELEASED, id, ctx.requester.character_id, title_of=id) for (id,) in ids
        )
        await ctx.tell(*((member.guild_id, news) for news in released))
        await work_orders.change(ctx.tx, *theirs, UNFINISHED, claimant_id=None)


async def count_work(
    ctx: CommandContext,
    entry: ArchiveEntry,
    offered: Mapping[Hex, Record],
    merged: MergeResult,
    won: Collection[Hex],
) -> None:
    """Counts a merged entry towards every order that asks for its hexes, whoever has claimed it."""
    if not (ids := await unfinished_near(ctx.tx, entry.guild_id, offered)):
        return
    improved = {it.hex for it in merged.decisions if it.hex in won and it.offered is not STALE}

    def advanced(order: WorkOrder) -> WorkOrder:
        return order.given(
            entry.id, lambda hex: hex in offered and order.is_met_by(offered[hex], hex in improved), ctx.now
        )

    async for some in pacing.in_steps(ids, ORDERS_A_STEP):
        orders = (await work_orders.by_id(ctx.tx, some)).values()
        changed = [new for old in orders if (new := advanced(old)) != old]
        done = [order for order in changed if order.entry_id]
        await ctx.tell(*(_news(ActivityKind.ORDER_DONE, order, entry.contributor_id) for order in done))
        await work_orders.save_fields(ctx.tx, changed, *_PROGRESS)


async def discount_work(ctx: CommandContext, entry: ArchiveEntry) -> None:
    """Asks again for the hexes that a withdrawn entry had done."""
    done_since = work_orders.c.entry_id.is_not(None) & (work_orders.c.closed_at >= entry.submitted_at)
    touched = select(work_orders.c.id).where(
        work_orders.c.guild_id == entry.guild_id, UNFINISHED | done_since
    )
    async for some in pacing.in_steps([id for (id,) in await ctx.tx.rows(touched)], ORDERS_A_STEP):
        orders = (await work_orders.by_id(ctx.tx, some)).values()
        undone = [order.without(entry.id) for order in orders if entry.id in order.done_by]
        await work_orders.save_fields(ctx.tx, undone, *_PROGRESS)


def _news(kind: ActivityKind, order: WorkOrder, actor_id: str | None) -> tuple[str, News]:
    return order.guild_id, News(kind, order.id, actor_id, title_of=order.id)


async def _save(ctx: CommandContext, order: WorkOrder, change: ActivityKind) -> WorkOrder:
    await ctx.tell(_news(change, order, ctx.requester.character_id))
    await work_orders.save_fields(ctx.tx, [order], "claimant_id", "closed_at")
    return order


async def _unfinished(ctx: CommandContext, order_id: str) -> tuple[WorkOrder, Membership]:
    actor, order = await ctx.actor(), await work_orders.get(ctx.tx, order_id)
    member = await membership(ctx.tx, order.guild_id, actor.id) if order else None
    if not (order and member and member.may_read):
        raise not_found("work order", "workOrderId")
    if order.closed_at is not None:
        raise not_allowed(f"That order is {order.status.name}.", "workOrderId")
    return order, member
