"""The heightmap, for a world that has one."""

from sqlalchemy import Column, Table, insert, select

from fogline.rules.world.heights import Heightmap
from fogline.storage.db.columns import Id, Packed, metadata, required
from fogline.storage.db.database import Sql, Transaction

truth_heights = Table(
    "truth_heights", metadata, Column("world_id", Id, primary_key=True), required("packed", Packed(Heightmap))
)


async def load_heights(sql: Sql) -> Heightmap | None:
    rows = await sql.rows(select(truth_heights.c.packed))
    return rows[0][0] if rows else None


async def save_heights(tx: Transaction, world_id: str, heights: Heightmap) -> None:
    await tx.run(insert(truth_heights).values(world_id=world_id, packed=heights))
