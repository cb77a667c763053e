"""The game master's routes for importing and exporting a whole world."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.datastructures import UploadFile

from fogline.auth.scopes import Scope
from fogline.commands.world.updates import preview_update, update_world
from fogline.commands.world.worlds import (
    WorldExists,
    check_room,
    contents_of_world,
    copy_world,
    install_world,
)
from fogline.rules.world.world import World
from fogline.server.routes.route_auth import authenticated_context, body_of, parts_of, requester_of
from fogline.server.services import AppServices
from fogline.worlds.draft import Imported, Update, WorldDraft, WorldError
from fogline.worlds.files import MAX_WORLD_BYTES, Upload, file_name
from fogline.worlds.formats import WRITERS, import_world, read_update
from fogline.worlds.layouts import Layout
from fogline.worlds.subprocesses import in_subprocess

T = TypeVar("T")

MAX_FILES = 64
LONGEST_IN_PROCESS = 8 * 2**20  # bytes
_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv"}
_PARTS = "Send one `file`, at most one `legend`, and for a Tiled map any number of `tileset` and `template`."


def transfer_routes(services: AppServices) -> APIRouter:
    router, game, database = APIRouter(), services.game, services.game.database
    # An import or export holds a whole world in memory, so a worker does one at a time.
    lock = asyncio.Lock()

    @router.get("/world/export.{form}")
    async def export_world(request: Request, form: str) -> Response:
        await authenticated_context(services, request, Scope.ADMIN)
        if form not in WRITERS:
            raise HTTPException(404, "Ask for /world/export.json or /world/export.csv.")
        async with lock:
            data = await asyncio.to_thread(WRITERS[form], await copy_world(database), services.game.rules)
        headers = {
            "content-disposition": f'attachment; filename="world.{form}"',
            "cache-control": "no-store",
            "x-content-type-options": "nosniff",
        }
        return Response(data, headers=headers, media_type=_MEDIA_TYPES[form])

    @router.get("/world/contents")
    async def list_contents(request: Request, response: Response) -> dict[str, Any]:
        await requester_of(services, request, Scope.ADMIN)
        response.headers["cache-control"] = "no-store"
        return {"contents": await contents_of_world(database)}

    @router.post("/world/import")
    async def import_upload(request: Request) -> dict[str, Any]:
        requester, given = await requester_of(services, request, Scope.ADMIN), request.query_params
        replace, shift, preview, update = _switches(given, "replace", "shift", "preview", "update")
        if replace and update:
            raise HTTPException(400, "Give update, which keeps the world, or replace, which deletes it.")
        if given.get("layout", Layout.AXIAL) not in [*Layout]:
            raise HTTPException(400, f"layout is one of: {', '.join(Layout)}.")
        layout = Layout(given["layout"]) if "layout" in given else None

        async def read(reader: Callable[..., T]) -> T:
            file, legend = await _uploads(request)
            job = partial(reader, file, legend, shift=shift, layout=layout, rules=game.rules)
            # A long file is parsed in long calls to C, which stop the event loop even from a thread.
            is_long = file.size > LONGEST_IN_PROCESS
            return await asyncio.to_thread(partial(in_subprocess, job) if is_long else job)

        async def update_it() -> dict[str, Any]:
            world = (await game.read_context()).world
            async with lock:
                found = await read(read_update)
                if preview:
                    changes = await preview_update(await game.read_context(), found)
                else:
                    changes = await game.run_command(requester, update_world, found)
            return _report(world.id, world, found) | {"changes": changes}

        async def make_it() -> dict[str, Any]:
            await check_room(database, replace or preview)
            async with lock:
                found, id = await read(import_world), None
                replaces = await contents_of_world(database)
                if not preview:
                    made = await install_world(
                        database, found.draft, replace=replace, key_id=requester.key_id, rules=game.rules
                    )
                    id = made.id
            return _report(id, found.draft, found) | {"replaces": replaces}

        try:
            return await (update_it() if update else make_it())
        except WorldExists as error:
            raise conflict(error) from error
        except WorldError as error:
            raise HTTPException(422, str(error)) from error
        except MemoryError as error:
            why = "The server has too little memory to import this. Give it more, or make the world smaller."
            raise HTTPException(413, why) from error

    return router


def conflict(error: WorldExists) -> HTTPException:
    return HTTPException(409, error.told("Add replace=true", "GET /world/export.json", "update=true"))


def _report(id: str | None, world: World | WorldDraft, found: Imported | Update) -> dict[str, Any]:
    about = {"id": id, "name": world.name, **world.size._asdict()}
    return {"world": about, "read": found.read, "passedOver": found.passed_over}


def _switches(given: Mapping[str, str], *names: str) -> list[bool]:
    # A misspelt `preview` beside `replace` must not go on to delete the world.
    if not given.keys() <= {*names, "name", "layout"} or any(
        given.get(n, "true") not in ("true", "false") for n in names
    ):
        raise HTTPException(
            400, f"The parameters are name, layout, and these as true or false: {', '.join(names)}."
        )
    return [given.get(name) == "true" for name in names]


async def _uploads(request: Request) -> tuple[Upload, Upload | None]:
    """The file and its legend, from a form, or the body by itself."""
    name = request.query_params.get("name")
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        return Upload(name or "World", BytesIO(await body_of(request, MAX_WORLD_BYTES))), None
    body = parts_of(request, MAX_WORLD_BYTES)

    # The form's files go to disk as they come, so they are not in memory twice.
    async def again() -> dict[str, Any]:
        part = await anext(body, None)
        return {"type": "http.request", "body": part or b"", "more_body": part is not None}

    parts: dict[str, list[tuple[str, bytes]]] = {"file": [], "legend": [], "tileset": [], "template": []}
    async with Request(request.scope, again).form(max_files=MAX_FILES, max_fields=MAX_FILES) as form:
        for part, value in form.multi_items():
            if part not in parts or not isinstance(value, UploadFile):
                raise HTTPException(400, _PARTS)
            parts[part].append((file_name(value.filename or part), await value.read()))
    if len(parts["file"]) != 1 or len(parts["legend"]) > 1:
        raise HTTPException(400, _PARTS)
    others: dict[str, bytes] = {}
    for other, data in parts["tileset"] + parts["template"]:
        if others.setdefault(other, data) != data:
            raise HTTPException(400, f"Two different files are named {other}. Rename one, in the map too.")
    ((own_name, data),), legends = parts["file"], [Upload(*each) for each in parts["legend"]]
    return Upload(name or own_name, BytesIO(data), others), next(iter(legends), None)
