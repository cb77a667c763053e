"""Refuses a character who lacks the membership, rank or permission for a command."""

from fogline.auth.access import membership
from fogline.commands.game import CommandContext
from fogline.rules.guilds.guilds import ArchivePermission, Guild, GuildRank, Membership
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.guilds.guilds import guilds


async def require_membership(
    ctx: CommandContext, guild_id: str, rank: GuildRank = GuildRank.MEMBER
) -> tuple[Guild, Membership]:
    """Returns the guild and the actor's membership. Refuses unless the actor has at least this rank."""
    member = await membership(ctx.tx, guild_id, (await ctx.actor()).id)
    guild = await guilds.get(ctx.tx, guild_id)
    if member is None or guild is None:
        raise not_found("guild of yours", "guildId")
    check_rank(member, rank, "guildId")
    return guild, member


def check_rank(member: Membership, rank: GuildRank, field: str) -> None:
    if member.rank < rank:
        raise not_allowed(f"This takes the rank of {rank.name}, and yours is {member.rank.name}.", field)


def check_may(member: Membership, field: str, *needed: ArchivePermission) -> None:
    for permission in needed:
        if permission not in member.permissions:
            raise not_allowed(f"This takes the archive's {permission.name} permission.", field)
