"""Guilds' work orders."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text, bindparam, select

from fogline.rules.charts.charts import ChartDetail
from fogline.rules.guilds.orders import WorkOrder, WorkOrderKind
from fogline.rules.hexes import Hex
from fogline.storage.db.columns import Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.database import Sql
from fogline.storage.db.repository import Repository

work_orders = Repository(
    Table(
        "work_orders",
        metadata,
        *identity(),
        part_of("guild_id", "guilds"),
        required("kind", named(WorkOrderKind)),
        required("title", Text),
        required("detail", named(ChartDetail)),
        required("hexes", Packed(tuple[Hex, ...])),
        required("done_by", Packed(tuple[str | None, ...])),
        *(required(name, Integer) for name in ("min_q", "max_q", "min_r", "max_r")),
        link("poster_id", "characters"),
        required("posted_at", BigInteger),
        link("claimant_id", "characters"),
        Column("closed_at", BigInteger),
        link("entry_id", "archive_entries"),
        Index(None, "guild_id", "closed_at"),
    ),
    WorkOrder,
)

UNFINISHED = work_orders.c.closed_at.is_(None)

_NEAR = (
    select(work_orders.c.id)
    .where(
        work_orders.c.guild_id == bindparam("guild_id"),
        UNFINISHED,
        work_orders.c.min_q <= bindparam("max_q"),
        work_orders.c.max_q >= bindparam("min_q"),
        work_orders.c.min_r <= bindparam("max_r"),
        work_orders.c.max_r >= bindparam("min_r"),
    )
    .order_by(work_orders.c.stamp, work_orders.c.id)
)


def bounds_of(hexes: Collection[Hex]) -> dict[str, int]:
    qs, rs = zip(*hexes, strict=True)
    return {"min_q": min(qs), "max_q": max(qs), "min_r": min(rs), "max_r": max(rs)}


async def unfinished_near(sql: Sql, guild_id: str, hexes: Collection[Hex]) -> list[str]:
    """The ids of the guild's unfinished orders that may ask for one of these hexes, oldest first."""
    return (
        [id for (id,) in await sql.rows(_NEAR, {"guild_id": guild_id, **bounds_of(hexes)})] if hexes else []
    )
