"""Guilds and their members."""

from strawberry import ID

from fogline.auth.gates import GUILD_MEMBER
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.guilds import guilds
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Node, Payload
from fogline.views.guilds.guilds import KnownGuild


@output("A character's place in a guild.", of=guilds.Membership)
class GuildMember:
    id: ID = field(INHERITED, "The membership's own.")
    rank: guilds.GuildRank = field(INHERITED, "Their say in the guild.")
    permissions: list[guilds.ArchivePermission] = field(INHERITED, "For the archive, apart from rank.")
    joined_at: DateTime = field(INHERITED, "When they joined.")


@output("Seen by its members and by those whom it has invited.", of=KnownGuild)
class Guild(Node):
    id: ID = field(INHERITED, "Pass it to `guild`.", at="row.id")
    name: str = field(INHERITED, "Not unique.", at="row.name")
    founded_at: DateTime = field(INHERITED, "When it was founded.", at="row.founded_at")
    membership: GuildMember | None = field(INHERITED, "The requester's own, if they are a member.")
    intake: guilds.ArchiveIntake | None = field(GUILD_MEMBER, "What its archive takes.", at="row.intake")
    merging: guilds.ArchiveMerging | None = field(GUILD_MEMBER, "When its entries merge.", at="row.merging")


@input("A new guild. Its founder is its LEADER, with every permission.")
class CreateGuildInput:
    name: str = input_field("At most 120 characters.")


@input("A field left out stays as it is.")
class EditGuildInput:
    guild_id: ID = input_field("One that the character leads.")
    name: str | None = input_field("Its new name.", default=None)
    intake: guilds.ArchiveIntake | None = input_field("What its archive takes from now on.", default=None)
    merging: guilds.ArchiveMerging | None = input_field("When later entries merge.", default=None)


@input("An invitation.")
class InviteToGuildInput:
    guild_id: ID = input_field("One in which the character is at least an OFFICER.")
    character_id: ID = input_field("The guest.")


@input("Which invitation to accept. A new member may READ and SUBMIT.")
class JoinGuildInput:
    guild_id: ID = input_field("A guild that has invited the character.")


@input("Whose membership or invitation to end.")
class RemoveFromGuildInput:
    guild_id: ID = input_field("The guild.")
    character_id: ID = input_field("The requester; or, for an OFFICER or the LEADER, anyone of lower rank.")


@input("A field left out stays as it is.")
class EditGuildMemberInput:
    guild_id: ID = input_field("One in which the character is at least an OFFICER.")
    character_id: ID = input_field("A member of lower rank. The LEADER may also set their own permissions.")
    rank: guilds.GuildRank | None = input_field(
        "Set by the LEADER, who steps down on naming another.", default=None
    )
    permissions: list[guilds.ArchivePermission] | None = input_field(
        "All that they are to have.", default=None
    )


@output("The answer to `createGuild`.")
class CreateGuildPayload(Payload):
    guild: KnownGuild | None = field(INHERITED, "The new guild.", default=None)


@output("The answer to `editGuild`.")
class EditGuildPayload(Payload):
    guild: KnownGuild | None = field(INHERITED, "The guild as it is now.", default=None)


@output("The answer to `inviteToGuild`.")
class InviteToGuildPayload(Payload):
    guild: KnownGuild | None = field(INHERITED, "The guild.", default=None)


@output("The answer to `joinGuild`.")
class JoinGuildPayload(Payload):
    guild: KnownGuild | None = field(INHERITED, "The guild joined.", default=None)


@output("The answer to `removeFromGuild`.")
class RemoveFromGuildPayload(Payload):
    guild_id: ID | None = field(INHERITED, "The guild's id.", default=None)


@output("The answer to `editGuildMember`.")
class EditGuildMemberPayload(Payload):
    member: guilds.Membership | None = field(INHERITED, "The member as they are now.", default=None)
