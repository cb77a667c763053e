"""The game master's pictures of a world, and making the previewed world the real one."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from fogline.auth.scopes import Scope
from fogline.commands.world.worlds import WorldExists, check_room, install_world
from fogline.rules.hexes import Size
from fogline.rules.ruleset import Rules
from fogline.rules.world.heights import SEA_LEVEL
from fogline.server.routes.parameters import number, query_parameters
from fogline.server.routes.route_auth import authenticated_context, requester_of
from fogline.server.routes.world_files import conflict
from fogline.server.services import AppServices
from fogline.views.truth import true_relief
from fogline.worlds.draft import WorldError
from fogline.worlds.pictures.options import Sun, check_pixels

# NumPy and Pillow are imported on first use, so that a worker which draws nothing does not carry them.
if TYPE_CHECKING:
    from fogline.worlds.pictures.studio import Studio

T = TypeVar("T")

MOST_HEXES = 100_000
PIXELS, MOST_PIXELS = 1000, 2048
MOST_WAITING = 8
RECIPE = ("seed", "size", "sea_level")
LOOK = ("sun_direction", "sun_height", "sun_intensity", "pixels")
_PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


class RenderQueue:
    """Does one long job at a time, off the event loop."""

    def __init__(self, rules: Rules | None = None) -> None:
        self._rules, self._lock, self._waiting = rules, asyncio.Lock(), 0

    @cached_property
    def studio(self) -> "Studio":
        from fogline.worlds.pictures.studio import Studio

        return Studio(self._rules)

    async def ready(self) -> None:
        """Imports NumPy and the generator in a thread, since that would block the event loop for too long."""
        await asyncio.to_thread(lambda: self.studio)

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise HTTPException(
                429, f"{MOST_WAITING} pictures are waiting to be drawn.", {"retry-after": "2"}
            )
        self._waiting += 1
        try:
            async with self._lock:
                return await asyncio.to_thread(job)
        finally:
            self._waiting -= 1


def preview_routes(services: AppServices) -> APIRouter:
    router, render_queue = APIRouter(prefix="/world"), RenderQueue(services.game.rules)

    @router.get("/preview.png")
    async def preview(request: Request) -> Response:
        await requester_of(services, request, Scope.ADMIN)
        await render_queue.ready()
        with query_parameters(request, *RECIPE, *LOOK) as given:
            recipe, look = _recipe(given), _look(given)
        return _png(await render_queue.run(lambda: render_queue.studio.preview(*recipe, *look)))

    @router.get("/relief.png")
    async def relief(request: Request) -> Response:
        ctx = (await authenticated_context(services, request, Scope.ADMIN)).read_context
        await render_queue.ready()
        from fogline.worlds.pictures.terrain_layers import TerrainLayers

        with query_parameters(request, *LOOK) as given:
            look = _look(given)
        chunks, heights = await true_relief(ctx)
        if (await services.game.read_context()).world.id != ctx.world.id:
            raise HTTPException(409, "The world was replaced while it was being read. Ask again.")
        ground = await asyncio.to_thread(TerrainLayers.of_chunks, ctx.world.size, chunks, ctx.rules)
        del chunks  # a hundred times the size of `ground`, so free it before waiting in the queue
        return _png(await render_queue.run(lambda: render_queue.studio.relief(ground, heights, *look)))

    @router.post("/generate")
    async def generate(request: Request) -> Response:
        requester, database = await requester_of(services, request, Scope.ADMIN), services.game.database
        await render_queue.ready()
        from fogline.worlds import generator

        with query_parameters(request, *RECIPE, "replace") as given:
            seed, size, sea_level = _recipe(given)
            if given.get("replace", "false") not in ("true", "false"):
                raise WorldError("replace is true or false.")
        replace, rules = given.get("replace") == "true", services.game.rules
        try:
            await check_room(database, replace)
            draft = await render_queue.run(
                lambda: generator.generate(seed, size, sea_level=sea_level, rules=rules)
            )
            made = await install_world(database, draft, replace=replace, key_id=requester.key_id, rules=rules)
        except WorldExists as error:
            raise conflict(error) from error
        return JSONResponse({"world": {"id": made.id, "name": made.name, **size._asdict()}}, headers=_PRIVATE)

    return router


def _recipe(given: dict[str, str]) -> tuple[int, Size, float]:
    from fogline.worlds.generator.recipe import check_recipe, read_sea_level, read_seed, read_size

    seed, size = read_seed(given.get("seed", "")), read_size(given.get("size", "160x120"))
    sea_level = read_sea_level(given.get("sea_level", str(SEA_LEVEL)))
    check_recipe(seed, size, sea_level)
    if size.columns * size.rows > MOST_HEXES:
        raise WorldError(
            f"The server generates at most {MOST_HEXES:,} hexes. For more, use `fogline world generate`."
        )
    return seed, size, sea_level


def _look(given: dict[str, str]) -> tuple[Sun, int]:
    pixels = number(given, "pixels", int, PIXELS)
    check_pixels(pixels, MOST_PIXELS)
    sun = {name: number(given, f"sun_{name}", float, default) for name, default in vars(Sun()).items()}
    return Sun(**sun), pixels


def _png(picture: bytes) -> Response:
    return Response(picture, headers=_PRIVATE, media_type="image/png")
