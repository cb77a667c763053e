"""Who is asking, for the routes that carry files instead of GraphQL."""

from fastapi import HTTPException, Request

from fogline.auth.logins import Unauthenticated
from fogline.auth.scopes import Scope
from fogline.commands.game import NoWorld
from fogline.resolvers.context import Context
from fogline.server.desk import Desk


async def bearer(desk: Desk, request: Request, scope: Scope) -> Context:
    headers = request.headers
    try:
        context = await desk.context(headers.get("authorization", ""), headers.get("fogline-character"))
    except Unauthenticated as error:
        raise HTTPException(401, str(error), {"www-authenticate": "Bearer"}) from error
    except NoWorld as error:
        raise HTTPException(503, str(error)) from error
    if scope not in context.requester.scopes:
        raise HTTPException(403, f"This needs the scope {scope.name}.")
    return context


async def body_of(request: Request, most: int) -> bytes:
    """Refuses a body of more than `most` bytes, without reading the rest of it."""
    too_large = HTTPException(413, f"The body may be at most {most:,} bytes.")
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > most:
        raise too_large
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > most:
            raise too_large
    return bytes(body)
