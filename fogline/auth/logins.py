"""Logins with the game's own JWTs.

Each names a character's external id, and is verified by a key or key set.
"""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from json import JSONDecodeError
from typing import Any
from urllib.parse import unquote, urlsplit

import jwt

from fogline.auth.login_keys import PublicKey, read_key

_PUBLIC_KEY_ALGORITHMS = [
    "RS256",
    "RS384",
    "RS512",
    "PS256",
    "PS384",
    "PS512",
    "ES256",
    "ES384",
    "ES512",
    "EdDSA",
]
_SECRET_ALGORITHMS = ["HS256", "HS384", "HS512"]
_LEEWAY_SECONDS = 5
# Anyone can send any key id, so an unknown id triggers a new fetch of the key set at most this often.
_REFETCH_SECONDS = 10
_KEEP_SECONDS = 300
_RECHECK_SECONDS = 60
_SURROGATE = re.compile("[\ud800-\udfff]")

log = logging.getLogger("fogline")


class Unauthenticated(Exception):
    pass


class BadLogin(Unauthenticated):
    """The JWT is invalid or has expired. The client should get a new one from the game."""


class NoKeySet(Exception):
    """The key set is unavailable. The token may be valid, so the client should retry, not log in again."""


class Logins:
    def __init__(
        self,
        *,
        issuer: str,
        audience: str,
        claim: str,
        key: str | None,
        jwks_url: str | None,
        scope_claim: str | None = None,
    ) -> None:
        """Raises UnusableKey for a key that cannot be used."""
        self._issuer, self._audience, self._claim = issuer, audience, claim
        self._scope_claim = scope_claim
        self._key: Any = read_key(key) if key else None
        self._warned_about_secret = False
        # The kind of key decides the algorithms, so a token cannot pass a public key off as a secret.
        self._algorithms = _SECRET_ALGORITHMS if isinstance(self._key, str) else _PUBLIC_KEY_ALGORITHMS
        self._set = jwt.PyJWKClient(jwks_url, cache_jwk_set=False, timeout=5) if jwks_url else None
        self._fetched: dict[str | None, Any] = {}
        self._fetched_at, self._fetching = -float("inf"), asyncio.Lock()
        self._fetch_failed = False  # on the last attempt
        # Its own threads, so that logins never wait behind long requests, or behind another game's key set.
        self._fetcher = ThreadPoolExecutor(2, "key-set")

    async def external_id(self, token: str) -> str:
        """Verifies a JWT, and returns the external id that it names."""
        return (await self.verify(token))[0]

    async def verify(self, token: str) -> tuple[str, list[str] | None]:
        """As `external_id`. Also returns the scopes that it claims, or None if logins are not narrowed."""
        try:
            header = jwt.get_unverified_header(token)
            if isinstance(self._key, str) and header.get("alg") in _PUBLIC_KEY_ALGORITHMS:
                self._warn_about_secret()
            claims = self._claims(token, await self._key_named(header.get("kid")) if self._set else self._key)
        except (jwt.PyJWTError, TypeError, ValueError, OverflowError, RecursionError) as error:
            raise BadLogin(f"This token is not valid: {str(error)[:200].rstrip('.')}.") from error
        # Numbers are accepted, since many games use numeric player ids.
        if type(named := claims[self._claim]) not in (str, int):
            raise BadLogin(f"This token is not valid: `{self._claim}` is neither text nor a number.")
        # A lone surrogate cannot be sent to the database. Replace it with a control character, which no
        # external id contains, so that it matches no character.
        return _SURROGATE.sub("\x01", str(named)), self._scopes_in(claims)

    def _scopes_in(self, claims: dict[str, Any]) -> list[str] | None:
        if self._scope_claim is None:
            return None
        # Providers leave the claim out when nothing was granted, so its absence must not mean everything.
        listed = claims.get(self._scope_claim, [])
        if isinstance(listed, str):
            return listed.split()
        if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
            raise BadLogin(
                f"This token is not valid: `{self._scope_claim}` is neither text nor a list of text."
            )
        return listed

    def seconds_left(self, token: str) -> float:
        """How long until an already verified token expires."""
        expiry = min(int(jwt.decode(token, options={"verify_signature": False})["exp"]), 2**53)
        return expiry + _LEEWAY_SECONDS - time.time()

    def _claims(self, token: str, key: Any) -> dict[str, Any]:
        def decode(audience: str | None) -> dict[str, Any]:
            return jwt.decode(
                token,
                key,
                algorithms=self._algorithms,
                issuer=self._issuer,
                audience=audience,
                leeway=_LEEWAY_SECONDS,
                options={"require": ["exp", self._claim], "verify_sub": False},
            )

        try:
            return decode(self._audience)
        except jwt.MissingRequiredClaimError:
            # Cognito's access tokens have no `aud`, and name the app client in `client_id`.
            claims = decode(None)
            if claims.get("token_use") != "access" or claims.get("client_id") != self._audience:
                raise
            return claims

    async def seconds_to_recheck(self, token: str) -> float:
        """Verifies a token without querying the database, and returns how soon to verify it again.

        By then it may have expired, or its key may have left the key set.
        """
        await self.external_id(token)
        return min(self.seconds_left(token), _RECHECK_SECONDS)

    def _warn_about_secret(self) -> None:
        # A raw public key looks like a random secret. The only sign of the mistake is a token that was signed
        # with a private key.
        if not self._warned_about_secret:
            self._warned_about_secret = True
            log.warning(
                "A login was signed with a private key, but FOGLINE_JWT_KEY is read as a shared secret. "
                "If it is a raw public key, anyone who knows it can sign in: give it as PEM or as a JWK"
            )

    async def _key_named(self, kid: str | None) -> Any:
        # If a fetch is already running, a request with a known key does not wait for it.
        if self._should_fetch(kid) and not (self._knows(kid) and self._fetching.locked()):
            async with self._fetching:
                if self._set and self._should_fetch(kid):
                    await self._fetch(self._set)
                    self._fetched_at = time.monotonic()
        if kid is None and len(self._fetched) == 1:
            (kid,) = self._fetched
        # If the last fetch failed, an unknown key may be a new one that is valid.
        if not self._fetched or (self._fetch_failed and kid not in self._fetched):
            raise NoKeySet("The game's key set could not be fetched. Try again shortly.")
        if kid not in self._fetched:
            raise BadLogin("This token was signed by a key that is not in the game's key set.")
        return self._fetched[kid]

    async def _fetch(self, key_set: jwt.PyJWKClient) -> None:
        try:
            fetched = await asyncio.get_running_loop().run_in_executor(
                self._fetcher, key_set.get_signing_keys
            )
        except Exception as error:  # another server's response can be malformed in any way
            self._fetch_failed = True
            log.warning(
                "Could not fetch the key set (%s); the keys that it had before still stand",
                _cause(error, key_set.uri),
            )
            return
        # Keep only public keys: anyone could sign with a secret or a private key that has been published.
        self._fetched = {each.key_id: each.key for each in fetched if isinstance(each.key, PublicKey)}
        self._fetch_failed = False
        if not self._fetched:
            log.warning("The key set holds no public key")

    def _should_fetch(self, kid: str | None) -> bool:
        return time.monotonic() - self._fetched_at > (_KEEP_SECONDS if self._knows(kid) else _REFETCH_SECONDS)

    def _knows(self, kid: str | None) -> bool:
        return kid in self._fetched or (kid is None and len(self._fetched) == 1)


def _cause(error: BaseException, url: str) -> str:
    error = error.__cause__ or error
    if isinstance(error, JSONDecodeError):
        return "the answer is not JSON"
    message, parts = str(error), urlsplit(url)
    # Some error messages quote part of the URL, which may hold a secret.
    for secret in filter(None, (parts.password, unquote(parts.password or ""), parts.query)):
        message = message.replace(secret, "[redacted]")
    return f"{type(error).__name__}: {message[:200]}"
