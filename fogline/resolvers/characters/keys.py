"""API keys."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.commands.characters import keys as commands
from fogline.gates import INHERITED, AlsoNeeds, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema.characters import keys as types
from fogline.schema.characters.characters import Viewer
from fogline.schema.shared import Connection, arguments
from fogline.storage.characters.keys import Key
from fogline.storage.db.repository import PageRequest
from fogline.views.characters.keys import managed_keys


@extends(Viewer, INHERITED, "This token's own key. Null for a login by JWT, and when acting for a character.")
def key(viewer: Parent[Requester]) -> Key | None:
    return None if viewer.acting else viewer.key


@extends(
    Viewer,
    INHERITED,
    "For a token that the game issued, all its owner's keys. For a named key, itself and those made from it.",
    scope=Scope.KEYS,
)
async def api_keys(info: Info, first: int | None = 20, after: str | None = None) -> Connection[Key]:
    return Connection(page=await managed_keys(*info.context.view, PageRequest.of(first, after)))


@mutation(Scope.KEYS, "Makes a named key for a tool.", checks=[AlsoNeeds(Scope.GUILD_READ, "input.guildId")])
async def create_api_key(info: Info, input: types.CreateApiKeyInput) -> types.CreateApiKeyPayload:
    made, token = await info.context.run_command(commands.create_api_key, **arguments(input))
    return types.CreateApiKeyPayload(key=made, token=token)


@mutation(Scope.KEYS, "Ends a key, its streams, and every key made from it.")
async def revoke_api_key(info: Info, input: types.RevokeApiKeyInput) -> types.RevokeApiKeyPayload:
    await info.context.run_command(commands.revoke_api_key, input.key_id)
    return types.RevokeApiKeyPayload(key_id=input.key_id)
