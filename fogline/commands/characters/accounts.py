"""The game master's commands to revoke and reissue a character's tokens, and to delete a character."""

import re
from dataclasses import replace

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.commands.characters.parties import disband
from fogline.commands.charts.holding import destroy_all
from fogline.commands.due import end_expedition, settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.commands.guilds.ending import end_guild
from fogline.commands.guilds.members import tell_of_member
from fogline.commands.guilds.orders import release_claims
from fogline.commands.trade.contracts import close
from fogline.rules.characters.activity import ActivityKind
from fogline.rules.guilds.guilds import GuildRank
from fogline.rules.refusals import not_found
from fogline.rules.trade.trade import ContractStatus
from fogline.storage.characters.activity import erase_activity
from fogline.storage.characters.apps import apps, signed_in_to
from fogline.storage.characters.characters import characters, parties
from fogline.storage.characters.keys import keys, revoke_keys
from fogline.storage.charts.charts import charts, grants
from fogline.storage.charts.names import end_votes_of
from fogline.storage.expeditions.expeditions import expeditions
from fogline.storage.guilds.guilds import memberships
from fogline.storage.ids import Kind
from fogline.storage.map.maps import erase_map, markers, merge_log
from fogline.storage.trade.trade import contracts
from fogline.views.characters.keys import in_force


async def revoke_tokens(ctx: CommandContext, character_id: str) -> int:
    """Revokes all of a character's tokens and keys. Returns how many were still valid."""
    owned = keys.c.character_id == (await ctx.character(character_id, "characterId")).id
    count = await keys.count(ctx.tx, owned, in_force(ctx.now))
    await revoke_keys(ctx.tx, owned)
    return count


async def revoke_issued_tokens(ctx: CommandContext, key_id: str) -> int:
    """Revokes the tokens that a game master's key issued, even if that key has itself been revoked."""
    if not re.fullmatch(f"{Kind.KEY}_[a-z2-7]{{16}}", key_id):
        raise not_found("key", "keyId")
    issued = keys.c.issuers.contains(key_id, autoescape=True)
    count = await keys.count(ctx.tx, issued, in_force(ctx.now))
    await revoke_keys(ctx.tx, issued)
    return count


async def reissue_token(ctx: CommandContext, character_id: str, keep_others: bool) -> str:
    character = await ctx.character(character_id, "characterId")
    if not keep_others:
        await revoke_tokens(ctx, character.id)
    return await issue_token(ctx.tx, character.name, character.id, PLAYER_SCOPES, ctx.requester.key_ancestry)


@exclusive
async def delete_character(ctx: CommandContext, character_id: str) -> None:
    """Deletes a character. Charts of theirs that others hold, lineage and archive entries remain."""
    await settle_everything(ctx)
    id = (character := await ctx.character(character_id, "characterId")).id
    underway = await expeditions.get(ctx.tx, character.expedition_id)
    if underway and underway.leader_id == id:
        await end_expedition(ctx, underway.id)
    for party in await parties.all(ctx.tx, parties.c.leader_id == id):
        await disband(ctx, party.id)
    for contract in await contracts.all(
        ctx.tx, contracts.c.poster_id == id, contracts.c.status == ContractStatus.OPEN
    ):
        await close(ctx, contract, ContractStatus.CANCELLED)
    await destroy_all(ctx, charts.c.holder_id == id)
    for member in await memberships.all(ctx.tx, character_id=id):
        await tell_of_member(ctx, ActivityKind.MEMBER_LEFT, member.guild_id, id)
        await release_claims(ctx, member)
        if member.rank is GuildRank.LEADER:
            await _pass_on_leadership(ctx, member.guild_id, id)
    await revoke_keys(ctx.tx, signed_in_to(apps.c.owner_id == id))
    await end_votes_of(ctx.tx, id)
    await grants.remove(ctx.tx, grants.c.audience_id == id)
    await markers.remove(ctx.tx, markers.c.holder_id == id)
    await merge_log.remove(ctx.tx, merge_log.c.holder_id == id)
    await erase_map(ctx.tx, id)
    await erase_activity(ctx.tx, id)
    await characters.remove(ctx.tx, characters.c.id == id)
    ctx.tx.notify(id)


async def _pass_on_leadership(ctx: CommandContext, guild_id: str, leader_id: str) -> None:
    """The highest-ranking member takes over, the earliest to join if several tie.

    With no one left, the guild ends.
    """
    others = await memberships.all(
        ctx.tx, memberships.c.guild_id == guild_id, memberships.c.character_id != leader_id
    )
    if heir := max(others, key=lambda member: member.rank, default=None):
        await tell_of_member(ctx, ActivityKind.MEMBER_CHANGED, guild_id, heir.character_id)
        await memberships.save(ctx.tx, replace(heir, rank=GuildRank.LEADER))
    else:
        await end_guild(ctx, guild_id)
