"""The game master's drafts of overlays. What players see is a copy in the atlas."""

from collections.abc import Iterable

from sqlalchemy import Table, delete, insert, select, update

from fogline.rules.world.overlays import Overlay
from fogline.storage.db.columns import Packed, identity, metadata, required
from fogline.storage.db.database import Sql, Transaction

truth_overlays = Table("truth_overlays", metadata, *identity(), required("packed", Packed(Overlay)))


async def load_overlays(sql: Sql) -> dict[str, Overlay]:
    """By id, oldest first."""
    statement = select(truth_overlays.c.packed).order_by(truth_overlays.c.stamp, truth_overlays.c.id)
    return {overlay.id: overlay for (overlay,) in await sql.rows(statement)}


async def add_overlays(tx: Transaction, overlays: Iterable[Overlay]) -> None:
    await tx.run_each(insert(truth_overlays), [{"id": each.id, "packed": each} for each in overlays])


async def save_overlay(tx: Transaction, overlay: Overlay) -> None:
    await tx.run(update(truth_overlays).where(truth_overlays.c.id == overlay.id).values(packed=overlay))


async def remove_overlay(tx: Transaction, id: str) -> None:
    await tx.run(delete(truth_overlays).where(truth_overlays.c.id == id))
