"""Images of places, behind the gates of the places themselves, and the public sheet of tiles."""

import asyncio

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from fogline.auth.scopes import Scope
from fogline.commands.places.admin import put_images
from fogline.commands.world.tile_art import put_sheet
from fogline.resolvers.context import Context
from fogline.rules.places.places import Zoom
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_found
from fogline.server.routes.route_auth import admitted_context, body_of
from fogline.server.services import AppServices
from fogline.storage.places.places import load_webp
from fogline.storage.world.tile_art import load_sheet, tile_art
from fogline.views.places.places import may_see_image
from fogline.worlds.places.images import MAX_BYTES, Picture, as_tile_sheet, at_every_zoom, at_one_zoom

BYTES_A_POINT = 2000
# A browser may keep an image, but must ask before each use: the right to see it can end.
_HEADERS = {
    "cache-control": "private, no-cache",
    "vary": "Authorization, Fogline-Character",
    "x-content-type-options": "nosniff",
}


def image_routes(services: AppServices) -> APIRouter:
    routes, rates = APIRouter(), services.operations.rates
    # One at a time, since the largest image takes half a gigabyte of memory.
    decoder = asyncio.Lock()

    @routes.api_route("/images/{image_id}", methods=["GET", "HEAD"])
    async def image(request: Request, image_id: str) -> Response:
        context = await admitted_context(services, request, Scope.MAP_READ)
        sql = context.read_context.sql
        is_sheet = await tile_art.count(sql, id=image_id)
        if is_sheet or await may_see_image(*context.view, image_id):
            headers = _HEADERS | {"etag": f'"{image_id}"'}
            if headers["etag"] in request.headers.get("if-none-match", ""):
                return Response(status_code=304, headers=headers)
            if webp := await (load_sheet if is_sheet else load_webp)(sql, image_id):
                rates.charge(context.requester, len(webp) // BYTES_A_POINT)
                return Response(webp, media_type="image/webp", headers=headers)
        raise HTTPException(404, not_found("image").message, _HEADERS)

    @routes.put("/places/{place_id}/image")
    async def upload(request: Request, place_id: str, zoom: str | None = None) -> Response:
        context = await admitted_context(services, request, Scope.ADMIN)
        try:
            level = await _level(context, place_id, zoom)
            data = await body_of(request, MAX_BYTES)
            async with decoder:
                pictures = await asyncio.to_thread(_pictures, data, level)
            context.mutation = {
                "mutation": "PUT /places/{id}/image",
                "input": {"placeId": place_id, "zoom": level and level.name},
            }
            made = await context.run_command(put_images, place_id, pictures)
        except Refusal as refusal:
            raise HTTPException(
                404 if refusal.code is ErrorCode.NOT_FOUND else 400, refusal.message
            ) from refusal
        listed = [
            {
                "id": it.id,
                "zoom": it.zoom.name,
                "width": it.width,
                "height": it.height,
                "url": context.prefix + it.url,
            }
            for it in made
        ]
        return JSONResponse({"images": listed})

    @routes.put("/world/tiles")
    async def upload_sheet(request: Request) -> Response:
        context = await admitted_context(services, request, Scope.ADMIN)
        try:
            data = await body_of(request, MAX_BYTES)
            async with decoder:
                sheet = await asyncio.to_thread(as_tile_sheet, data)
        except Refusal as refusal:
            raise HTTPException(400, refusal.message) from refusal
        context.mutation = {"mutation": "PUT /world/tiles", "input": {}}
        art = await context.run_command(put_sheet, sheet)
        url = f"{context.prefix}/images/{art.id}"
        return JSONResponse({"columns": art.columns, "rows": art.rows, "url": url})

    return routes


async def _level(context: Context, place_id: str, zoom: str | None) -> Zoom | None:
    """The zoom level to upload. None means every level."""
    place = await context.load.place.load(place_id)
    if place is None:
        raise not_found("place")
    if zoom is not None and zoom.upper() not in Zoom.__members__:
        raise invalid(f"`zoom` is one of {', '.join(Zoom.__members__)}. Leave it out to make them all.")
    level = None if zoom is None else Zoom[zoom.upper()]
    if not place.row.kind.is_encounter:
        return level
    if level not in (None, Zoom.CITY):
        raise invalid("An encounter has one image. Leave out `zoom`.")
    return Zoom.CITY


def _pictures(data: bytes, level: Zoom | None) -> dict[Zoom, Picture]:
    return at_every_zoom(data) if level is None else {level: at_one_zoom(data)}
