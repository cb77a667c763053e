"""What SQLite and PostgreSQL share: how they are set up, and how they fail."""

import sqlite3
from dataclasses import dataclass

import asyncpg
from sqlalchemy.exc import DBAPIError

from fogline.storage.db.sqlalchemy_internals import driver_error

# Connection exception, insufficient resources, operator intervention, system error; a read-only
# transaction, as after a fail-over; and the operator's `lock_timeout`.
_POSTGRES_OUTAGES = ("08", "53", "57", "58", "25006", "55P03")
# Serialization failure, deadlock, and the unique violation that a lost race can end in.
_LOST_A_RACE = {"40001", "40P01", "23505"}
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
}


@dataclass(frozen=True)
class Options:
    """The `FOGLINE_DATABASE_*` settings, except the URL. Times are in seconds."""

    connections: int = 10
    timeout: float = 10
    idle_timeout: float = 10
    direct_url: str | None = None

    @property
    def longest_wait(self) -> float:
        """How long to wait for what another process may never release: SQLite's lock, or a
        free connection.
        """
        return 6 * self.timeout


class StorageError(Exception):
    """The database cannot be used. The message names the cause, and never a password."""


class Outage(StorageError):
    """The database cannot be used just now."""


def is_outage(error: BaseException) -> bool:
    """Whether the error means that the database is unavailable for now, not that it refused a statement."""
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    error = driver_error(error)
    return (
        isinstance(error, Outage | OSError | asyncpg.InternalClientError)
        or sqlstate(error).startswith(_POSTGRES_OUTAGES)
        or getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    )


def sqlstate(error: BaseException) -> str:
    """PostgreSQL's code for the error, or an empty string."""
    return str(getattr(driver_error(error), "sqlstate", None) or "")


def lost_a_race(error: BaseException) -> bool:
    return sqlstate(error) in _LOST_A_RACE


def cause_of(error: BaseException) -> str:
    """The first line of the driver's own error message, without the SQL statement."""
    error = driver_error(error)
    return str(error).partition("\n")[0] or type(error).__name__
