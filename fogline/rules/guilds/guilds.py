"""Guilds, and the archives that they keep."""

from dataclasses import dataclass
from enum import IntEnum


class GuildRank(IntEnum):
    MEMBER = 1
    OFFICER = 2
    LEADER = 3


class ArchivePermission(IntEnum):
    READ = 1
    SUBMIT = 2
    COPY_OUT = 3
    CURATE = 4


class ArchiveIntake(IntEnum):
    COPY = 1
    ORIGINAL = 2


class ArchiveMerging(IntEnum):
    AT_ONCE = 1
    CURATED = 2


class EntryStatus(IntEnum):
    PENDING = 1
    MERGED = 2
    DECLINED = 3
    WITHDRAWN = 4


@dataclass(frozen=True, kw_only=True)
class Guild:
    id: str
    name: str
    founded_at: int
    intake: ArchiveIntake = ArchiveIntake.COPY
    merging: ArchiveMerging = ArchiveMerging.AT_ONCE


@dataclass(frozen=True, kw_only=True)
class Membership:
    id: str
    guild_id: str
    character_id: str
    joined_at: int
    rank: GuildRank = GuildRank.MEMBER
    may_read: bool = True
    may_submit: bool = True
    may_copy_out: bool = False
    may_curate: bool = False
    # The member can use only grants with a later stamp than this. It is 0, unless they were invited by a key
    # that could not itself read the guild's charts.
    grants_after: int = 0

    @property
    def permissions(self) -> list[ArchivePermission]:
        return [each for each in ArchivePermission if getattr(self, _flag(each))]


def permission_flags(granted: set[ArchivePermission]) -> dict[str, bool]:
    return {_flag(each): each in granted for each in ArchivePermission}


def _flag(permission: ArchivePermission) -> str:
    return f"may_{permission.name.lower()}"


@dataclass(frozen=True, kw_only=True)
class GuildInvitation:
    id: str
    guild_id: str
    character_id: str
    opens_charts: bool = True  # False if the inviting key could not read whole charts


@dataclass(frozen=True, kw_only=True)
class ArchiveEntry:
    """One submission of a chart to an archive. It never changes: its outcome is a separate `Verdict`."""

    id: str
    guild_id: str
    chart_id: str
    contributor_id: str | None
    submitted_at: int
    source_generation: int
    hex_count: int


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What became of an entry. One with no verdict is pending."""

    id: str  # the entry's
    status: EntryStatus
    hexes_taken: int
    decided_at: int | None = None  # the first release did not store this
