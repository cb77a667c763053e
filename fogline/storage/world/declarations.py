"""Every terrain and tile field that has ever been declared, since stored values outlive the rules."""

from collections.abc import Mapping

from sqlalchemy import Column, Table, select, update

from fogline.rules.world.declarations import DeclaredField
from fogline.rules.world.land import TerrainFamily
from fogline.storage.db.chunks import overwrite
from fogline.storage.db.columns import Id, Packed, metadata, named, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.world.world import clock

declared_fields = Table(
    "declared_fields",
    metadata,
    Column("key", Id, primary_key=True),
    required("declaration", Packed(DeclaredField)),
)

declared_terrains = Table(
    "declared_terrains",
    metadata,
    Column("name", Id, primary_key=True),
    required("family", named(TerrainFamily)),
)


async def stored_fields(sql: Sql) -> dict[str, DeclaredField]:
    """By the key that their values are stored under. Those that the rules no longer declare are here too."""
    return dict(await sql.rows(select(declared_fields).order_by(declared_fields.c.key)))


async def save_fields(tx: Transaction, fields: Mapping[str, DeclaredField]) -> None:
    await overwrite(tx, declared_fields, [{"key": key, "declaration": it} for key, it in fields.items()])


async def stored_terrains(sql: Sql) -> dict[str, TerrainFamily]:
    return dict(await sql.rows(select(declared_terrains)))


async def save_terrains(tx: Transaction, families: Mapping[str, TerrainFamily]) -> None:
    await overwrite(tx, declared_terrains, [{"name": name, "family": it} for name, it in families.items()])


async def set_fingerprint(tx: Transaction, fingerprint: str) -> None:
    """From now on, only a worker whose declarations have this fingerprint serves."""
    await tx.run(update(clock).values(declarations=fingerprint))
