"""The game master's moderation. `recallExpedition` and `cancelContract` also accept ADMIN tokens."""

from fogline.auth.scopes import Scope
from fogline.commands.guilds import archive, ending
from fogline.commands.world import moderation
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema.shared import arguments
from fogline.schema.world import moderation as types

ADMIN = Scope.ADMIN


@mutation(ADMIN, "Takes a name off every chart that has it, those in archives too.", points=900)
async def strike_name(info: Info, input: types.StrikeNameInput) -> types.StrikeNamePayload:
    return types.StrikeNamePayload(
        struck=await info.context.run_command(moderation.strike_name, **arguments(input))
    )


@mutation(ADMIN, "Destroys an entry's chart, and rebuilds the merged map without it. Its provenance stays.")
async def withdraw_entry(info: Info, input: types.WithdrawEntryInput) -> types.WithdrawEntryPayload:
    return types.WithdrawEntryPayload(
        entry=await info.context.run_command(archive.withdraw_entry, input.entry_id)
    )


@mutation(ADMIN, "Ends a guild, and destroys its archive.", points=600)
async def disband_guild(info: Info, input: types.DisbandGuildInput) -> types.DisbandGuildPayload:
    await info.context.run_command(ending.end_guild, input.guild_id)
    return types.DisbandGuildPayload(guild_id=input.guild_id)


@mutation(ADMIN, "Removes what a player wrote, from one thing or from everywhere.", points=900)
async def remove_text(info: Info, input: types.RemoveTextInput) -> types.RemoveTextPayload:
    return types.RemoveTextPayload(
        removed=await info.context.run_command(moderation.remove_text, input.id, input.text)
    )
