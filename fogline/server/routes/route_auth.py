"""Authentication, body limits and error handling for the routes that carry files instead of GraphQL."""

import io
from collections.abc import AsyncIterator
from typing import cast

from fastapi import HTTPException, Request, Response
from fastapi.exception_handlers import http_exception_handler
from starlette.requests import ClientDisconnect

from fogline.auth.credentials import Credentials
from fogline.auth.logins import NoKeySet, Unauthenticated
from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.commands.game import NoWorld
from fogline.resolvers.context import Context
from fogline.server.errors import Rejected, drop_tracebacks, rejection
from fogline.server.operations.rates import LEAST_POINTS
from fogline.server.prefixes import prefix_of
from fogline.server.services import AppServices
from fogline.storage.db.engines import is_outage
from fogline.storage.world.world import WorldState


async def authenticated_context(services: AppServices, request: Request, scope: Scope | None) -> Context:
    """Authenticates the request, requires `scope`, and returns the request's context."""
    credentials, requester, world_state = await _admit(services, request, scope)
    try:
        return Context(
            services.game,
            credentials,
            requester,
            services.game.read_context_of(world_state),
            prefix_of(request.scope),
        )
    except NoWorld as error:
        raise HTTPException(503, str(error)) from error


async def requester_of(services: AppServices, request: Request, scope: Scope | None) -> Requester:
    """Like `authenticated_context`, but returns only the requester, so it works before there is a world."""
    return (await _admit(services, request, scope))[1]


async def _admit(
    services: AppServices, request: Request, scope: Scope | None
) -> tuple[Credentials, Requester, WorldState]:
    headers = request.headers
    try:
        credentials = Credentials.of(
            headers.get("authorization", ""), headers.get("fogline-character"), services.logins
        )
        requester, world_state = await credentials.check(services.game.sql)
    except Unauthenticated as error:
        raise HTTPException(401, str(error), {"www-authenticate": "Bearer"}) from error
    if scope and scope not in requester.scopes:
        raise HTTPException(403, f"This needs the scope {scope.name}.")
    return credentials, requester, world_state


async def admitted_context(services: AppServices, request: Request, scope: Scope | None) -> Context:
    """Like `authenticated_context`, within the rate limit."""
    context = await authenticated_context(services, request, scope)
    admit(services, context.requester)
    return context


def admit(services: AppServices, requester: Requester) -> None:
    """Refuses a requester who is over their rate, and charges any other the least that a request costs."""
    try:
        services.operations.rates.admit(requester)
    except Rejected as rejected:
        raise http_error(rejected) from rejected
    services.operations.rates.charge(requester, LEAST_POINTS)


def http_error(rejected: Rejected) -> HTTPException:
    headers = {name.decode(): value.decode() for name, value in rejected.headers}
    return HTTPException(rejected.status, rejected.errors[0]["message"], headers)


async def body_of(request: Request, most: int) -> bytes:
    body = io.BytesIO()  # `getvalue` returns its bytes without copying them
    async for part in parts_of(request, most):
        body.write(part)
    return body.getvalue()


async def parts_of(request: Request, most: int) -> AsyncIterator[bytes]:
    """Refuses a body of more than `most` bytes, without reading the rest of it."""
    too_large, read = f"The body may be at most {most:,} bytes.", 0
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > most:
        raise HTTPException(413, too_large)
    try:
        async for part in request.stream():
            if (read := read + len(part)) > most:
                raise HTTPException(413, too_large)
            yield part
    except ClientDisconnect as error:
        raise HTTPException(400, "The body was cut short.") from error


async def outages() -> AsyncIterator[None]:
    """A dependency that answers 503, as GraphQL does, while the database or the key set does not answer."""
    try:
        yield
    except Exception as error:
        if isinstance(error, NoKeySet) or is_outage(error):
            raise HTTPException(503, rejection(error).errors[0]["message"], {"retry-after": "1"}) from error
        raise


async def refuse(request: Request, error: Exception) -> Response:
    """FastAPI's usual error response, after dropping tracebacks that would keep a refused file in memory."""
    drop_tracebacks(error)
    return await http_exception_handler(request, cast(HTTPException, error))
