"""Markers."""

from strawberry import Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.map import markers as commands
from fogline.gates import INHERITED, AlsoNeeds, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.map.markers import Marker
from fogline.schema.characters import characters
from fogline.schema.map import maps as types
from fogline.schema.shared import Connection
from fogline.storage.db.repository import PageRequest
from fogline.views.map.maps import KnownMap
from fogline.views.map.markers import guild_pins_of, markers_on


@extends(types.MapView, INHERITED, "The notes on this map, oldest first.", scope=Scope.MAP_READ)
async def markers(
    map: Parent[KnownMap],
    first: int | None = 100,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Marker]:
    return Connection(
        page=await markers_on(map.ctx, map.holder_id, PageRequest.of(first, after, last, before))
    )


@extends(
    characters.Character,
    SELF,
    "The markers of every guild whose archive they may read, oldest first. Also needs MAP_READ.",
    scope=Scope.GUILD_READ,
    scope_for=lambda _: Scope.MAP_READ,
)
async def guild_pins(
    character: Parent[Character], info: Info, first: int | None = 100, after: str | None = None
) -> Connection[Marker] | None:
    return Connection(
        page=await guild_pins_of(info.context.read_context, character.id, PageRequest.of(first, after))
    )


@extends(
    types.Marker,
    INHERITED,
    "Who placed it. Null for the game master, a deleted character, and a guild's pin from the first release.",
)
async def author(marker: Parent[Marker], info: Info) -> Character | None:
    return await info.context.load.character.load(marker.author_id)


@extends(
    types.Marker, INHERITED, "Who last moved or rewrote it. On a guild's map, that need not be its author."
)
async def editor(marker: Parent[Marker], info: Info) -> Character | None:
    return await info.context.load.character.load(marker.editor_id)


@mutation(
    Scope.MAP_WRITE,
    "Puts a note on a hex.",
    checks=[AlsoNeeds(scope, "input.mapId", "map_gld_*") for scope in (Scope.GUILD_READ, Scope.GUILD_WRITE)],
)
async def place_marker(info: Info, input: types.PlaceMarkerInput) -> types.PlaceMarkerPayload:
    marker = await info.context.run_command(
        commands.place_marker, input.map_id, input.hex.hex, input.kind, input.text
    )
    return types.PlaceMarkerPayload(marker=marker)


@mutation(Scope.MAP_WRITE, "Moves or rewrites a marker.", shows=Scope.MAP_READ)
async def edit_marker(info: Info, input: types.EditMarkerInput) -> types.EditMarkerPayload:
    hex = input.hex.hex if input.hex else None
    marker = await info.context.run_command(
        commands.edit_marker, input.marker_id, hex, input.kind, input.text
    )
    return types.EditMarkerPayload(marker=marker)


@mutation(Scope.MAP_WRITE, "Deletes a marker.")
async def delete_marker(info: Info, input: types.DeleteMarkerInput) -> types.DeleteMarkerPayload:
    await info.context.run_command(commands.delete_marker, input.marker_id)
    return types.DeleteMarkerPayload(marker_id=input.marker_id)
