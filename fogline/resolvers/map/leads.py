"""Hearsay, and the leads that come of it."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.map import rumors
from fogline.commands.observe import hearsay
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex
from fogline.rules.map.rumors import Rumor
from fogline.schema.characters import characters
from fogline.schema.map import leads as types
from fogline.schema.shared import Connection, as_hexes
from fogline.storage.db.repository import PageRequest
from fogline.views.map.rumors import rumors_told_to


@extends(
    characters.Character,
    SELF,
    "What other players have told them, newest first.",
    scope=Scope.MAP_READ,
    name="rumors",
)
async def rumors_heard(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Rumor] | None:
    return Connection(
        page=await rumors_told_to(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.Rumor, INHERITED, "Who told it. Null if they have been deleted.")
async def teller(rumor: Parent[Rumor], info: Info) -> Character | None:
    return await info.context.load.character.load(rumor.teller_id)


@extends(types.Rumor, INHERITED, "The leads that came with it. Those to concealed sites need CONTENT_READ.")
def leads(rumor: Parent[Rumor], info: Info) -> list[Hex]:
    return rumor.leads_at(info.context.requester.depth)


@mutation(
    Scope.ADMIN,
    "Lets a character hear of some hexes, as they are now, with leads to the sites nearby.",
    points=500,
)
async def tell_rumor(info: Info, input: types.TellRumorInput) -> types.TellRumorPayload:
    told = await info.context.run_command(hearsay.tell_rumor, input.character_id, as_hexes(input.hexes))
    return types.TellRumorPayload(character=told)


@mutation(
    Scope.ADMIN,
    "Lets a character hear of a hex and its neighbours, with leads to the sites nearby.",
    points=500,
)
async def read_paper_map(info: Info, input: types.ReadPaperMapInput) -> types.ReadPaperMapPayload:
    reader = await info.context.run_command(hearsay.read_paper_map, input.character_id, input.hex.hex)
    return types.ReadPaperMapPayload(character=reader)


@mutation(
    Scope.MAP_WRITE,
    "Tells another character of a hex, with the leads that the requester's map has nearby.",
    points=500,
)
async def pass_rumor(info: Info, input: types.PassRumorInput) -> types.PassRumorPayload:
    await info.context.run_command(rumors.pass_rumor, input.character_id, input.hex.hex)
    return types.PassRumorPayload(character_id=input.character_id)


@mutation(
    Scope.MAP_WRITE,
    "Takes a player's rumor off the map, but for what is known otherwise.",
    also=[Scope.MAP_READ],
)
async def dismiss_rumor(info: Info, input: types.DismissRumorInput) -> types.DismissRumorPayload:
    dismissed = await info.context.run_command(rumors.dismiss_rumors, input.rumor_id, input.teller_id)
    return types.DismissRumorPayload(dismissed=dismissed)
