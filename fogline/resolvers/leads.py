"""Hearsay, and the leads that come of it."""

from fogline.auth.scopes import Scope
from fogline.commands.observe import hearsay
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema import leads as types
from fogline.schema.shared import as_hexes


@mutation(Scope.ADMIN, "Lets a character hear of some hexes, as they are now.")
async def tell_rumor(info: Info, input: types.TellRumorInput) -> types.TellRumorPayload:
    told = await info.context.act(hearsay.tell_rumor, input.character_id, as_hexes(input.hexes))
    return types.TellRumorPayload(character=told)
