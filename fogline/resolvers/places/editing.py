"""The game master's commands on places, their images and their tokens."""

from fogline.auth.scopes import Scope
from fogline.commands.places import admin as commands
from fogline.commands.places import tokens
from fogline.commands.world import markers
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.places.places import Place
from fogline.schema.places import editing as types
from fogline.schema.shared import Connection, arguments
from fogline.schema.world.admin import Admin
from fogline.storage.db.repository import PageRequest
from fogline.views.places.places import KnownPlace, every_site_place

ADMIN = Scope.ADMIN


@extends(Admin, INHERITED, "Every settlement and wilderness, oldest first.", scope=ADMIN)
async def places(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownPlace]:
    return Connection(
        page=await every_site_place(info.context.read_context, PageRequest.of(first, after, last, before))
    )


@mutation(ADMIN, "Makes an empty place. Upload its picture with `PUT /places/{id}/image`.")
async def create_place(info: Info, input: types.CreatePlaceInput) -> types.CreatePlacePayload:
    place = await info.context.run_command(commands.create_place, **arguments(input))
    return types.CreatePlacePayload(place=await _known(info, place))


@mutation(
    ADMIN, "Generates the place in a site before any character opens it. Keeps one that is there.", points=900
)
async def generate_place(info: Info, input: types.GeneratePlaceInput) -> types.GeneratePlacePayload:
    place = await info.context.run_command(commands.generate_place, input.hex.hex)
    return types.GeneratePlacePayload(place=await _known(info, place))


@mutation(
    ADMIN,
    "Makes a site of a marker, and generates its place. A site of that kind that is there already is kept. "
    "The marker is deleted if its text is the site's name.",
    points=1200,
)
async def promote_marker(info: Info, input: types.PromoteMarkerInput) -> types.PromoteMarkerPayload:
    place = await info.context.run_command(markers.promote_marker, input.marker_id, input.name)
    return types.PromoteMarkerPayload(place=await _known(info, place))


@mutation(ADMIN, "Renames or describes a place, or publishes the world's.")
async def edit_place(info: Info, input: types.EditPlaceInput) -> types.EditPlacePayload:
    place = await info.context.run_command(commands.edit_place, **arguments(input))
    return types.EditPlacePayload(place=await _known(info, place))


@mutation(ADMIN, "Deletes a place with all that is in it. Its site stays opened for those who opened it.")
async def delete_place(info: Info, input: types.DeletePlaceInput) -> types.DeletePlacePayload:
    await info.context.run_command(commands.delete_place, input.place_id)
    return types.DeletePlacePayload(place_id=input.place_id)


@mutation(ADMIN, "Deletes a place's images, or one of them.")
async def delete_place_images(
    info: Info, input: types.DeletePlaceImagesInput
) -> types.DeletePlaceImagesPayload:
    place = await info.context.run_command(commands.delete_images, input.place_id, input.zoom)
    return types.DeletePlaceImagesPayload(place=await _known(info, place))


@mutation(ADMIN, "Puts a token on a place.")
async def create_place_token(info: Info, input: types.CreatePlaceTokenInput) -> types.CreatePlaceTokenPayload:
    return types.CreatePlaceTokenPayload(
        token=await info.context.run_command(tokens.create_token, **arguments(input))
    )


@mutation(ADMIN, "Moves, rewrites, hides or shows a token.")
async def edit_place_token(info: Info, input: types.EditPlaceTokenInput) -> types.EditPlaceTokenPayload:
    changes = {name: value for name, value in vars(input).items() if value is not None}
    if input.link_id is not None:
        changes["link_id"] = input.link_id.value
    if input.hex is not None:
        changes["hex"] = input.hex.value and input.hex.value.hex
    return types.EditPlaceTokenPayload(token=await info.context.run_command(tokens.edit_token, **changes))


@mutation(ADMIN, "Deletes a token.")
async def delete_place_token(info: Info, input: types.DeletePlaceTokenInput) -> types.DeletePlaceTokenPayload:
    await info.context.run_command(tokens.delete_token, input.token_id)
    return types.DeletePlaceTokenPayload(token_id=input.token_id)


async def _known(info: Info, place: Place) -> KnownPlace | None:
    return await info.context.load.place.load(place.id)
