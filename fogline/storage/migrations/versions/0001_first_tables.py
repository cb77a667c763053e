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
        "barred_areas",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_barred_areas")),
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
        "common_names",
        sa.Column("id", ID, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("hexes", sa.LargeBinary(), nullable=False),
        sa.Column("chunk", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_common_names")),
    )
    op.create_index(op.f("ix_common_names_chunk"), "common_names", ["chunk"], unique=False)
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
        "feed",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("happened_at", sa.BigInteger(), nullable=False),
        sa.Column("key_id", ID, nullable=True),
        sa.Column("data", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_feed")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "guilds",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("founded_at", sa.BigInteger(), nullable=False),
        sa.Column("intake", sa.String(32), nullable=False),
        sa.Column("merging", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_guilds")),
    )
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
        "merge_log",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("holder_id", ID, nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("titles", sa.LargeBinary(), nullable=False),
        sa.Column("merged_at", sa.BigInteger(), nullable=False),
        sa.Column("decisions", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_merge_log")),
    )
    op.create_index(op.f("ix_merge_log_holder_id"), "merge_log", ["holder_id"], unique=False)
    op.create_table(
        "notices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_notices")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "parties",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("leader_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parties")),
        sa.UniqueConstraint("leader_id", name=op.f("uq_parties_leader_id")),
    )
    op.create_table(
        "places",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("parent_id", ID, nullable=True),
        sa.Column("grid", sa.LargeBinary(), nullable=True),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("site_key", sa.Text(), nullable=True),
        sa.Column("site_mark", sa.BigInteger(), nullable=True),
        sa.Column("hex", sa.Text(), nullable=True),
        sa.Column("generated_for", sa.Text(), nullable=True),
        sa.Column("named_after_site", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["parent_id"], ["places.id"], name=op.f("fk_places_parent_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_places")),
    )
    op.create_index(op.f("ix_places_parent_id"), "places", ["parent_id"], unique=False)
    op.create_index(op.f("ix_places_site_mark"), "places", ["site_mark"], unique=False)
    op.create_table(
        "receipts",
        sa.Column("id", ID, nullable=False),
        sa.Column("sealed_answer", sa.LargeBinary(), nullable=False),
        sa.Column("made_real_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_receipts")),
    )
    op.create_index(op.f("ix_receipts_made_real_ms"), "receipts", ["made_real_ms"], unique=False)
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
        "truth_heights",
        sa.Column("world_id", ID, nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("world_id", name=op.f("pk_truth_heights")),
    )
    op.create_table(
        "truth_overlays",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_truth_overlays")),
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
        sa.Column("navigation", sa.Boolean(), nullable=False),
        sa.Column("clear_sky", sa.Boolean(), nullable=False),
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
        sa.Column("navigation", sa.String(32), nullable=False),
        sa.Column("has_compass", sa.Boolean(), nullable=False),
        sa.Column("languages", sa.LargeBinary(), nullable=False),
        sa.Column("xp", sa.BigInteger(), nullable=False),
        sa.Column("xp_modifier", sa.Integer(), nullable=False),
        sa.Column("armor", sa.String(32), nullable=False),
        sa.Column("encumbrance", sa.Integer(), nullable=False),
        sa.Column("coins", sa.BigInteger(), nullable=False),
        sa.Column("external_id", ID, nullable=True),
        sa.Column("party_id", ID, nullable=True),
        sa.Column("expedition_id", ID, nullable=True),
        sa.Column("lost_on", ID, nullable=True),
        sa.Column("sensing", sa.LargeBinary(), nullable=True),
        sa.CheckConstraint("coins BETWEEN 0 AND 9007199254740991", name=op.f("ck_characters_coins")),
        sa.ForeignKeyConstraint(
            ["party_id"], ["parties.id"], name=op.f("fk_characters_party_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
        sa.UniqueConstraint("external_id", name=op.f("uq_characters_external_id")),
    )
    op.create_index(op.f("ix_characters_expedition_id"), "characters", ["expedition_id"], unique=False)
    op.create_index(op.f("ix_characters_party_id"), "characters", ["party_id"], unique=False)
    op.create_table(
        "place_images",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("place_id", ID, nullable=False),
        sa.Column("zoom", sa.String(32), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("webp", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["place_id"], ["places.id"], name=op.f("fk_place_images_place_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_place_images")),
        sa.UniqueConstraint("place_id", "zoom", name=op.f("uq_place_images_place_id_zoom")),
    )
    op.create_index(op.f("ix_place_images_place_id"), "place_images", ["place_id"], unique=False)
    op.create_table(
        "place_tokens",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("place_id", ID, nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("icon", sa.Text(), nullable=False),
        sa.Column("tooltip", sa.Text(), nullable=True),
        sa.Column("x", sa.Double(), nullable=False),
        sa.Column("y", sa.Double(), nullable=False),
        sa.Column("zoom", sa.String(32), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("link_id", ID, nullable=True),
        sa.Column("hex", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["link_id"], ["places.id"], name=op.f("fk_place_tokens_link_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["place_id"], ["places.id"], name=op.f("fk_place_tokens_place_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_place_tokens")),
    )
    op.create_index(op.f("ix_place_tokens_link_id"), "place_tokens", ["link_id"], unique=False)
    op.create_index(op.f("ix_place_tokens_place_id"), "place_tokens", ["place_id"], unique=False)
    op.create_table(
        "charts",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("holder_id", ID, nullable=True),
        sa.Column("archive_id", ID, nullable=True),
        sa.Column("maker_id", ID, nullable=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("detail", sa.String(32), nullable=False),
        sa.Column("scale", sa.String(32), nullable=False),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("made_quality", sa.LargeBinary(), nullable=False),
        sa.Column("hexes", sa.LargeBinary(), nullable=False),
        sa.Column("annotations", sa.LargeBinary(), nullable=False),
        sa.Column("names", sa.LargeBinary(), nullable=False),
        sa.Column("alterations", sa.LargeBinary(), nullable=False),
        sa.Column("likeness", ID, nullable=True),
        sa.Column("area_ids", sa.LargeBinary(), nullable=False),
        sa.Column("forebears", sa.LargeBinary(), nullable=False),
        sa.Column("sources", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint("holder_id IS NULL OR archive_id IS NULL", name=op.f("ck_charts_one_holder")),
        sa.ForeignKeyConstraint(
            ["archive_id"], ["guilds.id"], name=op.f("fk_charts_archive_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["holder_id"], ["characters.id"], name=op.f("fk_charts_holder_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["maker_id"], ["characters.id"], name=op.f("fk_charts_maker_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_charts")),
    )
    op.create_index(op.f("ix_charts_archive_id"), "charts", ["archive_id"], unique=False)
    op.create_index(op.f("ix_charts_holder_id"), "charts", ["holder_id"], unique=False)
    op.create_index(op.f("ix_charts_maker_id"), "charts", ["maker_id"], unique=False)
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
        "contracts",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("poster_id", ID, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("town", sa.Text(), nullable=False),
        sa.Column("town_name", sa.Text(), nullable=False),
        sa.Column("hexes", sa.LargeBinary(), nullable=False),
        sa.Column("detail", sa.String(32), nullable=False),
        sa.Column("min_confidence", sa.Integer(), nullable=False),
        sa.Column("min_freshness", sa.Integer(), nullable=False),
        sa.Column("min_precision", sa.Integer(), nullable=False),
        sa.Column("reward", sa.BigInteger(), nullable=False),
        sa.Column("deadline", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("posted_at", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("reward > 0", name=op.f("ck_contracts_reward")),
        sa.ForeignKeyConstraint(
            ["poster_id"], ["characters.id"], name=op.f("fk_contracts_poster_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_contracts")),
    )
    op.create_index(op.f("ix_contracts_poster_id"), "contracts", ["poster_id"], unique=False)
    op.create_index(op.f("ix_contracts_status_deadline"), "contracts", ["status", "deadline"], unique=False)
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
        sa.Column("auto_share", sa.Boolean(), nullable=False),
        sa.Column("chart_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["leader_id"], ["characters.id"], name=op.f("fk_expeditions_leader_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_expeditions")),
    )
    op.create_index(op.f("ix_expeditions_leader_id"), "expeditions", ["leader_id"], unique=False)
    op.create_table(
        "fixes",
        sa.Column("id", ID, nullable=False),
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("hex", sa.Text(), nullable=False),
        sa.Column("error", sa.Integer(), nullable=False),
        sa.Column("aid", sa.String(32), nullable=False),
        sa.Column("taken_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["characters.id"], name=op.f("fk_fixes_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fixes")),
    )
    op.create_index(op.f("ix_fixes_chart_id"), "fixes", ["chart_id"], unique=False)
    op.create_table(
        "guild_invitations",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name=op.f("fk_guild_invitations_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name=op.f("fk_guild_invitations_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_guild_invitations")),
        sa.UniqueConstraint(
            "guild_id", "character_id", name=op.f("uq_guild_invitations_guild_id_character_id")
        ),
    )
    op.create_index(
        op.f("ix_guild_invitations_character_id"), "guild_invitations", ["character_id"], unique=False
    )
    op.create_index(op.f("ix_guild_invitations_guild_id"), "guild_invitations", ["guild_id"], unique=False)
    op.create_table(
        "keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("token_hash", sa.LargeBinary(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("character_id", ID, nullable=True),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.Column("guild_id", ID, nullable=True),
        sa.Column("parent_id", ID, nullable=True),
        sa.Column("makers", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_keys_character_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["parent_id"], ["keys.id"], name=op.f("fk_keys_parent_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keys")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_keys_token_hash")),
    )
    op.create_index(op.f("ix_keys_character_id"), "keys", ["character_id"], unique=False)
    op.create_index(op.f("ix_keys_parent_id"), "keys", ["parent_id"], unique=False)
    op.create_table(
        "ledger",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("reason", sa.String(32), nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("counterparty_id", ID, nullable=True),
        sa.Column("memo", sa.Text(), nullable=True),
        sa.Column("entered_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_ledger_character_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["counterparty_id"],
            ["characters.id"],
            name=op.f("fk_ledger_counterparty_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ledger")),
    )
    op.create_index(op.f("ix_ledger_character_id"), "ledger", ["character_id"], unique=False)
    op.create_index(op.f("ix_ledger_counterparty_id"), "ledger", ["counterparty_id"], unique=False)
    op.create_table(
        "memberships",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.String(32), nullable=False),
        sa.Column("may_read", sa.Boolean(), nullable=False),
        sa.Column("may_submit", sa.Boolean(), nullable=False),
        sa.Column("may_copy_out", sa.Boolean(), nullable=False),
        sa.Column("may_curate", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_memberships_character_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name=op.f("fk_memberships_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_memberships")),
        sa.UniqueConstraint("guild_id", "character_id", name=op.f("uq_memberships_guild_id_character_id")),
    )
    op.create_index(op.f("ix_memberships_character_id"), "memberships", ["character_id"], unique=False)
    op.create_index(op.f("ix_memberships_guild_id"), "memberships", ["guild_id"], unique=False)
    op.create_table(
        "openings",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.Column("mark", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("hex", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.BigInteger(), nullable=False),
        sa.Column("xp", sa.BigInteger(), nullable=False),
        sa.Column("place_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_openings_character_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["place_id"], ["places.id"], name=op.f("fk_openings_place_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_openings")),
        sa.UniqueConstraint("character_id", "mark", name=op.f("uq_openings_character_id_mark")),
    )
    op.create_index(op.f("ix_openings_character_id"), "openings", ["character_id"], unique=False)
    op.create_index(op.f("ix_openings_mark"), "openings", ["mark"], unique=False)
    op.create_index(op.f("ix_openings_place_id"), "openings", ["place_id"], unique=False)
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
        "truth_strayings",
        sa.Column("id", ID, nullable=False),
        sa.Column("hex", sa.Text(), nullable=False),
        sa.Column("since", ID, nullable=False),
        sa.Column("notebook", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["id"], ["characters.id"], name=op.f("fk_truth_strayings_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_truth_strayings")),
    )
    op.create_table(
        "archive_entries",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("contributor_id", ID, nullable=True),
        sa.Column("submitted_at", sa.BigInteger(), nullable=False),
        sa.Column("source_generation", sa.Integer(), nullable=False),
        sa.Column("hex_count", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_archive_entries_chart_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["contributor_id"],
            ["characters.id"],
            name=op.f("fk_archive_entries_contributor_id"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name=op.f("fk_archive_entries_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_archive_entries")),
    )
    op.create_index(op.f("ix_archive_entries_chart_id"), "archive_entries", ["chart_id"], unique=False)
    op.create_index(
        op.f("ix_archive_entries_contributor_id"), "archive_entries", ["contributor_id"], unique=False
    )
    op.create_index(op.f("ix_archive_entries_guild_id"), "archive_entries", ["guild_id"], unique=False)
    op.create_table(
        "chart_areas",
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("area_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_chart_areas_chart_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("chart_id", "area_id", name=op.f("pk_chart_areas")),
    )
    op.create_index(op.f("ix_chart_areas_area_id"), "chart_areas", ["area_id"], unique=False)
    op.create_table(
        "chart_descent",
        sa.Column("ancestor_id", ID, nullable=False),
        sa.Column("chart_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["ancestor_id"], ["charts.id"], name=op.f("fk_chart_descent_ancestor_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_chart_descent_chart_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ancestor_id", "chart_id", name=op.f("pk_chart_descent")),
    )
    op.create_index(op.f("ix_chart_descent_chart_id"), "chart_descent", ["chart_id"], unique=False)
    op.create_table(
        "chart_names",
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("feature", ID, nullable=False),
        sa.Column("holder_id", ID, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("coined", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_chart_names_chart_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("chart_id", "feature", name=op.f("pk_chart_names")),
    )
    op.create_index(op.f("ix_chart_names_feature"), "chart_names", ["feature"], unique=False)
    op.create_table(
        "grants",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("scope", sa.String(32), nullable=False),
        sa.Column("audience_id", ID, nullable=False),
        sa.Column("granted_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_grants_chart_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_grants")),
        sa.UniqueConstraint("chart_id", "audience_id", name=op.f("uq_grants_chart_id_audience_id")),
    )
    op.create_index(op.f("ix_grants_audience_id"), "grants", ["audience_id"], unique=False)
    op.create_index(op.f("ix_grants_chart_id"), "grants", ["chart_id"], unique=False)
    op.create_table(
        "listings",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("chart_id", ID, nullable=False),
        sa.Column("seller_id", ID, nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("listed_at", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("folded_title", sa.Text(), nullable=False),
        sa.Column("hex_count", sa.BigInteger(), nullable=False),
        sa.Column("freshness", sa.BigInteger(), nullable=False),
        sa.Column("confidence", sa.Integer(), nullable=False),
        sa.Column("precision", sa.Integer(), nullable=False),
        sa.CheckConstraint("price > 0", name=op.f("ck_listings_price")),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_listings_chart_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["seller_id"], ["characters.id"], name=op.f("fk_listings_seller_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_listings")),
        sa.UniqueConstraint("chart_id", name=op.f("uq_listings_chart_id")),
    )
    op.create_index(
        op.f("ix_listings_freshness_stamp_id"), "listings", ["freshness", "stamp", "id"], unique=False
    )
    op.create_index(
        op.f("ix_listings_hex_count_stamp_id"), "listings", ["hex_count", "stamp", "id"], unique=False
    )
    op.create_index(op.f("ix_listings_price_stamp_id"), "listings", ["price", "stamp", "id"], unique=False)
    op.create_index(op.f("ix_listings_seller_id"), "listings", ["seller_id"], unique=False)
    op.create_index(op.f("ix_listings_stamp_id"), "listings", ["stamp", "id"], unique=False)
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
        sa.Column("start", sa.Text(), nullable=False),
        sa.Column("lost_after", sa.LargeBinary(), nullable=False),
        sa.Column("outcome", sa.String(32), nullable=False),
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
    op.create_table(
        "undertakings",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("contract_id", ID, nullable=False),
        sa.Column("character_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name=op.f("fk_undertakings_character_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["contract_id"], ["contracts.id"], name=op.f("fk_undertakings_contract_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_undertakings")),
        sa.UniqueConstraint(
            "contract_id", "character_id", name=op.f("uq_undertakings_contract_id_character_id")
        ),
    )
    op.create_index(op.f("ix_undertakings_character_id"), "undertakings", ["character_id"], unique=False)
    op.create_index(op.f("ix_undertakings_contract_id"), "undertakings", ["contract_id"], unique=False)
    op.create_table(
        "archive_verdicts",
        sa.Column("id", ID, nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("hexes_taken", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["id"], ["archive_entries.id"], name=op.f("fk_archive_verdicts_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_archive_verdicts")),
    )
    # The game clock starts at the real time, and stands still until a server sets its speed.
    start = sa.text("INSERT INTO clock (id, game_ms, real_ms, speed) VALUES (1, :now, :now, 0)")
    op.execute(start.bindparams(sa.bindparam("now", int(time.time()) * 1000, sa.BigInteger())))
