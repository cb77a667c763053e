"""Hearsay, and the leads that come of it."""

from fogline.auth.scopes import Scope
from fogline.commands import rumors
from fogline.commands.observe import hearsay
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema import leads as types
from fogline.schema.shared import as_hexes


@mutation(
    Scope.ADMIN, "Lets a character hear of some hexes, as they are now, with leads to the sites nearby."
)
async def tell_rumor(info: Info, input: types.TellRumorInput) -> types.TellRumorPayload:
    told = await info.context.act(hearsay.tell_rumor, input.character_id, as_hexes(input.hexes))
    return types.TellRumorPayload(character=told)


@mutation(Scope.ADMIN, "Lets a character hear of a hex and its neighbours, with leads to the sites nearby.")
async def read_paper_map(info: Info, input: types.ReadPaperMapInput) -> types.ReadPaperMapPayload:
    reader = await info.context.act(hearsay.read_paper_map, input.character_id, input.hex.hex)
    return types.ReadPaperMapPayload(character=reader)


@mutation(
    Scope.MAP_WRITE, "Tells another character of a hex, with the leads that the requester's map has nearby."
)
async def pass_rumor(info: Info, input: types.PassRumorInput) -> types.PassRumorPayload:
    await info.context.act(rumors.pass_rumor, input.character_id, input.hex.hex)
    return types.PassRumorPayload(character_id=input.character_id)
