"""The path that Fogline is served under: a proxy's sub-path, then a host application's mount."""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from starlette.routing import BaseRoute, Match
from starlette.types import Scope

from fogline.server.errors import Rejected

HEADER = b"x-forwarded-prefix"
LONGEST = 200
_SEGMENT = re.compile(r"[A-Za-z0-9._~%@:+=-]+")


def read_prefix(text: str) -> str:
    """Turns `fog`, `/fog` or `/fog/` into `/fog`. Raises `ValueError` for anything but a plain path."""
    segments = bare.split("/") if (bare := text.strip().removeprefix("/").removesuffix("/")) else []
    if len(text) > LONGEST or not all(_SEGMENT.fullmatch(it) and unquote(it).strip(".") for it in segments):
        raise ValueError("it must be a path such as /fog, of letters, digits and . _ ~ % @ : + = -")
    return "".join(f"/{each}" for each in segments)


def prefix_of(scope: Scope) -> str:
    """The prefix as a URL spells it. It is safe in HTML and in a script's string, wherever it came from."""
    # A mount such as `/{tenant}/fog` makes it the client's own text. Two slashes would name another host.
    segments = filter(None, scope.get("root_path", "").split("/"))
    return "".join(f"/{quote(each, safe='@:+=,;!*$()', errors='replace')}" for each in segments)


def with_prefix(scope: Scope, configured: str, routes: Sequence[BaseRoute]) -> Scope:
    """The request, with the whole public prefix as its `root_path`, and at the start of its `path`."""
    root, path = scope.get("root_path", ""), scope["path"]
    outer = configured or _forwarded(scope)
    if not (root or outer):
        return scope
    outer, rest = unquote(outer), _after(root, path)
    if rest is None:
        # `FastAPI(root_path=...)` names a prefix that the proxy has stripped, so only the mount is left.
        rest = _after(root.removeprefix(scope.get("app_root_path", root)), path)
    rest = path if rest is None else rest
    if _after(outer, root) is None:
        inner = None if root else _after(outer, rest)
        # A path that is a route as it stands has been stripped already: `/world/import`, under `/world`.
        if inner == "/graphql" or (inner is not None and not _is_route(scope, routes)):
            rest = inner
        root = outer + root
    # Programs written for the first release put the prefix before an image's `url` themselves.
    if rest.startswith(f"{root}/images/"):
        rest = rest.removeprefix(root)
    return {**scope, "root_path": root, "path": root + (rest or "/")}


def _forwarded(scope: Scope) -> str:
    """Each of several proxies may add its own, the outermost first."""
    given = [value for name, value in scope["headers"] if name == HEADER]
    if not given:
        return ""
    try:
        return read_prefix("".join(map(read_prefix, b",".join(given).decode("latin-1").split(","))))
    except ValueError as error:
        raise Rejected("BAD_REQUEST", f"The header X-Forwarded-Prefix cannot be used: {error}") from error


def _after(prefix: str, path: str) -> str | None:
    return path[len(prefix) :] if f"{path}/".startswith(f"{prefix}/") else None


def _is_route(scope: Scope, routes: Sequence[BaseRoute]) -> bool:
    return any(route.matches(dict(scope))[0] is Match.FULL for route in routes)
