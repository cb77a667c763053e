"""A game's own terrains and tile fields."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("clock", sa.Column("declarations", sa.Text(), server_default="", nullable=False))
    op.create_table(
        "declared_fields",
        sa.Column("key", ID, nullable=False),
        sa.Column("declaration", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_declared_fields")),
    )
    op.create_table(
        "declared_terrains",
        sa.Column("name", ID, nullable=False),
        sa.Column("family", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_declared_terrains")),
    )
