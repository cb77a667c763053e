"""Bounds on what a player can store."""

import msgspec
import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _keep_one_step_of_descent()
    _start_tallies()
    op.add_column("receipts", sa.Column("owner_id", ID, nullable=True))
    op.create_index(op.f("ix_receipts_owner_id"), "receipts", ["owner_id"])


def _keep_one_step_of_descent() -> None:
    """Each chart listed all its forebears, twice over. It now has a row for each of its own sources."""
    op.add_column("charts", sa.Column("depth", sa.Integer(), server_default="0", nullable=False))
    op.execute("DELETE FROM chart_descent")
    op.add_column(
        "chart_descent", sa.Column("is_parent", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    connection, after = op.get_bind(), ""
    batch = sa.text("SELECT id, forebears, sources FROM charts WHERE id > :after ORDER BY id LIMIT 200")
    deepen = sa.text("UPDATE charts SET depth = :depth WHERE id = :id")
    descend = sa.text(
        "INSERT INTO chart_descent (ancestor_id, chart_id, is_parent) VALUES (:source, :id, :is_parent)"
    )
    while rows := connection.execute(batch, {"after": after}).all():
        depths, descent = [], []
        for id, packed, sources in rows:
            if forebears := _ids(packed):
                depths.append({"id": id, "depth": len(forebears)})
                descent += [
                    {"source": source, "id": id, "is_parent": source == forebears[-1]}
                    for source in {*_ids(sources), forebears[-1]}
                ]
        if depths:
            connection.execute(deepen, depths)
            connection.execute(descend, descent)
        after = rows[-1].id
    op.execute("ALTER TABLE charts DROP COLUMN forebears")


def _ids(packed: bytes) -> list[str]:
    data = packed[1:] if packed[0] == 1 else zstandard.decompress(packed[1:])
    return msgspec.msgpack.decode(data, type=list[str])


def _start_tallies() -> None:
    op.add_column("charts", sa.Column("with_maker", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_table(
        "tallies",
        sa.Column("character_id", ID, nullable=False),
        sa.Column("kind", ID, nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_tallies_character_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("character_id", "kind", name=op.f("pk_tallies")),
    )
    op.execute("UPDATE charts SET with_maker = true WHERE holder_id = maker_id")
    for counted in (
        "maker_id, 'charts', 0, count(*) FROM charts WHERE with_maker GROUP BY maker_id",
        "poster_id, 'contracts', 0, count(*) FROM contracts WHERE status = 'OPEN' GROUP BY poster_id",
        "contributor_id, 'entries ' || guild_id, 0, count(*) FROM archive_entries "
        "WHERE contributor_id IS NOT NULL GROUP BY contributor_id, guild_id",
    ):
        op.execute(f"INSERT INTO tallies (character_id, kind, day, total) SELECT {counted}")
