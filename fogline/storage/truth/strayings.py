"""Where lost characters really are, and what they have seen there."""

from collections.abc import Collection

from sqlalchemy import Column, ForeignKey, Table, select

from fogline.rules.expeditions.navigation import Straying
from fogline.rules.hexes import Hex
from fogline.rules.map.findings import Findings
from fogline.storage.db.columns import HexText, Id, Packed, metadata, required
from fogline.storage.db.database import Sql
from fogline.storage.db.repository import Repository

strayings = Repository(
    Table(
        "truth_strayings",
        metadata,
        Column("id", Id, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
        required("hex", HexText),
        required("since", Id),
        required("notebook", Packed(Findings)),
    ),
    Straying,
)


async def true_hexes(sql: Sql, character_ids: Collection[str]) -> dict[str, Hex]:
    """The true positions of those of the characters who are lost. Skips their notebooks,
    which may be large.
    """
    rows = await sql.rows(select(strayings.c.id, strayings.c.hex).where(strayings.c.id.in_(character_ids)))
    return dict(rows)
