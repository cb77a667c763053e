"""Guilds and their members."""

from strawberry import ID, Parent

from fogline.auth.gates import GUILD_MEMBER, SELF
from fogline.auth.scopes import Scope
from fogline.commands.guilds import members as commands
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.guilds.guilds import Membership
from fogline.schema.characters import characters
from fogline.schema.guilds import guilds as types
from fogline.schema.shared import Connection, Query, arguments
from fogline.schema.world import admin
from fogline.storage.db.repository import PageRequest
from fogline.views.guilds import guilds as views
from fogline.views.guilds.guilds import KnownGuild

READ, WRITE = Scope.GUILD_READ, Scope.GUILD_WRITE


@extends(
    Query, INHERITED, "A guild that the requester is in or is invited to. Null for any other id.", scope=READ
)
async def guild(info: Info, id: ID) -> KnownGuild | None:
    return await info.context.load.guild.load(id)


@extends(
    characters.Character,
    SELF,
    "The guilds that they are in. At most 20.",
    scope=READ,
    cost=Weight(points=50, length=20),
)
async def guilds(character: Parent[Character], info: Info) -> list[KnownGuild] | None:
    ids = await views.guild_ids_of(info.context.read_context, character.id)
    return [each for each in await info.context.load.guild.load_many(ids) if each]


@extends(characters.Character, SELF, "The guilds that have invited them.", scope=READ)
async def guild_invitations(
    character: Parent[Character], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[KnownGuild] | None:
    return Connection(
        page=await views.invitations_to(info.context.read_context, character.id, PageRequest.of(first, after))
    )


@extends(admin.Admin, INHERITED, "Every guild, oldest first.", scope=Scope.ADMIN, name="guilds")
async def every_guild(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownGuild]:
    return Connection(
        page=await views.every_guild(info.context.read_context, PageRequest.of(first, after, last, before))
    )


@extends(types.Guild, GUILD_MEMBER, "In order of joining.", scope=READ)
async def members(
    guild: Parent[KnownGuild],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Membership] | None:
    return Connection(
        page=await views.members(
            info.context.read_context, guild.row.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.Guild, GUILD_MEMBER, "Those who are invited, and have not answered.", scope=READ)
async def invited(
    guild: Parent[KnownGuild], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[Character] | None:
    return Connection(
        page=await views.invited_by(info.context.read_context, guild.row.id, PageRequest.of(first, after))
    )


@extends(types.GuildMember, INHERITED, "Who they are.")
async def character(member: Parent[Membership], info: Info) -> Character | None:
    return await info.context.load.character.load(member.character_id)


@mutation(WRITE, "Founds a guild, with an empty archive.")
async def create_guild(info: Info, input: types.CreateGuildInput) -> types.CreateGuildPayload:
    made = await info.context.run_command(commands.create_guild, input.name)
    return types.CreateGuildPayload(guild=await info.context.load.guild.load(made.id))


@mutation(WRITE, "Changes a guild's name or its archive's policy.", shows=READ)
async def edit_guild(info: Info, input: types.EditGuildInput) -> types.EditGuildPayload:
    await info.context.run_command(commands.edit_guild, **arguments(input))
    return types.EditGuildPayload(guild=await info.context.load.guild.load(input.guild_id))


@mutation(WRITE, "Invites a character, who can then see the guild's name.", also=[READ])
async def invite_to_guild(info: Info, input: types.InviteToGuildInput) -> types.InviteToGuildPayload:
    await info.context.run_command(commands.invite_to_guild, input.guild_id, input.character_id)
    return types.InviteToGuildPayload(guild=await info.context.load.guild.load(input.guild_id))


@mutation(WRITE, "Accepts an invitation.", shows=READ)
async def join_guild(info: Info, input: types.JoinGuildInput) -> types.JoinGuildPayload:
    await info.context.run_command(commands.join_guild, input.guild_id)
    return types.JoinGuildPayload(guild=await info.context.load.guild.load(input.guild_id))


@mutation(
    WRITE,
    "Ends a membership or an invitation, and with it all that it let them read. "
    "When the last member leaves, the guild ends and its archive is destroyed.",
)
async def remove_from_guild(info: Info, input: types.RemoveFromGuildInput) -> types.RemoveFromGuildPayload:
    await info.context.run_command(commands.remove_from_guild, input.guild_id, input.character_id)
    return types.RemoveFromGuildPayload(guild_id=input.guild_id)


@mutation(WRITE, "Sets a member's rank, or their permissions for the archive.", shows=READ)
async def edit_guild_member(info: Info, input: types.EditGuildMemberInput) -> types.EditGuildMemberPayload:
    return types.EditGuildMemberPayload(
        member=await info.context.run_command(commands.edit_guild_member, **arguments(input))
    )
