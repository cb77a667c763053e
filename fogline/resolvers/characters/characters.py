"""The viewer, the world, and what a character has to show."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.rules.characters.characters import Character
from fogline.rules.characters.codex import AreaCompletion, CodexEntry
from fogline.rules.world.atlas import Atlas
from fogline.schema.characters import characters as types
from fogline.schema.shared import Connection, Query
from fogline.schema.world.world import World
from fogline.storage.db.repository import PageRequest
from fogline.views.characters import characters as views
from fogline.views.characters.characters import codex_entries
from fogline.views.context import ReadContext
from fogline.views.map.maps import KnownMap


@extends(Query, INHERITED, "Who this token is, and what it may do.")
def viewer(info: Info) -> Requester:
    return info.context.requester


@extends(Query, INHERITED, "What the game has published to everyone.")
def world(info: Info) -> ReadContext:
    return info.context.read_context


@extends(World, INHERITED, "Its regions, areas, towns, main roads, coasts and landmarks.")
async def atlas(info: Info) -> Atlas:
    return await info.context.load.atlas()


@extends(types.Viewer, INHERITED, "The token's character. Null for a game master's token.")
async def character(viewer: Parent[Requester], info: Info) -> Character | None:
    return await info.context.load.character.load(viewer.character_id)


@extends(types.Character, SELF, "What they know of the world.", scope=Scope.MAP_READ)
def map(character: Parent[Character], info: Info) -> KnownMap | None:
    return info.context.map_of(character.id)


@extends(
    types.Character,
    SELF,
    "For each area of the atlas.",
    scope=Scope.MAP_READ,
    cost=Weight(points=100, length=50),
)
async def area_completion(character: Parent[Character], info: Info) -> list[AreaCompletion] | None:
    return await views.area_completion(info.context.read_context, character.id)


@extends(types.Character, SELF, "Their honours, oldest first.", scope=Scope.MAP_READ)
async def codex(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[CodexEntry] | None:
    return Connection(
        page=await codex_entries(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )
