"""Guilds, their members and their archives' entries."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from fogline.rules import guilds as rules
from fogline.storage.columns import Id, identity, link, metadata, named, part_of, required
from fogline.storage.repository import Repository

guilds = Repository(
    Table(
        "guilds",
        metadata,
        *identity(),
        required("name", Text),
        required("founded_at", BigInteger),
        required("intake", named(rules.ArchiveIntake)),
        required("merging", named(rules.ArchiveMerging)),
    ),
    rules.Guild,
)

memberships = Repository(
    Table(
        "memberships",
        metadata,
        *identity(),
        part_of("guild_id", "guilds"),
        part_of("character_id", "characters"),
        required("joined_at", BigInteger),
        required("rank", named(rules.GuildRank)),
        required("may_read", Boolean),
        required("may_submit", Boolean),
        required("may_copy_out", Boolean),
        required("may_curate", Boolean),
        UniqueConstraint("guild_id", "character_id"),
    ),
    rules.Membership,
)

guild_invitations = Repository(
    Table(
        "guild_invitations",
        metadata,
        *identity(),
        part_of("guild_id", "guilds"),
        part_of("character_id", "characters"),
        UniqueConstraint("guild_id", "character_id"),
    ),
    rules.GuildInvitation,
)

archive_entries = Repository(
    Table(
        "archive_entries",
        metadata,
        *identity(),
        part_of("guild_id", "guilds"),
        part_of("chart_id", "charts"),
        link("contributor_id", "characters"),
        required("submitted_at", BigInteger),
        required("source_generation", Integer),
        required("hex_count", Integer),
    ),
    rules.ArchiveEntry,
)

verdicts = Repository(
    Table(
        "archive_verdicts",
        metadata,
        Column("id", Id, ForeignKey("archive_entries.id", ondelete="CASCADE"), primary_key=True),
        required("status", named(rules.EntryStatus)),
        required("hexes_taken", Integer),
    ),
    rules.Verdict,
)
