"""From a database URL to a pool for reading and a pool for writing."""

import sqlite3
import time
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from fogline.storage.hot import PostgresLine, SqliteLine

POOL_SIZE = 8
WAIT_SECONDS = 60
_FORMS = "Use sqlite:///path, postgresql://... or postgres://..."


class StorageError(Exception):
    """The database cannot be used. The message names the cause, and never a password."""


class Engines(NamedTuple):
    reader: AsyncEngine
    writer: AsyncEngine
    line: PostgresLine | SqliteLine


def open_engines(url: str) -> Engines:
    parsed = read_url(url)
    return _sqlite(sqlite_file(parsed)) if parsed.get_backend_name() == "sqlite" else _postgres(parsed)


def read_url(url: str) -> URL:
    try:
        parsed = make_url(url.strip())
    except (ArgumentError, ValueError) as error:
        raise StorageError(f"The database URL cannot be read. {_FORMS}") from error
    if (backend := parsed.get_backend_name()) not in ("sqlite", "postgresql", "postgres"):
        raise StorageError(f"Fogline does not run on {backend!r}. {_FORMS}")
    return parsed


def is_outage(error: BaseException) -> bool:
    """Whether the database could not be reached, as against refusing what it was asked."""
    if isinstance(error, DBAPIError):
        if error.connection_invalidated:
            return True
        error = error.orig or error
    # SQLSTATE classes: connection exception, insufficient resources, operator intervention.
    unreachable = str(getattr(error, "sqlstate", "")).startswith(("08", "53", "57P"))
    return unreachable or isinstance(error, OSError | PoolTimeout | asyncpg.InterfaceError)


def _postgres(url: URL) -> Engines:
    # Given the URL whole, asyncpg reads libpq's options, such as sslmode, which SQLAlchemy would not pass on.
    dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)

    def engine(isolation_level: str, **options: Any) -> AsyncEngine:
        return create_async_engine(
            "postgresql+asyncpg://",
            connect_args={"dsn": dsn},
            isolation_level=isolation_level,
            pool_size=POOL_SIZE,
            max_overflow=0,
            hide_parameters=True,
            pool_timeout=WAIT_SECONDS,
            **options,
        )

    reader, writer = (
        engine("AUTOCOMMIT", pool_reset_on_return=None),
        engine("SERIALIZABLE", pool_pre_ping=True),
    )
    return Engines(reader, writer, PostgresLine(dsn, POOL_SIZE))


def sqlite_file(url: URL) -> Path:
    if not url.database or url.database == ":memory:":
        raise StorageError(f"SQLite needs a file to keep the world in. {_FORMS}")
    path = Path(url.database).expanduser()
    if not path.parent.is_dir():
        raise StorageError(f"The folder {path.parent} does not exist, so {path.name} cannot be kept there.")
    return path


def _sqlite(path: Path) -> Engines:
    def engine(pool_size: int, **options: Any) -> AsyncEngine:
        made = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
            pool_size=pool_size,
            max_overflow=0,
            hide_parameters=True,
            pool_timeout=WAIT_SECONDS,
            **options,
        )
        event.listen(made.sync_engine, "connect", _prepare_sqlite)
        return made

    writer = engine(1)
    event.listen(writer.sync_engine, "begin", _begin_immediately)
    return Engines(engine(POOL_SIZE, pool_reset_on_return=None), writer, SqliteLine(str(path)))


def _prepare_sqlite(connection: Any, record: Any) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys=ON")
    # Processes that turn a new file to WAL together get "locked" at once, whatever the timeout.
    for tries_left in reversed(range(100)):
        try:
            cursor.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or not tries_left:
                raise
            time.sleep(0.02)
    cursor.close()


def _begin_immediately(connection: Connection) -> None:
    # A transaction that reads first and asks for the lock later fails at once under contention.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
