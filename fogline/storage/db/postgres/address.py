"""Connecting with libpq's options. asyncpg knows only some, and mistakes the rest for server settings.

This is the only module that uses asyncpg's non-public API: `Connection._transport`, to set TCP keepalives. If
that attribute is missing, the connection works without them.
"""

import asyncio
import os
import random
import socket
import ssl
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import asyncpg

from fogline.storage.db.engines import Outage, StorageError, cause_of

T = TypeVar("T")

_FROM_ENVIRONMENT = {
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "target_session_attrs": "PGTARGETSESSIONATTRS",
}
# Options that Fogline checks and otherwise ignores, with the values that it can honour. None allows any.
_ALLOWED: dict[str, tuple[str, ...] | None] = {
    "client_encoding": None,
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "max_protocol_version": None,
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcompression": None,
    "sslcrldir": (),
    "sslsni": ("1",),
}
# TCP options, each with its constant's name in `socket`, and Fogline's default.
_TCP = {
    "keepalives_idle": ("TCP_KEEPIDLE", 30),
    "keepalives_interval": ("TCP_KEEPINTVL", 10),
    "keepalives_count": ("TCP_KEEPCNT", 3),
    "tcp_user_timeout": ("TCP_USER_TIMEOUT", 0),
}
_SLICES = 20


class Silence(Outage):
    """The database did not respond within the timeout."""


def is_full(error: Exception) -> bool:
    """Whether PostgreSQL, or PgBouncer, has all the connections that it will take."""
    return isinstance(error, asyncpg.TooManyConnectionsError) or "max_client_conn" in str(error)


