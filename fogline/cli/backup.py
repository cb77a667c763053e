"""`fogline backup`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from fogline.cli.terminal import note
from fogline.server.settings import read_settings
from fogline.storage.db.backup import back_up


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Copy the database to a file. The server may be running."""
    # Turn SIGTERM into an exception, so that the unfinished copy is removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    settings = read_settings()
    back_up(settings.database_url, file, replace=replace, options=settings.database_options())
    note(f"Wrote {file} ({file.stat().st_size:,} bytes).")
