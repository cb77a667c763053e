"""A guild's work orders, for a reader of its archive."""

from collections.abc import Collection

from sqlalchemy import false, or_

from fogline.rules.guilds.orders import WorkOrder, WorkOrderStatus
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.guilds.orders import UNFINISHED, work_orders
from fogline.views.context import ReadContext

_HAS_STATUS = {
    WorkOrderStatus.OPEN: UNFINISHED & work_orders.c.claimant_id.is_(None),
    WorkOrderStatus.CLAIMED: UNFINISHED & work_orders.c.claimant_id.is_not(None),
    WorkOrderStatus.DONE: work_orders.c.entry_id.is_not(None),
    WorkOrderStatus.CANCELLED: ~UNFINISHED & work_orders.c.entry_id.is_(None),
}


async def orders_of(
    ctx: ReadContext, guild_id: str, statuses: Collection[WorkOrderStatus] | None, page_request: PageRequest
) -> Page[WorkOrder]:
    where = [work_orders.c.guild_id == guild_id]
    if statuses is not None:
        where.append(or_(false(), *(_HAS_STATUS[each] for each in sorted(set(statuses)))))
    return await work_orders.page(ctx.sql, page_request, *where, descending=True)
