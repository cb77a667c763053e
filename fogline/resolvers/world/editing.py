"""The game master's edits to tiles, areas and the atlas."""

import asyncio
from collections.abc import Sequence

from fogline.auth.scopes import Scope
from fogline.commands.world import areas as area_commands
from fogline.commands.world import atlas, sites, tiles
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.world.atlas import AtlasPlace, Line
from fogline.rules.world.land import TrueSite
from fogline.rules.world.tile_fields import TileFields
from fogline.schema.map.tile_fields import values_in
from fogline.schema.shared import HexInput, as_hexes
from fogline.schema.world import editing as types

ADMIN = Scope.ADMIN


@mutation(ADMIN, "Changes the truth and tells no one.", points=600)
async def edit_tiles(info: Info, input: types.EditTilesInput) -> types.EditTilesPayload:
    return types.EditTilesPayload(
        edited=await info.context.run_command(
            tiles.edit_tiles, as_edits(input.tiles, info.context.game.rules.fields)
        )
    )


@mutation(ADMIN, "Renames or changes a whole site, which keeps its place.", points=900)
async def edit_site(info: Info, input: types.EditSiteInput) -> types.EditSitePayload:
    changes = input.name, input.kind, input.concealed, input.in_atlas
    return types.EditSitePayload(
        edited=await info.context.run_command(sites.edit_site, input.hex.hex, *changes)
    )


@mutation(ADMIN, "Names a stretch of the world. Players see it once the atlas is published.", points=600)
async def create_area(info: Info, input: types.CreateAreaInput) -> types.CreateAreaPayload:
    area = await info.context.run_command(
        area_commands.create_area, input.name, input.region, input.change_rate, as_hexes(input.hexes)
    )
    return types.CreateAreaPayload(area=area)


@mutation(ADMIN, "Changes an area. Players see it once the atlas is published.", points=600)
async def edit_area(info: Info, input: types.EditAreaInput) -> types.EditAreaPayload:
    held = None if input.hexes is None else as_hexes(input.hexes)
    area = await info.context.run_command(
        area_commands.edit_area, input.area_id, input.name, input.region, input.change_rate, held
    )
    return types.EditAreaPayload(area=area)


@mutation(ADMIN, "Deletes an area. It stays in the atlas until that is published.", points=600)
async def delete_area(info: Info, input: types.DeleteAreaInput) -> types.DeleteAreaPayload:
    await info.context.run_command(area_commands.delete_area, input.area_id)
    return types.DeleteAreaPayload(area_id=input.area_id)


@mutation(ADMIN, "Draws the atlas afresh from the truth, for everyone.", points=900)
async def publish_atlas(info: Info, input: types.PublishAtlasInput) -> types.PublishAtlasPayload:
    return types.PublishAtlasPayload(atlas=await info.context.run_command(atlas.publish_atlas, input.parts))


@mutation(ADMIN, "Publishes towns, landmarks, roads or coasts exactly as given.")
async def edit_atlas(info: Info, input: types.EditAtlasInput) -> types.EditAtlasPayload:
    places: dict[str, Sequence[AtlasPlace]] = {
        name: [AtlasPlace(place.name, place.kind, place.hex.hex) for place in listed]
        for name, listed in (("towns", input.towns), ("landmarks", input.landmarks))
        if listed is not None
    }
    lines: dict[str, Sequence[Line]] = {
        name: await asyncio.to_thread(_lines, drawn)
        for name, drawn in (("roads", input.roads), ("coastlines", input.coastlines))
        if drawn is not None
    }
    return types.EditAtlasPayload(
        atlas=await info.context.run_command(atlas.edit_atlas, input.world_name, places, lines)
    )


def _lines(drawn: list[list[HexInput]]) -> list[Line]:
    return [tuple(as_hexes(line)) for line in drawn]


def as_edits(inputs: list[types.TileEdit], fields: TileFields) -> list[tiles.Edit]:
    return [
        tiles.Edit(
            each.hex.hex,
            values_in(each, fields),
            sets_site=each.site is not None,
            site=TrueSite(**vars(each.site.value)) if each.site and each.site.value else None,
            site_sealed=each.site_sealed,
        )
        for each in inputs
    ]
