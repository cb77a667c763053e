"""Where the lost really are, and what they have seen there."""

from sqlalchemy import Column, ForeignKey, Table

from fogline.rules.findings import Findings
from fogline.rules.navigation import Straying
from fogline.storage.columns import HexText, Id, Packed, metadata, required
from fogline.storage.repository import Repository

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
