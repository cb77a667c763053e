"""Guilds, their members and their archives' entries."""

from collections.abc import Mapping

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    select,
    true,
)

from fogline.rules.guilds import guilds as rules
from fogline.rules.hexes import Hex, cell_of, chunk_of, chunks_of
from fogline.storage.db.chunks import chunk_number, overwrite
from fogline.storage.db.columns import Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.database import Transaction
from fogline.storage.db.repository import Repository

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
        required("grants_after", BigInteger, server_default="0"),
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
        required("opens_charts", Boolean, server_default=true()),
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
        Column("decided_at", BigInteger),
    ),
    rules.Verdict,
)


# By cell, the date of the latest field work that each contributor has been credited with.
archive_credits = Table(
    "archive_credits",
    metadata,
    Column("guild_id", Id, ForeignKey("guilds.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "contributor_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("chunk", Integer, primary_key=True, autoincrement=False),
    required("explored_at", Packed(dict[int, int])),
)


_CREDITED = (
    select(archive_credits.c.chunk, archive_credits.c.explored_at)
    .filter_by(guild_id=bindparam("guild_id"), contributor_id=bindparam("contributor_id"))
    .where(archive_credits.c.chunk.in_(bindparam("chunks")))
)


async def credit(tx: Transaction, guild_id: str, contributor_id: str, field_work: Mapping[Hex, int]) -> int:
    """Records the date of each hex's field work. Returns how many are later than any recorded before."""
    if not field_work:
        return 0
    whose = {"guild_id": guild_id, "contributor_id": contributor_id}
    chunks: dict[int, dict[int, int]] = {chunk_number(key): {} for key in chunks_of(field_work)}
    chunks |= dict(await tx.rows(_CREDITED, whose | {"chunks": list(chunks)}))
    count = 0
    for hex, explored_at in field_work.items():
        cells = chunks[chunk_number(chunk_of(hex))]
        if explored_at > cells.get(cell_of(hex), -1):
            cells[cell_of(hex)], count = explored_at, count + 1
    await overwrite(tx, archive_credits, [whose | {"chunk": it, "explored_at": chunks[it]} for it in chunks])
    return count
