"""Parses a database URL into a SQLite path or libpq options. No error quotes the URL or its password."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from fogline.storage.db.engines import StorageError

_FORMS = "Use sqlite:///path, postgresql://... or postgres://..."
_SCHEME = re.compile(r"(\w+)(?:\+\w+)?://(.*)", re.DOTALL)
# People paste passwords without encoding them. But an @ may also be in an option's value.
_LOGIN = re.compile(
    r"(?![^:@/?]*(?::[\d,][^@/?]*)?(?:/[^@?]*)?\?\w+=)([^:/?]*)(?::([^@]*(?:@[^/?@]*)*))?@(.*)", re.DOTALL
)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::(\d*))?")


def read_url(url: str) -> Path | dict[str, str]:
    if not (parts := _SCHEME.fullmatch(url.strip())):
        raise _unreadable()
    if parts[1] == "sqlite":
        return _sqlite_file(parts[0])
    if parts[1] in ("postgresql", "postgres"):
        return _libpq_options(parts[2])
    raise StorageError(f"Fogline does not run on {parts[1]!r}. {_FORMS}")


def _unreadable() -> StorageError:
    return StorageError(f"The database URL cannot be read. {_FORMS}")


def _sqlite_file(url: str) -> Path:
    try:
        name = make_url(url).database
    except (ArgumentError, ValueError):
        raise _unreadable() from None
    if not name or name == ":memory:":
        raise StorageError(f"SQLite needs a file to keep the world in. {_FORMS}")
    path = Path(name).expanduser()
    if not path.parent.is_dir():
        raise StorageError(f"The folder {path.parent} does not exist, so {path.name} cannot be kept there.")
    return path


def _libpq_options(rest: str) -> dict[str, str]:
    """Parsed here since neither SQLAlchemy nor urllib reads several hosts. `host` and
    `port` are comma lists.
    """
    user, password, rest = login.groups("") if (login := _LOGIN.fullmatch(rest)) else ("", "", rest)
    rest, _, query = rest.partition("?")
    authority, _, database = rest.partition("/")
    hosts, ports = [], []
    for each in authority.split(","):
        if not (host := _HOST.fullmatch(each)):
            raise StorageError("The database URL has a host or a port that cannot be read.")
        hosts.append(host[1] or host[2])
        ports.append(host[3] or "")
    given = {
        "user": user,
        "password": password,
        "host": ",".join(hosts),
        "port": ",".join(ports) if any(ports) else "",
        "dbname": database,
    }
    options = {name: unquote(value) for name, value in given.items() if value} | dict(parse_qsl(query))
    if "database" in options:  # asyncpg's name for it
        options.setdefault("dbname", options.pop("database"))
    return options
