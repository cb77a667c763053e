"""Any map that the key may read, as a picture or as GeoJSON."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from weakref import WeakValueDictionary

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import StreamingResponse

from fogline import pacing
from fogline.auth.access import holder_of, may_read_map, scope_to_read
from fogline.auth.scopes import Scope
from fogline.resolvers.context import Context
from fogline.rules.hexes import Size
from fogline.rules.refusals import not_found
from fogline.server.errors import Rejected
from fogline.server.routes.geojson import feature_collection
from fogline.server.routes.parameters import number, query_parameters
from fogline.server.routes.previews import MOST_PIXELS, PIXELS
from fogline.server.routes.route_auth import admitted_context, authenticated_context, http_error
from fogline.server.services import AppServices
from fogline.server.transport.negotiation import encoding
from fogline.server.transport.sending import compressed
from fogline.views.map.maps import KnownMap
from fogline.views.map.parts import MapPart, TooManyHexes
from fogline.worlds.draft import WorldError
from fogline.worlds.pictures.options import check_pixels

MOST_HEXES = {"png": 100_000, "geojson": 40_000}  # known ones, in one file
AT_ONCE, MOST_WAITING = 2, 4  # for a worker, and for each character
PART = ("column", "row", "columns", "rows")
_PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


class Turns:
    """Bounds the memory that files take. Each owner has one place in the line, so none can fill it."""

    def __init__(self) -> None:
        self._room, self._waiting = asyncio.Semaphore(AT_ONCE), Counter[str]()
        self._own: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, owner: str) -> AsyncIterator[None]:
        if self._waiting[owner] >= MOST_WAITING:
            why = f"You are waiting for {MOST_WAITING} maps already."
            raise HTTPException(429, why, {"retry-after": "1"})
        self._waiting[owner] += 1
        try:
            async with self._own.setdefault(owner, asyncio.Lock()), self._room:
                yield
        finally:
            self._waiting -= Counter([owner])


def map_routes(services: AppServices) -> APIRouter:
    router, operations, turns = APIRouter(), services.operations, Turns()

    @router.api_route("/maps/{map_id}.{form}", methods=["GET", "HEAD"])
    async def map_file(request: Request, map_id: str, form: str) -> Response:
        context = await admitted_context(services, request, None)
        if form not in MOST_HEXES:
            raise HTTPException(404, "Ask for /maps/{id}.png or /maps/{id}.geojson.")
        requester, meter = context.requester, pacing.Meter()
        with query_parameters(request, *PART, *["pixels"] * (form == "png")) as given:
            part = _part(given, context.read_context.world.size)
            check_pixels(pixels := number(given, "pixels", int, PIXELS), MOST_PIXELS)
        await _readable(context, map_id)
        try:
            async with turns.turn(requester.owner_id or requester.identity):
                # The key, or its right to the map, may have ended during the wait.
                context = await authenticated_context(services, request, None)
                map = await _readable(context, map_id)
                with pacing.metered(meter):
                    if form == "png":
                        response = await _picture(map, part, pixels)
                    else:
                        pieces = await feature_collection(operations, context, map, part, MOST_HEXES[form])
                        response = await _geojson(request, pieces)
        except TooManyHexes as error:
            fix = "Ask for a part, with column, row, columns and rows."
            why = f"One .{form} holds at most {MOST_HEXES[form]:,} known hexes. {fix}"
            raise HTTPException(400, why) from error
        except Rejected as rejected:
            raise http_error(rejected) from rejected
        finally:
            operations.rates.charge(requester, meter.charged)
        response.raw_headers += operations.rates.headers(requester)
        return response

    return router


def _part(given: dict[str, str], size: Size) -> MapPart | None:
    if not given.keys() & PART:
        return None
    if lacking := [name for name in PART if name not in given]:
        raise WorldError(f"A part needs all of {', '.join(PART)}. This lacks {', '.join(lacking)}.")
    column, row, columns, rows = (number(given, name, int, 20) for name in PART)
    if min(columns, rows) < 1:
        raise WorldError("columns and rows must be at least 1.")
    part = MapPart.within(size, column, row, columns, rows)
    if not (part.columns and part.rows):
        raise WorldError(f"That part lies outside the world, which is {size}.")
    return part


async def _readable(context: Context, map_id: str) -> KnownMap:
    """What `mapView` would give."""
    ctx, requester = context.view
    for scope in Scope.MAP_READ, scope_to_read(map_id):
        if scope and scope not in requester.scopes:  # which the id's form alone decides
            raise HTTPException(404, f"This key reads no such map: it lacks {scope.name}.", _PRIVATE)
    if not await may_read_map(ctx.sql, requester, holder_of(map_id), ctx.world.id, ctx.now):
        raise _missing()
    return context.map_of(holder_of(map_id))


def _missing() -> HTTPException:
    return HTTPException(404, not_found("map").message, _PRIVATE)


async def _picture(map: KnownMap, part: MapPart | None, pixels: int) -> Response:
    # NumPy and Pillow are loaded on first use, which takes too long for the event loop.
    await asyncio.to_thread(import_module, "fogline.views.map.pictures")
    from fogline.views.map.pictures import fogged_png

    png = await fogged_png(map, pixels, part, MOST_HEXES["png"])
    return Response(png, headers=_PRIVATE, media_type="image/png")


async def _geojson(request: Request, pieces: list[bytes] | None) -> Response:
    if pieces is None:
        raise _missing()
    headers = dict(_PRIVATE)
    if packing := encoding(request.headers.get("accept-encoding", "").encode("latin-1"), b"zstd", b"gzip"):
        pieces, headers["content-encoding"] = await compressed(pieces, packing), packing.decode()
    headers["content-length"] = str(sum(map(len, pieces)))
    return StreamingResponse(_sent(pieces), headers=headers, media_type="application/geo+json")


async def _sent(pieces: list[bytes]) -> AsyncIterator[bytes]:
    pieces.reverse()
    while pieces:
        yield pieces.pop()
        await asyncio.sleep(0)
