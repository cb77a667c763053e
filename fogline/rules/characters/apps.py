"""Apps that players sign in to, and the addresses that a sign-in may return to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fogline.rules import checks
from fogline.rules.refusals import invalid

MAX_ADDRESSES = 10
LONGEST_ADDRESS = 500
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Strict, so that Python and every browser agree on which host an address names.
_REST = r"(?:[A-Za-z0-9._~!$&'()+,;=:@/?-]|%[0-9A-Fa-f]{2})*"
_WEB = re.compile(
    rf"(https?)://([a-z0-9]+(?:[._-]+[a-z0-9]+)*|\[::1\])(?::([1-9][0-9]{{0,4}}))?(?:[/?]{_REST})?"
)
_NATIVE = re.compile(rf"[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+:/(?!/){_REST}")


@dataclass(frozen=True, kw_only=True)
class App:
    id: str
    name: str
    owner_id: str | None  # none for the game master's
    makers: str  # the key that registered it, after that key's ancestors, as in `Key.makers`
    redirect_uris: tuple[str, ...]
    secret_hash: bytes | None = None


def redirect_uris(given: Sequence[str], field: str) -> tuple[str, ...]:
    if not given:
        raise invalid("An app needs at least one address to return to.", field)
    checks.at_most(given, MAX_ADDRESSES, field)
    return tuple(dict.fromkeys(_checked(each, field, index) for index, each in enumerate(given)))


def _checked(address: str, *field: checks.Step) -> str:
    address = checks.text(address, LONGEST_ADDRESS, *field)
    web = _WEB.fullmatch(address)
    if web and web[1] == "http" and web[2] not in _LOOPBACK:
        raise invalid("Use https. Plain http is only for localhost, 127.0.0.1 and [::1].", *field)
    if not (int(web[3] or 0) < 2**16 if web else _NATIVE.fullmatch(address)):
        raise invalid(
            "Give a whole address, such as https://example.com/back or com.example.app:/back, "
            "with its host in lower case, and with no wildcard, user name or #fragment.",
            *field,
        )
    return address


def origin_of(address: str) -> str | None:
    """As a browser sends it in `Origin`. None for the address of an installed app."""
    if not (web := _WEB.fullmatch(address)):
        return None
    scheme, host, port = web.groups()
    is_usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"
