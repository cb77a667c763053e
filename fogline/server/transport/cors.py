"""CORS, for the origins in the settings and for those of registered apps."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

from cachetools import LRUCache
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Scope

from fogline.storage.characters.apps import app_origins
from fogline.storage.db.database import Sql
from fogline.storage.db.engines import is_outage

TRUSTED_SECONDS = 10
_EXPOSED = [f"{prefix}RateLimit-{name}" for prefix in ("", "X-") for name in ("Limit", "Remaining", "Reset")]


def cors_options(origins: Sequence[str]) -> dict[str, Any]:
    """Never with credentials: any player can register an origin, which must not get a host's cookies."""
    return {
        "allow_origins": origins,
        "allow_methods": ["GET", "POST", "PUT"],
        "allow_headers": ["*"],
        "expose_headers": [*_EXPOSED, "Retry-After", "Idempotent-Replayed", "Fogline-Version"],
    }


class AppOrigins:
    def __init__(self, sql: Sql, configured: Sequence[str]) -> None:
        self._sql, self._configured = sql, configured
        # Only those that were found, so that a new app works at once on every worker.
        self._found_at: LRUCache[str, float] = LRUCache(10_000)

    async def opened(self, app: ASGIApp, scope: Scope) -> ASGIApp:
        """`app`, behind CORS if the request comes from a registered app's page."""
        headers = dict(scope["headers"])
        if b"origin" not in headers or headers.get(b"sec-fetch-site") == b"same-origin":
            return app
        origin = headers[b"origin"].decode("latin-1")
        if "*" in self._configured or origin in self._configured or not await self._is_registered(origin):
            return app
        return CORSMiddleware(app, **cors_options([origin]))

    async def _is_registered(self, origin: str) -> bool:
        if origin not in self._found_at or monotonic() - self._found_at[origin] > TRUSTED_SECONDS:
            try:
                if await app_origins.first(self._sql, origin=origin):
                    self._found_at[origin] = monotonic()
                else:
                    self._found_at.pop(origin, None)
            except Exception as error:
                # The last answer stands, so that the page can read the 503 that it is about to get.
                if not is_outage(error):
                    raise
        return origin in self._found_at
