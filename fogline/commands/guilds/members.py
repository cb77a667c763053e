"""Founding a guild, and who is in it. Rank runs the guild; permissions open its archive."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from fogline.auth.access import membership
from fogline.auth.scopes import WHOLE_CHART_SCOPES, Scope
from fogline.commands import limits as allowances
from fogline.commands.game import Act
from fogline.commands.guilds.ending import end_guild
from fogline.commands.limits import Daily
from fogline.rules import checks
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


async def standing_in(
    act: Act, guild_id: str, rank: GuildRank = GuildRank.MEMBER
) -> tuple[Guild, Membership]:
    member = await membership(act.tx, guild_id, (await act.actor()).id)
    guild = await guilds.get(act.tx, guild_id)
    if member is None or guild is None:
        raise not_found("guild of yours", "guildId")
    if member.rank < rank:
        raise not_allowed(f"This takes the rank of {rank.name}, and yours is {member.rank.name}.", "guildId")
    return guild, member


async def create_guild(act: Act, name: str) -> Guild:
    founder = await act.actor()
    guild = Guild(id=new_id(Kind.GUILD), name=checks.name(name, "name"), founded_at=act.now)
    await allowances.spend(act, founder.id, Daily.GUILDS)
    await guilds.add(act.tx, guild)
    await _enrol(act, guild.id, founder.id, rank=GuildRank.LEADER, **permission_flags(set(ArchivePermission)))
    return guild


async def edit_guild(
    act: Act, guild_id: str, name: str | None, intake: ArchiveIntake | None, merging: ArchiveMerging | None
) -> Guild:
    guild, _ = await standing_in(act, guild_id, GuildRank.LEADER)
    name = guild.name if name is None else checks.name(name, "name")
    edited = replace(guild, name=name, intake=intake or guild.intake, merging=merging or guild.merging)
    return await guilds.save(act.tx, edited)


async def invite_to_guild(act: Act, guild_id: str, character_id: str) -> None:
    await standing_in(act, guild_id, GuildRank.OFFICER)
    guest = await act.character(character_id, "characterId")
    if await membership(act.tx, guild_id, guest.id):
        raise invalid(f"{guest.name} is a member already.", "characterId")
    opens_charts = act.requester.has(*WHOLE_CHART_SCOPES)
    if sent := await guild_invitations.first(act.tx, _invitation(guild_id, guest.id)):
        await guild_invitations.save(act.tx, replace(sent, opens_charts=sent.opens_charts or opens_charts))
    else:
        most = act.rules.limits.invitations
        if await guild_invitations.count(act.tx, guild_invitations.c.guild_id == guild_id) >= most:
            raise not_allowed(f"A guild has at most {most:,} invitations out. Withdraw one first.")
        invitation = GuildInvitation(
            id=new_id(Kind.INVITATION), guild_id=guild_id, character_id=guest.id, opens_charts=opens_charts
        )
        await guild_invitations.add(act.tx, invitation)


async def join_guild(act: Act, guild_id: str) -> None:
    guest = await act.actor()
    invitation = await guild_invitations.first(act.tx, _invitation(guild_id, guest.id))
    if invitation is None:
        raise not_found("invitation", "guildId")
    await guild_invitations.remove(act.tx, guild_invitations.c.id == invitation.id)
    limits = {} if invitation.opens_charts else {"may_read": False, "grants_after": new_stamp()}
    await _enrol(act, guild_id, guest.id, **limits)


async def remove_from_guild(act: Act, guild_id: str, character_id: str) -> None:
    """Ends a membership or an invitation. A guild ends when its last member leaves."""
    leaving = character_id == (await act.actor()).id
    if leaving and await guild_invitations.remove(act.tx, _invitation(guild_id, character_id)):
        return
    _, actor = await standing_in(act, guild_id, GuildRank.MEMBER if leaving else GuildRank.OFFICER)
    if await guild_invitations.remove(act.tx, _invitation(guild_id, character_id)):
        return
    leaver = actor if leaving else await _junior(act, actor, character_id)
    if leaver.rank is GuildRank.LEADER:
        if await memberships.count(act.tx, memberships.c.guild_id == guild_id) > 1:
            raise not_allowed("Make another member the LEADER before you leave.", "characterId")
        act.requester.require(
            Scope.CHARTS_WRITE, Scope.MAP_WRITE, what="Ending a guild, with its charts and pins,"
        )
        await end_guild(act, guild_id)
    await memberships.remove(act.tx, memberships.c.id == leaver.id)
    act.tx.notify(character_id)


async def edit_guild_member(
    act: Act,
    guild_id: str,
    character_id: str,
    rank: GuildRank | None,
    permissions: Collection[ArchivePermission] | None,
) -> Membership:
    _, actor = await standing_in(act, guild_id, GuildRank.OFFICER if rank is None else GuildRank.LEADER)
    own_permissions = actor.rank is GuildRank.LEADER and character_id == actor.character_id and rank is None
    member = actor if own_permissions else await _junior(act, actor, character_id)
    gains_read = ArchivePermission.READ in (permissions or ()) and not member.may_read
    # A rank opens the archive too: an officer can let an ally in, and a leader themselves.
    if not own_permissions and (gains_read or (rank or member.rank) > member.rank):
        act.requester.require(Scope.GUILD_READ, *WHOLE_CHART_SCOPES, what="Giving READ or a higher rank")
        member = replace(member, grants_after=0)
    if rank is GuildRank.LEADER:
        await memberships.save(act.tx, replace(actor, rank=GuildRank.OFFICER))
    act.tx.notify(character_id)
    flags: dict[str, Any] = {} if permissions is None else permission_flags(set(permissions))
    return await memberships.save(act.tx, replace(member, rank=rank or member.rank, **flags))


async def _junior(act: Act, actor: Membership, character_id: str) -> Membership:
    member = await membership(act.tx, actor.guild_id, character_id)
    if member is None:
        raise not_found("member", "characterId")
    if member.rank >= actor.rank:
        raise not_allowed("You can do this only to a member of lower rank.", "characterId")
    return member


async def _enrol(act: Act, guild_id: str, character_id: str, **standing: Any) -> None:
    most = act.rules.limits.guilds
    if await memberships.count(act.tx, memberships.c.character_id == character_id) >= most:
        raise not_allowed(f"A character can be in at most {most} guilds. Leave one first.")
    member = Membership(
        id=new_id(Kind.MEMBERSHIP),
        guild_id=guild_id,
        character_id=character_id,
        joined_at=act.now,
        **standing,
    )
    await memberships.add(act.tx, member)


def _invitation(guild_id: str, character_id: str) -> Where:
    return (guild_invitations.c.guild_id == guild_id) & (guild_invitations.c.character_id == character_id)
