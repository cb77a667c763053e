"""What a host needs to add its own fields to the game's schema.

    @extends(Character, SELF, "Their rank in the game's own ladder.", scope=Scope.MAP_READ)
    async def rank(character: Parent[Character]) -> int | None:
        return await ladder.rank_of(character.external_id)

    app = create_app(settings, resolvers=[rank])

Every field of every added type must declare a gate, or `create_app` raises `SchemaError`.
"""

from strawberry import Parent

from fogline.auth.gates import GAME_MASTER, SELF, knows
from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.gates import INHERITED, Gate, SchemaError, Weight, extends, field, input, input_field, output
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.map.records import KnowledgeState
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.schema.characters.characters import Character
from fogline.schema.map.tiles import Tile
from fogline.schema.shared import Hex, HexInput, Mutation, Payload, Query

__all__ = [
    "GAME_MASTER",
    "INHERITED",
    "SELF",
    "Character",
    "Gate",
    "Hex",
    "HexInput",
    "Info",
    "KnowledgeState",
    "Mutation",
    "Parent",
    "Payload",
    "Query",
    "Requester",
    "SchemaError",
    "Scope",
    "Tile",
    "Weight",
    "extends",
    "field",
    "input",
    "input_field",
    "invalid",
    "knows",
    "mutation",
    "not_allowed",
    "not_found",
    "output",
]
