"""API keys."""

from strawberry import ID

from fogline.auth.scopes import Scope, in_order
from fogline.auth.tokens import scopes_of
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Payload
from fogline.storage.characters.keys import Key


@output("A key, without its token.", of=Key)
class ApiKey:
    id: ID = field(INHERITED, "Pass it to `revokeApiKey`.")
    name: str = field(INHERITED, "As its maker wrote it.")
    scopes: list[Scope] = field(
        INHERITED, "What it may be used for.", at=lambda it: in_order(scopes_of(it.scopes))
    )
    created_at: DateTime = field(INHERITED, "When it was made.")
    expires_at: DateTime | None = field(INHERITED, "When it ends by itself, on the game clock.")
    guild_id: ID | None = field(INHERITED, "The one guild whose archive it reads, if it is limited so.")
    parent_id: ID | None = field(INHERITED, "The key that made it, and with which it ends.")


@input("A key no wider than the one that makes it, with which it ends.")
class CreateApiKeyInput:
    name: str = input_field("At most 120 characters.")
    scopes: list[Scope] = input_field("Some of the maker's own.")
    expires_at: DateTime | None = input_field(
        "On the game clock. By default, when its maker does.", default=None
    )
    guild_id: ID | None = input_field(
        "Limits it to reading this guild's archive, while its owner may. It sees nothing of the owner's own.",
        default=None,
    )


@input("Which key to end, with all the keys made from it.")
class RevokeApiKeyInput:
    key_id: ID = input_field("One that `Viewer.apiKeys` lists.")


@output("The answer to `createApiKey`.")
class CreateApiKeyPayload(Payload):
    key: Key | None = field(INHERITED, "The new key.", default=None)
    token: str | None = field(INHERITED, "Shown once.", default=None)


@output("The answer to `revokeApiKey`.")
class RevokeApiKeyPayload(Payload):
    key_id: ID | None = field(INHERITED, "The id that it had.", default=None)
