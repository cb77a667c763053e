"""Migrates a database to this version's tables, automatically, whenever Fogline opens one."""

import asyncio
import sqlite3
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import asyncpg
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from fogline.storage.db.database import Database
from fogline.storage.db.engines import Options, Outage, StorageError, cause_of
from fogline.storage.db.postgres.backend import Postgres

# The newest revision in migrations/versions. Knowing it here spares most starts the import of Alembic.
HEAD = "0005"
_MIGRATION_LOCK = 0x666F676C696E65  # "fogline"
# Alembic keeps the running migration's connection in module globals, so a process can run only one at a time.
_ALEMBIC = threading.Lock()


@asynccontextmanager
async def opened(url: str, options: Options | None = None) -> AsyncIterator[Database]:
    database = Database(url, options)
    await migrate(database)
    try:
        yield database
    finally:
        await database.close()


async def migrate(database: Database) -> None:
    try:
        if await database.backend.run_sync(_revision) != HEAD:
            while not _ALEMBIC.acquire(blocking=False):
                await asyncio.sleep(0.02)
            try:
                await database.backend.run_sync(_upgrade)
            finally:
                _ALEMBIC.release()
        if isinstance(database.backend, Postgres):
            await database.backend.check_direct_url()
    except (Outage, OSError, ValueError, DBAPIError, asyncpg.PostgresError, sqlite3.Error) as error:
        await database.close()
        raise StorageError(f"Cannot open the database: {cause_of(error)}") from error
    except BaseException:
        await database.close()
        raise


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("fogline_revision"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM fogline_revision"))
    if revision is not None and revision > HEAD:
        raise StorageError(
            f"This database is at revision {revision}, from a newer Fogline; this one knows up to {HEAD}. "
            "Upgrade Fogline. Nothing was changed."
        )
    return revision


def run_migrations(connection: Connection, through: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, through)


def _upgrade(connection: Connection) -> None:
    # Processes that start together take turns, and the later ones find nothing to do.
    if connection.dialect.name == "sqlite":
        # With foreign keys on, Alembic's rewrite of a table would delete the rows that refer to it.
        opening, closing = ["PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE"], ["PRAGMA foreign_keys=ON"]
    else:
        opening, closing = ["BEGIN", f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"], []
    for statement in opening:
        connection.exec_driver_sql(statement)
    # On failure the connection is closed, which rolls everything back.
    run_migrations(connection)
    for statement in ["COMMIT", *closing]:
        connection.exec_driver_sql(statement)
