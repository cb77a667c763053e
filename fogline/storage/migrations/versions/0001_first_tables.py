"""First tables."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "atlas",
        sa.Column("world_id", ID, nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("world_id", name=op.f("pk_atlas")),
    )
    op.create_table(
        "clock",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("game_ms", sa.BigInteger(), nullable=False),
        sa.Column("real_ms", sa.BigInteger(), nullable=False),
        sa.Column("speed", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clock")),
    )
    op.create_table(
        "event_chunks",
        sa.Column("chunk", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("chunk", "number", name=op.f("pk_event_chunks")),
    )
    op.create_table(
        "events",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("center", sa.Text(), nullable=False),
        sa.Column("radius", sa.Integer(), nullable=False),
        sa.Column("freshness_loss", sa.Integer(), nullable=False),
        sa.Column("drift_multiplier", sa.Integer(), nullable=False),
        sa.Column("raised_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("warns_until", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
        sa.UniqueConstraint("number", name=op.f("uq_events_number")),
    )
    op.create_index(op.f("ix_events_raised_at"), "events", ["raised_at"], unique=False)
    op.create_table(
        "map_chunks",
        sa.Column("holder_id", ID, nullable=False),
        sa.Column("chunk", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("summary", sa.LargeBinary(), nullable=False),
        sa.Column("memory", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("holder_id", "chunk", name=op.f("pk_map_chunks")),
    )
    op.create_table(
        "markers",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("holder_id", ID, nullable=False),
        sa.Column("hex", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("placed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_markers")),
    )
    op.create_index(op.f("ix_markers_holder_id"), "markers", ["holder_id"], unique=False)
    op.create_table(
        "parties",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("leader_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parties")),
        sa.UniqueConstraint("leader_id", name=op.f("uq_parties_leader_id")),
    )
    op.create_table(
        "truth_areas",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("region", sa.Text(), nullable=True),
        sa.Column("change_rate", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_truth_areas")),
    )
    op.create_table(
        "truth_chunks",
        sa.Column("chunk", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hexes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("chunk", name=op.f("pk_truth_chunks")),
    )
    op.create_table(
        "truth_secrets",
        sa.Column("world_id", ID, nullable=False),
        sa.Column("salt", sa.LargeBinary(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("world_id", name=op.f("pk_truth_secrets")),
    )
    op.create_table(
        "world",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("atlas_edition", sa.Integer(), nullable=False),
        sa.Column("last_event", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_world")),
    )
    op.create_table(
        "write_gate",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_write_gate")),
    )
    op.create_table(
        "characters",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("surveying", sa.String(32), nullable=False),
        sa.Column("cartography", sa.String(32), nullable=False),
        sa.Column("armor", sa.String(32), nullable=False),
        sa.Column("encumbrance", sa.Integer(), nullable=False),
        sa.Column("coins", sa.BigInteger(), nullable=False),
        sa.Column("party_id", ID, nullable=True),
        sa.Column("expedition_id", ID, nullable=True),
        sa.CheckConstraint("coins BETWEEN 0 AND 9007199254740991", name=op.f("ck_characters_coins")),
        sa.ForeignKeyConstraint(
            ["party_id"], ["parties.id"], name=op.f("fk_characters_party_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
    )
    op.create_index(op.f("ix_characters_expedition_id"), "characters", ["expedition_id"], unique=False)
    op.create_index(op.f("ix_characters_party_id"), "characters", ["party_id"], unique=False)
    op.create_table(
        "codex",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("area_id", sa.Integer(), nullable=False),
        sa.Column("area_name", sa.Text(), nullable=False),
        sa.Column("earned_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_codex_character_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_codex")),
        sa.UniqueConstraint(
            "character_id", "kind", "area_id", name=op.f("uq_codex_character_id_kind_area_id")
        ),
    )
    op.create_index(op.f("ix_codex_character_id"), "codex", ["character_id"], unique=False)
    op.create_table(
        "expeditions",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("leader_id", ID, nullable=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("surveying", sa.String(32), nullable=False),
        sa.Column("start", sa.Text(), nullable=False),
        sa.Column("path", sa.LargeBinary(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("estimated_end", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=True),
        sa.Column("ended_on", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["leader_id"], ["characters.id"], name=op.f("fk_expeditions_leader_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_expeditions")),
    )
    op.create_index(op.f("ix_expeditions_leader_id"), "expeditions", ["leader_id"], unique=False)
    op.create_table(
        "keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("token_hash", sa.LargeBinary(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("character_id", ID, nullable=True),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_keys_character_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keys")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_keys_token_hash")),
    )
    op.create_index(op.f("ix_keys_character_id"), "keys", ["character_id"], unique=False)
    op.create_table(
        "party_invitations",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("party_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_party_invitations_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["party_id"], ["parties.id"], name=op.f("fk_party_invitations_party_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_party_invitations")),
        sa.UniqueConstraint(
            "party_id", "character_id", name=op.f("uq_party_invitations_party_id_character_id")
        ),
    )
    op.create_index(
        op.f("ix_party_invitations_character_id"), "party_invitations", ["character_id"], unique=False
    )
    op.create_index(op.f("ix_party_invitations_party_id"), "party_invitations", ["party_id"], unique=False)
    op.create_table(
        "participations",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("expedition_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("report", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_participations_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["expedition_id"],
            ["expeditions.id"],
            name=op.f("fk_participations_expedition_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_participations")),
        sa.UniqueConstraint(
            "expedition_id", "character_id", name=op.f("uq_participations_expedition_id_character_id")
        ),
    )
    op.create_index(op.f("ix_participations_character_id"), "participations", ["character_id"], unique=False)
    op.create_index(
        op.f("ix_participations_expedition_id"), "participations", ["expedition_id"], unique=False
    )
    op.create_table(
        "truth_journeys",
        sa.Column("id", ID, nullable=False),
        sa.Column("path", sa.LargeBinary(), nullable=False),
        sa.Column("paces", sa.LargeBinary(), nullable=False),
        sa.Column("work_minutes", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("arrivals", sa.LargeBinary(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["id"], ["expeditions.id"], name=op.f("fk_truth_journeys_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_truth_journeys")),
    )
    op.create_index(op.f("ix_truth_journeys_due_at"), "truth_journeys", ["due_at"], unique=False)
    # The game clock starts at the real time, and stands still until a server sets its speed.
    start = sa.text("INSERT INTO clock (id, game_ms, real_ms, speed) VALUES (1, :now, :now, 0)")
    op.execute(start.bindparams(sa.bindparam("now", int(time.time()) * 1000, sa.BigInteger())))