async def within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.wait_for`, but time in which this process's event loop was blocked hardly counts."""
    task = asyncio.create_task(work)
    try:
        for _ in range(_SLICES):
            if (await asyncio.wait([task], timeout=seconds / _SLICES))[0]:
                return task.result()
        raise Silence(f"No answer in {seconds:g} s.")
    finally:
        task.cancel()


class Address:
    """Where and how to connect, parsed from libpq's options and environment variables."""

    def __init__(self, given: dict[str, str], timeout: float) -> None:
        options = {name: value for name, key in _FROM_ENVIRONMENT.items() if (value := os.getenv(key))}
        options |= given
        for name, allowed in _ALLOWED.items():
            _choice(options, name, allowed)
        if fallback := options.pop("fallback_application_name", None):
            options.setdefault("application_name", fallback)
        self._timeout = max(_number(options, "connect_timeout", 0), 0) or timeout
        self._keepalives = _number(options, "keepalives", 1)
        self._tcp = {key: _number(options, name, default) for name, (key, default) in _TCP.items()}
        self._binding = _choice(options, "channel_binding", ("disable", "prefer", "require")) == "require"
        self._tls = _tls(options, self._binding)
        self._hosts = _hosts(options)
        if self._binding and any(each.get("host", "").startswith("/") for each in self._hosts):
            raise _fault("channel_binding", "needs TLS, which a socket does not have")
        if len(self._hosts) > 1:
            options.setdefault("target_session_attrs", "read-write")
        self._options = options

    async def connect(self) -> asyncpg.Connection:
        """Tries each host in turn, from the one that last answered."""
        failures: list[Exception] = []
        for host in list(self._hosts):
            try:
                connection = await within(self._timeout, self._connect(host))
            except (
                OSError,
                Silence,
                asyncpg.CannotConnectNowError,
                asyncpg.ConnectionDoesNotExistError,
                asyncpg.TargetServerAttributeNotMatched,
            ) as error:
                failures.append(error)
            else:
                self._hosts.sort(key=lambda each: each is not host)
                return connection
        why = "; ".join(dict.fromkeys(map(cause_of, failures)))
        if self._binding and any(isinstance(each, ssl.SSLCertVerificationError) for each in failures):
            why += (
                ". For `channel_binding=require` Fogline verifies the server's certificate instead. "
                "Name its authority in `sslrootcert`, or remove `channel_binding`."
            )
        raise (Silence if any(isinstance(each, Silence) for each in failures) else Outage)(why)

    async def _connect(self, host: dict[str, str]) -> asyncpg.Connection:
        dsn = "postgresql://?" + urlencode(self._options | host, quote_via=quote)
        # A pooler cannot keep named statements, so turn the cache off. `Connection` names its own statements
        # once it knows that there is no pooler.
        connection = await asyncpg.connect(dsn, ssl=self._tls, statement_cache_size=0, timeout=None)
        # asyncpg has no public way to its socket.
        with suppress(AttributeError, OSError):
            self._tune(connection._transport.get_extra_info("socket"))
        return connection

    def _tune(self, sock: socket.socket) -> None:
        if sock.family in (socket.AF_INET, socket.AF_INET6):
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, bool(self._keepalives))
            for key, value in self._tcp.items():
                if value > 0 and hasattr(socket, key):
                    sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, key), value)


def _fault(name: str, why: str) -> StorageError:
    return StorageError(f"The database URL's `{name}` {why}.")


def _choice(options: dict[str, str], name: str, allowed: tuple[str, ...] | None) -> str | None:
    value = options.pop(name, None)
    if value is None or allowed is None or value in allowed:
        return value
    raise _fault(name, f"can only be {' or '.join(allowed)}" if allowed else "is not supported. Remove it")


def _number(options: dict[str, str], name: str, default: int) -> int:
    value = options.pop(name, str(default)).strip()
    if not value.removeprefix("-").isdecimal() or len(value) > 9:
        raise _fault(name, "must be a whole number")
    return int(value)


def _hosts(options: dict[str, str]) -> list[dict[str, str]]:
    """The `host` and `port` of each. asyncpg looks in the environment for whichever is left out."""
    hosts, ports = (options.pop(name, "").split(",") for name in ("host", "port"))
    if addresses := options.pop("hostaddr", None):
        if options.get("sslmode") == "verify-full":
            raise _fault("hostaddr", "cannot be used where the certificate must name the host")
        hosts = addresses.split(",")
    if not all(port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536 for port in ports if port):
        raise _fault("port", "must be a number from 1 to 65535")
    if len(ports) not in (1, len(hosts)):
        raise _fault("port", "must be one number, or one for each host")
    found = []
    for host, port in zip(hosts, ports * len(hosts), strict=False):
        is_ipv6 = host.count(":") > 1 and not host.startswith(("/", "["))
        pair = {"host": f"[{host}]" if is_ipv6 else host, "port": port}
        found.append({name: value for name, value in pair.items() if value})
    if _choice(options, "load_balance_hosts", ("disable", "random")) == "random":
        random.shuffle(found)
    return found


def _tls(options: dict[str, str], binding: bool) -> ssl.SSLContext | None:
    """An SSL context if the system's certificate authorities are needed. Otherwise asyncpg builds its own."""
    if _choice(options, "requiressl", ("0", "1")) == "1":
        options.setdefault("sslmode", "require")
    mode, roots = options.get("sslmode"), options.get("sslrootcert")
    if roots == "system" and mode not in (None, "verify-full"):
        raise _fault("sslrootcert=system", "needs `sslmode=verify-full`")
    if binding and mode == "disable":
        raise _fault("channel_binding", "needs TLS, which `sslmode=disable` turns off")
    may_verify = binding or mode in ("require", "verify-ca", "verify-full")
    if may_verify and roots and roots != "system" and not Path(roots).is_file():
        raise _fault("sslrootcert", "is not a file")
    for name in ("sslcert", "sslkey", "sslcrl"):
        if name in options and mode != "disable" and not Path(options[name]).is_file():
            raise _fault(name, "is not a file")
    if not (binding or roots == "system"):
        return None
    # asyncpg has no channel binding. Its purpose is to expose a false server, which verifying the certificate
    # also does.
    options["sslmode"] = "verify-full"
    if roots not in (None, "system"):
        return None
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if (name := "sslcert") in options:
            context.load_cert_chain(options[name], options.get("sslkey"), options.get("sslpassword", ""))
        if (name := "sslcrl") in options:
            context.load_verify_locations(options[name])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        for end in ("min", "max"):
            if version := options.get(name := f"ssl_{end}_protocol_version"):
                setattr(context, f"{end}imum_version", ssl.TLSVersion[version.replace(".", "_")])
    except (OSError, KeyError) as error:
        raise _fault(name, "cannot be used") from error
    return context
