"""The schema that this server runs, with the gates that introspection leaves out."""

import asyncio
from functools import cache

from fastapi import APIRouter, Request, Response

from fogline.schema.server import this_server
from fogline.server.operations.operations import ANSWER_BYTES_PER_POINT
from fogline.server.routes.route_auth import admit, requester_of
from fogline.server.services import AppServices


def sdl_routes(services: AppServices) -> APIRouter:
    router, operations, printing = APIRouter(), services.operations, asyncio.Lock()

    @cache
    def printed() -> tuple[bytes, str]:
        return f"{operations.schema.as_str()}\n".encode(), this_server().version

    @router.api_route("/schema.graphql", methods=["GET", "HEAD"])
    async def sdl(request: Request) -> Response:
        # Any token will do, as for introspection.
        admit(services, requester := await requester_of(services, request, None))
        async with printing:
            text, version = await asyncio.to_thread(printed)
        operations.rates.charge(requester, len(text) / ANSWER_BYTES_PER_POINT)
        headers = {
            "cache-control": "no-store",
            "x-content-type-options": "nosniff",
            "fogline-version": version,
        }
        return Response(text, headers=headers, media_type="text/plain")

    return router
