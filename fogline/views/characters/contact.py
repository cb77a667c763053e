"""Whether two characters are in touch, which is what lets word pass between them."""

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character
from fogline.views.context import ReadContext
from fogline.views.guilds.guilds import guild_ids_of


async def are_in_touch(ctx: ReadContext, requester: Requester, one: Character, other: Character) -> bool:
    """Whether they share a hex, a party or a guild. A tie counts only if the requester's
    key could read it.
    """
    # `position` is where someone underway set out from, and not where they are.
    if one.stands_with(other) and not (one.expedition_id or other.expedition_id):
        return True
    if requester.has(Scope.EXPEDITIONS_READ) and one.party_id and one.party_id == other.party_id:
        return True
    return requester.has(Scope.GUILD_READ) and bool(
        set(await guild_ids_of(ctx, one.id)).intersection(await guild_ids_of(ctx, other.id))
    )
