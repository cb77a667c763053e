"""A character's tokens, and the end of a character."""

import re
from dataclasses import replace

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.commands.characters.parties import disband
from fogline.commands.charts.holding import destroy_all
from fogline.commands.due import end_expedition, settle_everything
from fogline.commands.game import Act, alone
from fogline.commands.guilds.ending import end_guild
from fogline.commands.trade.contracts import close
from fogline.rules.guilds.guilds import GuildRank
from fogline.rules.refusals import not_found
from fogline.rules.trade.trade import ContractStatus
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


async def revoke_tokens(act: Act, character_id: str) -> int:
    """Returns how many tokens and keys it ended."""
    owned = keys.c.character_id == (await act.character(character_id, "characterId")).id
    count = await keys.count(act.tx, owned, in_force(act.now))
    await revoke_keys(act.tx, owned)
    return count


async def revoke_issued_tokens(act: Act, key_id: str) -> int:
    """Ends what a game master's key issued to characters, even if that key has itself been revoked."""
    if not re.fullmatch(f"{Kind.KEY}_[a-z2-7]{{16}}", key_id):
        raise not_found("key", "keyId")
    issued = keys.c.issuers.contains(key_id, autoescape=True)
    count = await keys.count(act.tx, issued, in_force(act.now))
    await revoke_keys(act.tx, issued)
    return count


async def reissue_token(act: Act, character_id: str, keep_others: bool) -> str:
    character = await act.character(character_id, "characterId")
    if not keep_others:
        await revoke_tokens(act, character.id)
    return await issue_token(act.tx, character.name, character.id, PLAYER_SCOPES, act.requester.key_line)


@alone
async def delete_character(act: Act, character_id: str) -> None:
    """What they made for others stays: charts that others hold, lineage, and archive entries."""
    await settle_everything(act)
    id = (character := await act.character(character_id, "characterId")).id
    underway = await expeditions.get(act.tx, character.expedition_id)
    if underway and underway.leader_id == id:
        await end_expedition(act, underway.id)
    for party in await parties.all(act.tx, parties.c.leader_id == id):
        await disband(act, party.id)
    for contract in await contracts.all(
        act.tx, contracts.c.poster_id == id, contracts.c.status == ContractStatus.OPEN
    ):
        await close(act, contract, ContractStatus.CANCELLED)
    await destroy_all(act, charts.c.holder_id == id)
    for led in await memberships.all(
        act.tx, memberships.c.character_id == id, memberships.c.rank == GuildRank.LEADER
    ):
        await _pass_on(act, led.guild_id, id)
    await end_votes_of(act.tx, id)
    await grants.remove(act.tx, grants.c.audience_id == id)
    await markers.remove(act.tx, markers.c.holder_id == id)
    await merge_log.remove(act.tx, merge_log.c.holder_id == id)
    await erase_map(act.tx, id)
    await characters.remove(act.tx, characters.c.id == id)
    act.tx.notify(id)


async def _pass_on(act: Act, guild_id: str, leader_id: str) -> None:
    """To the member of highest rank who joined first. With none, the guild ends."""
    others = await memberships.all(
        act.tx, memberships.c.guild_id == guild_id, memberships.c.character_id != leader_id
    )
    if heir := max(others, key=lambda member: member.rank, default=None):
        await memberships.save(act.tx, replace(heir, rank=GuildRank.LEADER))
    else:
        await end_guild(act, guild_id)
