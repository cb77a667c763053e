"""The web client: static files, and its one page at every address that a browser may open."""

import base64
import hashlib
import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Match, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from fogline.server.prefixes import prefix_of
from fogline.server.transport.negotiation import encoding, weights

_IN_WHEEL = Path(__file__).parents[1] / "bundle"
_IN_CHECKOUT = Path(__file__).parents[3] / "web" / "build"
NOT_BUILT = (
    "Fogline's API is at /graphql. Its web client is not built: run `make web` in a checkout, "
    "or install Fogline again with npm on the PATH and FOGLINE_SKIP_WEB unset.\n"
)
_ROOT = re.compile(rb'href="(?=/)|import\("(?=/)|\bbase: "(?=")|The API is at (?=/)')
_POLICY = (
    "default-src 'self'; script-src {scripts}; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def serve_web(router: Router, folder: Path | None = None) -> None:
    """Serves the web client as the router's fallback, so that it hides no route, even one added later."""
    client = _Client(folder or (_IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT))
    gzipped = GZipMiddleware(client, 1024, 4)

    async def default(scope: Scope, receive: Receive, send: Send) -> None:
        bare = {**scope, "path": scope["path"].rstrip("/")}
        if bare["path"] != scope["path"] and any(
            route.matches(bare)[0] is not Match.NONE for route in router.routes
        ):
            await router.app(bare, receive, send)
        elif scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            wanted = encoding(dict(scope["headers"]).get(b"accept-encoding", b""), b"gzip")
            await (gzipped if wanted else client)(scope, receive, send)
        else:
            await router.not_found(scope, receive, send)

    # `default` also serves each route with a trailing slash. A redirect would have to guess a proxy's
    # address.
    router.redirect_slashes = False
    router.default = default


class _Client:
    def __init__(self, folder: Path) -> None:
        self._page = folder / "index.html"
        self._files = StaticFiles(directory=folder, check_dir=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = Path(self._files.get_path(scope))
        accept = dict(scope["headers"]).get(b"accept", b"")
        is_navigation = weights(accept).get(b"text/html", 0) > 0 and not path.suffix
        if is_navigation or path.as_posix() in (".", "index.html"):
            response = self._index_page(prefix_of(scope))
        elif "\0" in str(path):
            raise HTTPException(404)
        else:
            response = await self._files.get_response(str(path), scope)
        hashed = path.parts[:2] == ("_app", "immutable") and not is_navigation
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if hashed else "no-cache"
        response.headers["x-content-type-options"] = "nosniff"
        await response(scope, receive, send)

    def _index_page(self, prefix: str) -> Response:
        # Read each time, so that a new build needs no restart.
        try:
            page = self._page.read_bytes()
        except FileNotFoundError:
            return PlainTextResponse(NOT_BUILT, 404)
        # It is built for the root. Its other files find each other by relative paths.
        page = _ROOT.sub(lambda found: found[0] + prefix.encode(), page)
        # SvelteKit starts from an inline script, which is allowed by its hash.
        digests = (
            hashlib.sha256(each).digest() for each in re.findall(rb"<script>(.*?)</script>", page, re.S)
        )
        scripts = ["'self'", *(f"'sha256-{base64.b64encode(each).decode()}'" for each in digests)]
        policy = _POLICY.format(scripts=" ".join(scripts))
        return HTMLResponse(
            page,
            headers={
                "content-security-policy": policy,
                "referrer-policy": "no-referrer",
                "vary": "X-Forwarded-Prefix",
            },
        )
