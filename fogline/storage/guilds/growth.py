"""Each change in how many hexes an archive holds. Rows are only added, so merges do not conflict here."""

from collections.abc import Mapping

from sqlalchemy import BigInteger, Column, Integer, Table, insert

from fogline.storage.db.columns import metadata, part_of, required
from fogline.storage.db.database import Transaction

archive_growth = Table(
    "archive_growth",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),  # never shown
    part_of("guild_id", "guilds"),
    required("area", Integer),
    required("changed_at", BigInteger),
    required("change", Integer),
)

_INSERT = insert(archive_growth).inline()


async def note_growth(tx: Transaction, guild_id: str, now: int, by_area: Mapping[int, int]) -> None:
    shared = {"guild_id": guild_id, "changed_at": now}
    await tx.run_each(_INSERT, [shared | {"area": area, "change": it} for area, it in by_area.items()])
