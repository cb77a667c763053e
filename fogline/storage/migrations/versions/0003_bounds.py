"""Bounds on what a player can store."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("receipts", sa.Column("owner_id", ID, nullable=True))
    op.create_index(op.f("ix_receipts_owner_id"), "receipts", ["owner_id"])
