"""The game master's routes for importing and exporting a whole world."""

import asyncio
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.datastructures import UploadFile

from fogline.auth.scopes import Scope
from fogline.commands.world.worlds import WorldExists, check_room, copy_world, install_world
from fogline.rules.ruleset import Rules
from fogline.server.routes.route_auth import authenticated_context, body_of, parts_of, requester_of
from fogline.server.services import AppServices
from fogline.worlds.draft import Imported, WorldError
from fogline.worlds.files import MAX_WORLD_BYTES, Upload, file_name
from fogline.worlds.formats import WRITERS, import_world
from fogline.worlds.subprocesses import in_subprocess

MAX_FILES = 64
LONGEST_IN_PROCESS = 8 * 2**20  # bytes
_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv"}
_PARTS = (
    "Send one `file`, and for a Tiled map at most one `legend` and any number of `tileset` and `template`."
)


def transfer_routes(services: AppServices) -> APIRouter:
    router, database = APIRouter(), services.game.database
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

    @router.post("/world/import")
    async def import_upload(request: Request) -> dict[str, Any]:
        requester = await requester_of(services, request, Scope.ADMIN)
        replace, shift, preview = _switches(request.query_params, "replace", "shift", "preview")
        rules = services.game.rules
        try:
            await check_room(database, replace or preview)
            async with lock:
                file, legend = await _uploads(request)
                imported = await asyncio.to_thread(_imported, file, legend, shift, rules)
                draft, id = imported.draft, None
                if not preview:
                    made = await install_world(
                        database, draft, replace=replace, key_id=requester.key_id, rules=rules
                    )
                    id = made.id
        except WorldExists as error:
            fix = "Add replace=true to delete it, with its characters and all that they know."
            raise HTTPException(409, f"{error.held} {fix}") from error
        except WorldError as error:
            raise HTTPException(422, str(error)) from error
        except MemoryError as error:
            why = "The server has too little memory to import this. Give it more, or make the world smaller."
            raise HTTPException(413, why) from error
        world = {"id": id, "name": draft.name, **draft.size._asdict()}
        return {"world": world, "read": imported.read, "passedOver": imported.passed_over}

    return router


def _imported(file: Upload, legend: Upload | None, shift: bool, rules: Rules) -> Imported:
    """A long file is parsed in long calls to C, which would stop the event loop even from another thread."""
    if file.size > LONGEST_IN_PROCESS:
        return in_subprocess(import_world, file, legend, shift=shift, rules=rules)
    return import_world(file, legend, shift=shift, rules=rules)


def _switches(given: Mapping[str, str], *names: str) -> list[bool]:
    # A misspelt `preview` beside `replace` must not go on to delete the world.
    if not given.keys() <= {*names, "name"} or any(
        given.get(n, "true") not in ("true", "false") for n in names
    ):
        raise HTTPException(400, f"The parameters are name, and these as true or false: {', '.join(names)}.")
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
