"""OAuth 2's requests, checked by oauthlib.

oauthlib is synchronous, so it is handed the rows that a request names, and only judges. It logs what it is
given, so it never sees a code or a token.
"""

import re
from dataclasses import dataclass
from hmac import compare_digest
from typing import Any
from urllib.parse import parse_qsl, urlencode

from oauthlib.common import Request
from oauthlib.oauth2 import AuthorizationCodeGrant, RefreshTokenGrant, RequestValidator, RevocationEndpoint
from oauthlib.oauth2.rfc6749 import errors

from fogline.auth import app_tokens
from fogline.auth.scopes import PLAYER_SCOPES_IN_EFFECT, Scope, in_effect
from fogline.auth.tokens import hash_of, scopes_of
from fogline.rules.characters.apps import App, origin_of
from fogline.storage.characters.apps import SignIn, access_tokens, apps, sign_ins
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.database import Sql
from fogline.storage.world import world

LONGEST_REQUEST = 8192
ANY_GUILD = "any"
GRANT_TYPES = ("authorization_code", "refresh_token")
# oauthlib makes an attribute of every parameter, so it gets only these.
_CHECKED = ("client_id", "redirect_uri", "response_type", "scope", "state", "grant_type")
_PKCE = ("code_challenge", "code_challenge_method", "code_verifier")
_SECRETS = ("code", "refresh_token", "token")

Parameters = dict[str, str]


@dataclass(frozen=True)
class AppRequest:
    """What an app asks of a player."""

    app: App
    redirect_uri: str
    scopes: frozenset[Scope]
    challenge: str
    state: str | None
    guild_id: str | None  # or ANY_GUILD

    @property
    def destination(self) -> str:
        return origin_of(self.redirect_uri) or self.redirect_uri.partition(":")[0]

    def answer(self, **parameters: str) -> str:
        """The address that takes the player back to the app."""
        state = {"state": self.state} if self.state else {}
        return f"{self.redirect_uri}{'&' if '?' in self.redirect_uri else '?'}{urlencode(parameters | state)}"


@dataclass(frozen=True)
class Exchange:
    """A valid request for tokens. Whether its code or refresh token is spent is for a transaction to say."""

    key: Key
    scopes: frozenset[Scope]
    refresh_token: str | None  # None if it brings a code


def read_parameters(text: str) -> Parameters:
    """Reads a query string or a form. An empty parameter counts as absent."""
    if len(text) > LONGEST_REQUEST:
        raise errors.InvalidRequestError(f"A request has at most {LONGEST_REQUEST:,} characters.")
    pairs = parse_qsl(text.removeprefix("?").encode(errors="replace").decode())
    if len(given := dict(pairs)) < len(pairs):
        raise errors.InvalidRequestError("A parameter is given twice.")
    return given


async def app_request(sql: Sql, query: str) -> AppRequest:
    """Checks the query string of a request for consent. Raises `OAuth2Error`."""
    given = read_parameters(query)
    if (app := await apps.get(sql, given.get("client_id"))) is None:
        raise errors.InvalidClientIdError("No app is registered with this client_id.")
    # First, so that oauthlib's pattern for addresses meets only registered ones.
    if "redirect_uri" in given and given["redirect_uri"] not in app.redirect_uris:
        raise errors.MismatchingRedirectURIError("This redirect_uri is not registered for the app.")
    request = _request(given)
    scopes, _ = AuthorizationCodeGrant(_Validator(app)).validate_authorization_request(request)
    challenge = given["code_challenge"]
    if given.get("code_challenge_method") != "S256" or not re.fullmatch("[A-Za-z0-9_-]{43}", challenge):
        raise errors.InvalidRequestError("Send a code_challenge made by the code_challenge_method S256.")
    if given.get("response_mode", "query") != "query":
        raise errors.InvalidRequestError("The only response_mode is query.")
    wanted = scopes_of(" ".join(scopes))
    return AppRequest(app, request.redirect_uri, wanted, challenge, given.get("state"), given.get("guild_id"))


async def exchange(sql: Sql, given: Parameters) -> Exchange:
    """Checks a request for tokens. Raises `OAuth2Error`."""
    if given.get("grant_type") not in GRANT_TYPES:
        raise errors.UnsupportedGrantTypeError("The grant_type is authorization_code or refresh_token.")
    app, request = await apps.get(sql, given.get("client_id")), _request(given)
    refresh_token = given.get("refresh_token", "") if given["grant_type"] == "refresh_token" else None
    if refresh_token is None:
        sign_in = await sign_ins.first(sql, code_hash=hash_of(given.get("code", "")))
    else:
        sign_in = await sign_in_of(sql, refresh_token)
    key = await _key_in_force(sql, sign_in) if sign_in and app and sign_in.app_id == app.id else None
    grant = AuthorizationCodeGrant if refresh_token is None else RefreshTokenGrant
    grant(_Validator(app, given.get("client_secret"), sign_in, key)).validate_token_request(request)
    assert key
    scopes = key.scopes if refresh_token is None else " ".join(request.scopes)
    return Exchange(key, scopes_of(scopes), refresh_token)


