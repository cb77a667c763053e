"""The game's tile art."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.commands.world import tile_art as commands
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.refusals import invalid
from fogline.rules.world.tile_art import TileArt
from fogline.schema.weights import STATEMENT
from fogline.schema.world import tile_art as types
from fogline.schema.world.world import World
from fogline.storage.world.tile_art import tile_art as stored


@extends(World, INHERITED, "Null unless the game master has given the game some.", cost=STATEMENT)
async def tile_art(info: Info) -> TileArt | None:
    return await stored.first(info.context.read_context.sql)


@extends(
    types.TileArt,
    INHERITED,
    "The sheet in WebP: a path on this server, new with each upload. Fetching it needs MAP_READ.",
)
def url(art: Parent[TileArt], info: Info) -> str:
    return f"{info.context.prefix}/images/{art.id}"


@mutation(Scope.ADMIN, "Says which tile draws what. Upload the sheet with `PUT /world/tiles`.", points=500)
async def set_tile_art(info: Info, input: types.SetTileArtInput) -> types.SetTileArtPayload:
    choices = types.as_choices(input.terrains), types.as_choices(input.squares)
    if not input.remove:
        art = await info.context.run_command(commands.set_tile_art, input.sample, *choices)
        return types.SetTileArtPayload(tile_art=art)
    if input.sample or choices != (None, None):
        raise invalid("Give nothing else with `remove`.", "remove")
    await info.context.run_command(commands.remove_tile_art)
    return types.SetTileArtPayload()
