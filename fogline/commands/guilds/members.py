"""Founding a guild and managing its members. Rank controls the guild, and permissions control its archive."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from fogline.auth.access import membership
from fogline.auth.scopes import WHOLE_CHART_SCOPES, Scope
from fogline.commands import limits
from fogline.commands.game import CommandContext
from fogline.commands.guilds.ending import end_guild
from fogline.commands.guilds.orders import release_claims
from fogline.commands.guilds.standing import require_membership
from fogline.commands.limits import Daily
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.guilds.guilds import (
    ArchiveIntake,
    ArchiveMerging,
    ArchivePermission,
    Guild,
    GuildInvitation,
    GuildRank,
    Membership,
    permission_flags,
)
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.db.repository import Where
from fogline.storage.guilds.guilds import guild_invitations, guilds, memberships
from fogline.storage.ids import Kind, new_id, new_stamp


async def create_guild(ctx: CommandContext, name: str) -> Guild:
    founder = await ctx.actor()
    guild = Guild(id=new_id(Kind.GUILD), name=checks.name(name, "name"), founded_at=ctx.now)
    await limits.spend(ctx, founder.id, Daily.GUILDS)
    await guilds.add(ctx.tx, guild)
    await _enrol(ctx, guild.id, founder.id, rank=GuildRank.LEADER, **permission_flags(set(ArchivePermission)))
    return guild


async def edit_guild(
    ctx: CommandContext,
    guild_id: str,
    name: str | None,
    intake: ArchiveIntake | None,
    merging: ArchiveMerging | None,
) -> Guild:
    guild, _ = await require_membership(ctx, guild_id, GuildRank.LEADER)
    name = guild.name if name is None else checks.name(name, "name")
    edited = replace(guild, name=name, intake=intake or guild.intake, merging=merging or guild.merging)
    return await guilds.save(ctx.tx, edited)


async def invite_to_guild(ctx: CommandContext, guild_id: str, character_id: str) -> None:
    await require_membership(ctx, guild_id, GuildRank.OFFICER)
    guest = await ctx.character(character_id, "characterId")
    if await membership(ctx.tx, guild_id, guest.id):
        raise invalid(f"{guest.name} is a member already.", "characterId")
    opens_charts = ctx.requester.has(*WHOLE_CHART_SCOPES)
    if sent := await guild_invitations.first(ctx.tx, _invitation(guild_id, guest.id)):
        await guild_invitations.save(ctx.tx, replace(sent, opens_charts=sent.opens_charts or opens_charts))
    else:
        most = ctx.rules.limits.invitations
        if await guild_invitations.count(ctx.tx, guild_invitations.c.guild_id == guild_id) >= most:
            raise not_allowed(f"A guild has at most {most:,} invitations out. Withdraw one first.")
        invitation = GuildInvitation(
            id=new_id(Kind.INVITATION), guild_id=guild_id, character_id=guest.id, opens_charts=opens_charts
        )
        await tell_of_member(ctx, ActivityKind.GUILD_INVITED, guild_id, guest.id)
        await guild_invitations.add(ctx.tx, invitation)


async def join_guild(ctx: CommandContext, guild_id: str) -> None:
    guest = await ctx.actor()
    invitation = await guild_invitations.first(ctx.tx, _invitation(guild_id, guest.id))
    if invitation is None:
        raise not_found("invitation", "guildId")
    await guild_invitations.remove(ctx.tx, guild_invitations.c.id == invitation.id)
    restrictions = {} if invitation.opens_charts else {"may_read": False, "grants_after": new_stamp()}
    await _enrol(ctx, guild_id, guest.id, **restrictions)
    await tell_of_member(ctx, ActivityKind.MEMBER_JOINED, guild_id, guest.id)


async def remove_from_guild(ctx: CommandContext, guild_id: str, character_id: str) -> None:
    """Ends a membership or an invitation. A guild ends when its last member leaves."""
    leaving = character_id == (await ctx.actor()).id
    if leaving and await guild_invitations.remove(ctx.tx, _invitation(guild_id, character_id)):
        return
    _, actor = await require_membership(ctx, guild_id, GuildRank.MEMBER if leaving else GuildRank.OFFICER)
    if await guild_invitations.remove(ctx.tx, _invitation(guild_id, character_id)):
        return
    leaver = actor if leaving else await _lower_ranked_member(ctx, actor, character_id)
    await tell_of_member(ctx, ActivityKind.MEMBER_LEFT, guild_id, leaver.character_id)
    if leaver.rank is GuildRank.LEADER:
        if await memberships.count(ctx.tx, memberships.c.guild_id == guild_id) > 1:
            raise not_allowed("Make another member the LEADER before you leave.", "characterId")
        ctx.requester.require(
            Scope.CHARTS_WRITE, Scope.MAP_WRITE, what="Ending a guild, with its charts and pins,"
        )
        await end_guild(ctx, guild_id)
    await release_claims(ctx, leaver)
    await memberships.remove(ctx.tx, memberships.c.id == leaver.id)
    ctx.tx.notify(character_id)


async def edit_guild_member(
    ctx: CommandContext,
    guild_id: str,
    character_id: str,
    rank: GuildRank | None,
    permissions: Collection[ArchivePermission] | None,
) -> Membership:
    _, actor = await require_membership(
        ctx, guild_id, GuildRank.OFFICER if rank is None else GuildRank.LEADER
    )
    own_permissions = actor.rank is GuildRank.LEADER and character_id == actor.character_id and rank is None
    member = actor if own_permissions else await _lower_ranked_member(ctx, actor, character_id)
    if rank not in (None, member.rank) or (
        permissions is not None and {*permissions} != {*member.permissions}
    ):
        await tell_of_member(ctx, ActivityKind.MEMBER_CHANGED, guild_id, member.character_id)
    gains_read = ArchivePermission.READ in (permissions or ()) and not member.may_read
    # A promotion needs the same scopes as giving READ, because an officer can give READ to an ally, and a
    # leader can give it to themselves.
    if not own_permissions and (gains_read or (rank or member.rank) > member.rank):
        ctx.requester.require(Scope.GUILD_READ, *WHOLE_CHART_SCOPES, what="Giving READ or a higher rank")
        member = replace(member, grants_after=0)
    if rank is GuildRank.LEADER:
        await memberships.save(ctx.tx, replace(actor, rank=GuildRank.OFFICER))
    ctx.tx.notify(character_id)
    flags: dict[str, Any] = {} if permissions is None else permission_flags(set(permissions))
    edited = replace(member, rank=rank or member.rank, **flags)
    if not (edited.may_read and edited.may_submit):
        await release_claims(ctx, member)
    return await memberships.save(ctx.tx, edited)


async def _lower_ranked_member(ctx: CommandContext, actor: Membership, character_id: str) -> Membership:
    member = await membership(ctx.tx, actor.guild_id, character_id)
    if member is None:
        raise not_found("member", "characterId")
    if member.rank >= actor.rank:
        raise not_allowed("You can do this only to a member of lower rank.", "characterId")
    return member


async def _enrol(ctx: CommandContext, guild_id: str, character_id: str, **standing: Any) -> None:
    most = ctx.rules.limits.guilds
    if await memberships.count(ctx.tx, memberships.c.character_id == character_id) >= most:
        raise not_allowed(f"A character can be in at most {most} guilds. Leave one first.")
    member = Membership(
        id=new_id(Kind.MEMBERSHIP),
        guild_id=guild_id,
        character_id=character_id,
        joined_at=ctx.now,
        **standing,
    )
    await memberships.add(ctx.tx, member)


async def tell_of_member(ctx: CommandContext, kind: ActivityKind, guild_id: str, member_id: str) -> None:
    news = News(kind, guild_id, ctx.requester.character_id, member_id, title_of=guild_id)
    await ctx.tell((guild_id, news), (member_id, news))


def _invitation(guild_id: str, character_id: str) -> Where:
    return (guild_invitations.c.guild_id == guild_id) & (guild_invitations.c.character_id == character_id)
