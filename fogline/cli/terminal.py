"""What the commands share: settings, the database, progress, and failing with a plain message."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import typer
from rich.console import Console
from rich.markup import escape

from fogline.server.settings import SettingsError, read_settings
from fogline.storage.db.database import Database
from fogline.storage.db.engines import StorageError
from fogline.storage.db.urls import read_url
from fogline.storage.migrate import opened
from fogline.worlds.draft import Progress, WorldError

T = TypeVar("T")


class CommandError(Exception):
    """A failure that is printed as a plain message, without a traceback."""


KNOWN_FAULTS = (CommandError, SettingsError, StorageError, WorldError)


def with_database(work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        settings = read_settings()
        async with opened(settings.database_url, settings.database_options()) as database:
            return await work(database)

    return asyncio.run(run())


def database_exists() -> bool:
    file = read_url(read_settings().database_url)
    return not isinstance(file, Path) or file.exists()


def with_existing_database(work: Callable[[Database], Awaitable[T]]) -> T:
    """For commands that only read, which should not leave an empty file in the wrong folder."""
    if not database_exists():
        file = read_url(read_settings().database_url)
        raise CommandError(f"There is no world yet: {file} does not exist. Is FOGLINE_DATABASE_URL set?")
    return with_database(work)


def note(message: str) -> None:
    typer.echo(message, err=True)


@contextmanager
def progress() -> Iterator[Progress]:
    """Reports progress on standard error: a spinner on a terminal, or else a line for each stage."""
    if not sys.stderr.isatty():
        yield lambda stage: note(f"{stage}...")
        return
    with Console(stderr=True).status("Starting") as status:
        yield lambda stage: status.update(escape(stage))
