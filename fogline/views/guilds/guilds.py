"""Guilds as one requester may see them, and what a dashboard asks of an archive."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select

from fogline.auth.access import own_memberships
from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character
from fogline.rules.guilds.guilds import ArchiveEntry, EntryStatus, Guild, Membership
from fogline.rules.hexes import ChunkKey
from fogline.storage.characters.characters import characters
from fogline.storage.db.chunks import chunk_number
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.guilds.guilds import archive_entries, guild_invitations, guilds, memberships, verdicts
from fogline.storage.map.maps import map_chunks
from fogline.views.context import ReadContext
from fogline.views.guilds.growth import check_period
from fogline.views.paging import page_of


@dataclass(frozen=True)
class KnownGuild:
    row: Guild
    membership: Membership | None  # the requester's


class Archive(NamedTuple):
    guild: Guild


class Contribution(NamedTuple):
    contributor_id: str | None
    entry_count: int
    hex_count: int
    hexes_taken: int
    last_submitted_at: int


async def known_guilds(ctx: ReadContext, requester: Requester, ids: Collection[str]) -> dict[str, KnownGuild]:
    """A guild is seen by its members, by those whom it has invited, and by the game master."""
    me = requester.character_id
    joined = await memberships.all(ctx.sql, own_memberships(requester), memberships.c.guild_id.in_(ids))
    mine = {each.guild_id: each for each in joined}
    invited = select(guild_invitations.c.guild_id).where(guild_invitations.c.character_id == me)
    seen = [] if requester.is_game_master else [guilds.c.id.in_(mine) | guilds.c.id.in_(invited)]
    rows = await guilds.all(ctx.sql, guilds.c.id.in_(ids), *seen)
    return {row.id: KnownGuild(row, mine.get(row.id)) for row in rows}


async def guild_ids_of(ctx: ReadContext, character_id: str) -> list[str]:
    return [
        each.guild_id for each in await memberships.all(ctx.sql, memberships.c.character_id == character_id)
    ]


async def every_guild(ctx: ReadContext, page_request: PageRequest) -> Page[KnownGuild]:
    page = await guilds.page(ctx.sql, page_request)
    return page.showing([KnownGuild(row, None) for row in page.items])


async def invitations_to(ctx: ReadContext, character_id: str, page_request: PageRequest) -> Page[KnownGuild]:
    page = await guild_invitations.page(
        ctx.sql, page_request, guild_invitations.c.character_id == character_id
    )
    rows = await guilds.by_id(ctx.sql, [each.guild_id for each in page.items])
    return page.showing([KnownGuild(rows[each.guild_id], None) for each in page.items])


async def invited_by(ctx: ReadContext, guild_id: str, page_request: PageRequest) -> Page[Character]:
    page = await guild_invitations.page(ctx.sql, page_request, guild_invitations.c.guild_id == guild_id)
    found = await characters.by_id(ctx.sql, [each.character_id for each in page.items])
    return page.showing([found.get(each.character_id) for each in page.items])


async def members(ctx: ReadContext, guild_id: str, page_request: PageRequest) -> Page[Membership]:
    return await memberships.page(ctx.sql, page_request, memberships.c.guild_id == guild_id)


async def entries(
    ctx: ReadContext, guild_id: str, status: EntryStatus | None, page_request: PageRequest
) -> Page[ArchiveEntry]:
    where = [archive_entries.c.guild_id == guild_id]
    verdict = select(verdicts.c.id).where(verdicts.c.id == archive_entries.c.id)
    if status is EntryStatus.PENDING:
        where.append(~verdict.exists())
    elif status is not None:
        where.append(verdict.where(verdicts.c.status == status).exists())
    return await archive_entries.page(ctx.sql, page_request, *where, descending=True)


async def entries_of_charts(ctx: ReadContext, chart_ids: Collection[str]) -> dict[str, ArchiveEntry]:
    found = await archive_entries.all(ctx.sql, archive_entries.c.chart_id.in_(chart_ids))
    return {entry.chart_id: entry for entry in found}


async def contributions(
    ctx: ReadContext, guild_id: str, since: int | None, until: int | None, page_request: PageRequest
) -> Page[Contribution]:
    """Totals by contributor. Those whose entries gave the merged map the most hexes come first."""
    check_period(since, until)
    entry = archive_entries.c
    totals = (
        select(
            entry.contributor_id,
            func.count(),
            func.sum(entry.hex_count),
            func.coalesce(func.sum(verdicts.c.hexes_taken), 0),
            func.max(entry.submitted_at),
            func.min(entry.stamp),
        )
        .outerjoin(verdicts.table, verdicts.c.id == entry.id)
        .where(entry.guild_id == guild_id)
        .group_by(entry.contributor_id)
    )
    if since is not None:
        totals = totals.where(entry.submitted_at >= since)
    if until is not None:
        totals = totals.where(entry.submitted_at < until)
    page = page_of(await ctx.sql.rows(totals), lambda row: (-row[3], row[5]), 2, page_request.checked())
    return page.showing([Contribution(*row[:5]) for row in page.items])


async def merged_charts(ctx: ReadContext, guild_id: str, keys: Collection[ChunkKey]) -> list[tuple[str, int]]:
    """The merged entries' charts that touch these chunks: each id with its time of merging, in order."""
    entry = archive_entries.c
    touching = select(map_chunks.c.holder_id).where(
        map_chunks.c.holder_id == entry.chart_id, map_chunks.c.chunk.in_([*map(chunk_number, keys)])
    )
    merged_at = func.coalesce(verdicts.c.decided_at, entry.submitted_at)
    merged = (
        select(entry.chart_id, merged_at)
        .join(verdicts.table, verdicts.c.id == entry.id)
        .where(entry.guild_id == guild_id, verdicts.c.status == EntryStatus.MERGED, touching.exists())
    )
    return [(chart_id, at) for chart_id, at in await ctx.sql.rows(merged.order_by(merged_at, entry.stamp))]
