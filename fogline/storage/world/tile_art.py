"""The game's tile art: at most one row. It outlasts a world, as the rules file does."""

from sqlalchemy import Column, Integer, LargeBinary, Table, insert, select

from fogline.rules.world.tile_art import TileArt, TileChoice
from fogline.storage.db.columns import Id, Packed, metadata, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository

tile_art = Repository(
    Table(
        "tile_art",
        metadata,
        Column("id", Id, primary_key=True),
        required("columns", Integer),
        required("rows", Integer),
        required("terrains", Packed(tuple[TileChoice, ...])),
        required("squares", Packed(tuple[TileChoice, ...])),
        required("webp", LargeBinary),
    ),
    TileArt,
)


async def replace_tile_art(tx: Transaction, art: TileArt, webp: bytes) -> None:
    await tile_art.remove(tx)
    await tx.run(insert(tile_art.table).values(**vars(art), webp=webp))


async def load_sheet(sql: Sql, id: str) -> bytes | None:
    rows = await sql.rows(select(tile_art.c.webp).where(tile_art.c.id == id))
    return rows[0][0] if rows else None
