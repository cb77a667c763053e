"""OAuth 2's endpoints. `/oauth/authorize` is a page of the web client, which asks `/oauth/request`."""

import base64
from collections.abc import Awaitable
from dataclasses import asdict
from typing import Any
from urllib.parse import unquote_plus

from fastapi import APIRouter, HTTPException, Request, Response
from oauthlib.oauth2 import InvalidClientError, InvalidGrantError, InvalidRequestError, OAuth2Error
from starlette.responses import JSONResponse

from fogline.auth import app_tokens, oauth
from fogline.auth.scope_words import SCOPE_WORDS
from fogline.auth.scopes import ARCHIVE_SCOPES, INCLUDED_IN, Scope, in_effect, in_order
from fogline.auth.tokens import Requester
from fogline.commands.characters.sign_ins import issue_tokens
from fogline.server.errors import Rejected
from fogline.server.prefixes import prefix_of
from fogline.server.routes.route_auth import body_of
from fogline.server.services import AppServices
from fogline.server.settings import Settings
from fogline.storage.characters.keys import keys, revoke_keys

DISCOVERY = "/.well-known/oauth-authorization-server"
EXCHANGE_POINTS = 200  # as for a mutation
_FORM = "application/x-www-form-urlencoded"
_UNCACHED = {"cache-control": "no-store", "pragma": "no-cache"}
_CLIENT_METHODS = ["none", "client_secret_basic", "client_secret_post"]


def oauth_routes(services: AppServices, settings: Settings) -> APIRouter:
    router, database, rates = APIRouter(), services.game.database, services.operations.rates

    @router.get(DISCOVERY)
    async def discovery(request: Request) -> Response:
        origin = settings.public_origin or f"{request.url.scheme}://{request.url.netloc}"
        return JSONResponse(_metadata(origin + prefix_of(request.scope)), headers=_UNCACHED)

    # RFC 8414 puts an issuer's path last.
    @router.get(DISCOVERY + "/{prefix:path}")
    async def discovery_under_prefix(request: Request, prefix: str) -> Response:
        if f"/{prefix}".rstrip("/") not in ("", request.scope.get("root_path")):
            raise HTTPException(404)
        return await discovery(request)

    @router.get("/oauth/request")
    async def describe(request: Request) -> Response:
        async def work() -> dict[str, Any]:
            asked = await oauth.app_request(database, request.scope["query_string"].decode("latin-1"))
            return _described(asked) | {"loginUrl": settings.login_url}

        return await _answer(work())

    @router.get("/oauth/scopes")
    async def scopes() -> dict[str, str]:
        return SCOPE_WORDS

    @router.post("/oauth/token")
    async def token(request: Request) -> Response:
        async def work() -> dict[str, Any]:
            # Checked outside the transaction, so that strangers' requests never hold up a writer.
            exchange = await oauth.exchange(database, await _form(request))
            rates.admit(requester := Requester.of(exchange.key))
            rates.charge(requester, EXCHANGE_POINTS)
            if (tokens := await database.write(lambda tx: issue_tokens(tx, exchange))) is None:
                raise InvalidGrantError("This was used before, so the sign-in has ended. Sign in again.")
            guild = {"guild_id": exchange.key.guild_id} if exchange.key.guild_id else {}
            return {
                "token_type": "Bearer",
                "expires_in": app_tokens.ACCESS_SECONDS,
                **asdict(tokens),
                **guild,
            }

        return await _answer(work())

    @router.post("/oauth/revoke")
    async def revoke(request: Request) -> Response:
        async def work() -> dict[str, Any]:
            if key_id := await oauth.to_revoke(database, await _form(request)):
                await database.write(lambda tx: revoke_keys(tx, keys.c.id == key_id))
            return {}

        return await _answer(work())

    return router


def _metadata(issuer: str) -> dict[str, Any]:
    return {
        "issuer": issuer,
        "authorization_endpoint": f"{issuer}/oauth/authorize",
        "token_endpoint": f"{issuer}/oauth/token",
        "revocation_endpoint": f"{issuer}/oauth/revoke",
        "scopes_supported": [scope.name for scope in Scope],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": oauth.GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": _CLIENT_METHODS,
        "revocation_endpoint_auth_methods_supported": _CLIENT_METHODS,
    }


def _described(asked: oauth.AppRequest) -> dict[str, Any]:
    """Only what anyone with the app's sign-in link may know."""
    return {
        "name": asked.app.name,
        "isOfficial": asked.app.owner_id is None,
        "destination": asked.destination,
        "scopes": [
            {
                "name": it.name,
                "words": SCOPE_WORDS[it.name],
                "fitsGuildLimit": it in ARCHIVE_SCOPES,
                "insteadOf": None if it in asked.scopes else INCLUDED_IN[it].name,
            }
            for it in in_order(in_effect(asked.scopes))
        ],
        "guildId": asked.guild_id,
        "denyUrl": asked.answer(error="access_denied"),
    }


async def _form(request: Request) -> oauth.Parameters:
    """The body's parameters, with any client's id and secret from `Authorization: Basic`."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _FORM:
        raise InvalidRequestError(f"Send the parameters in the body, as {_FORM}.")
    given = oauth.read_parameters((await body_of(request, oauth.LONGEST_REQUEST)).decode("latin-1"))
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return given
    try:
        id, secret = map(unquote_plus, base64.b64decode(encoded).decode().split(":", 1))
    except ValueError as error:
        raise InvalidClientError("The Authorization header cannot be read.") from error
    if given.get("client_id", id) != id:
        raise InvalidClientError("The client_id is not the one in the Authorization header.")
    return given | {"client_id": id, "client_secret": secret}


async def _answer(work: Awaitable[dict[str, Any]]) -> Response:
    try:
        return JSONResponse(await work, headers=_UNCACHED)
    except OAuth2Error as error:
        challenge = {"www-authenticate": 'Basic realm="Fogline"'} if error.status_code == 401 else {}
        return JSONResponse(dict(error.twotuples), error.status_code, _UNCACHED | challenge)
    except Rejected as rejected:
        body = {"error": "temporarily_unavailable", "error_description": rejected.errors[0]["message"]}
        headers = {name.decode(): value.decode() for name, value in rejected.headers}
        return JSONResponse(body, rejected.status, _UNCACHED | headers)