async def to_revoke(sql: Sql, given: Parameters) -> str | None:
    """Checks a revocation, and returns the id of the key to end, if any. Raises `OAuth2Error`."""
    app = await apps.get(sql, given.get("client_id"))
    validator = _Validator(app, given.get("client_secret"))
    RevocationEndpoint(validator).validate_revocation_request(_request(given))
    if access := await access_tokens.get(sql, hash_of(given["token"]).hex()):
        sign_in = await sign_ins.get(sql, access.key_id)
    else:
        sign_in = await sign_in_of(sql, given["token"])
    return sign_in.id if sign_in and app and sign_in.app_id == app.id else None


async def sign_in_of(sql: Sql, refresh_token: str) -> SignIn | None:
    """Finds it by a spent token too."""
    return await sign_ins.first(sql, family_hash=hash_of(app_tokens.family_of(refresh_token)))


async def _key_in_force(sql: Sql, sign_in: SignIn) -> Key | None:
    key, now = await keys.get(sql, sign_in.id), world.real_ms()
    if sign_in.refresh_hash is None and now > sign_in.used_real_ms + 1000 * app_tokens.CODE_SECONDS:
        return None
    if key and key.expires_at is not None and key.expires_at <= (await world.world_state(sql)).clock.now(now):
        return None
    return key


def _request(given: Parameters) -> Any:
    passed = {name: given[name] for name in (*_CHECKED, *_PKCE) if name in given}
    if "scope" in passed:
        passed["scope"] = " ".join(passed["scope"].split())
    return Request("", "POST", urlencode(passed | {name: "hidden" for name in _SECRETS if name in given}))


@dataclass(frozen=True)
class _Client:
    client_id: str


class _Validator(RequestValidator):
    """Answers oauthlib's questions. `key` is None unless the code or token is this app's, and in force."""

    def __init__(
        self,
        app: App | None,
        secret: str | None = None,
        sign_in: SignIn | None = None,
        key: Key | None = None,
    ) -> None:
        self._app, self._secret, self._sign_in, self._key = app, secret, sign_in, key

    def authenticate_client(self, request: Any, *_: Any, **__: Any) -> bool:
        if self._app is None:
            raise errors.InvalidClientError("No app is registered with this client_id.")
        if self._app.secret_hash and not compare_digest(self._app.secret_hash, hash_of(self._secret or "")):
            raise errors.InvalidClientError("The client_secret is missing or wrong.")
        request.client = _Client(self._app.id)
        return True

    def validate_client_id(self, *_: Any, **__: Any) -> bool:
        return self._app is not None

    def validate_redirect_uri(self, client_id: str, redirect_uri: str, *_: Any, **__: Any) -> bool:
        return self._app is not None and redirect_uri in self._app.redirect_uris

    def get_default_redirect_uri(self, *_: Any, **__: Any) -> str:
        return self._app.redirect_uris[0] if self._app and len(self._app.redirect_uris) == 1 else ""

    def confirm_redirect_uri(self, client_id: str, code: str, redirect_uri: str, *_: Any, **__: Any) -> bool:
        if self._sign_in is None or redirect_uri != self._sign_in.redirect_uri:
            raise errors.InvalidGrantError("The redirect_uri is not the one that the code was sent to.")
        if not self.validate_redirect_uri(client_id, redirect_uri):
            raise errors.InvalidGrantError("The redirect_uri is no longer registered for the app.")
        return True

    def validate_response_type(self, client_id: str, response_type: str, *_: Any, **__: Any) -> bool:
        return response_type == "code"

    def validate_grant_type(self, client_id: str, grant_type: str, *_: Any, **__: Any) -> bool:
        return grant_type in GRANT_TYPES

    def get_default_scopes(self, *_: Any, **__: Any) -> list[str]:
        return []

    def validate_scopes(self, client_id: str, scopes: list[str], *_: Any, **__: Any) -> bool:
        is_official = self._app is not None and self._app.owner_id is None
        offered = [scope.name for scope in Scope if is_official or scope in PLAYER_SCOPES_IN_EFFECT]
        if not scopes or not set(scopes) <= set(offered):
            raise errors.InvalidScopeError(f"The scope must be one or more of: {' '.join(offered)}.")
        return True

    def is_pkce_required(self, *_: Any, **__: Any) -> bool:
        return True

    def get_code_challenge(self, *_: Any, **__: Any) -> str:
        assert self._sign_in
        return self._sign_in.challenge

    def get_code_challenge_method(self, *_: Any, **__: Any) -> str:
        return "S256"

    def validate_code(self, *_: Any, **__: Any) -> bool:
        if self._key is None:
            raise errors.InvalidGrantError("This code is unknown, expired or revoked. Sign in again.")
        return True

    def validate_refresh_token(self, *_: Any, **__: Any) -> bool:
        if self._key is None:
            raise errors.InvalidGrantError(
                "This refresh token is unknown, expired or revoked. Sign in again."
            )
        return True

    def get_original_scopes(self, *_: Any, **__: Any) -> list[str]:
        assert self._key
        return self._key.scopes.split()

    def is_within_original_scope(self, request_scopes: list[str], *_: Any, **__: Any) -> bool:
        assert self._key
        return set(request_scopes) <= {scope.name for scope in in_effect(scopes_of(self._key.scopes))}
