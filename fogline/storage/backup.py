"""A consistent copy of a database that may be in use. It is whole under its name, or not there at all."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from fogline.storage.engines import WAIT_SECONDS, StorageError, read_url, sqlite_file

_COMPANIONS = ("-wal", "-shm", "-journal")


def back_up(url: str, target: Path, *, replace: bool = False) -> None:
    source = read_url(url)
    file = sqlite_file(source) if source.get_backend_name() == "sqlite" else None
    try:
        _check(file, target, replace)
        # Beside the target, so that naming it is atomic; and readable by its owner alone.
        handle, name = tempfile.mkstemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent)
        partial = Path(name)
        try:
            if file:
                _copy_sqlite(file, partial)
            else:
                _dump_postgres(source, partial)
            os.fsync(handle)
            _publish(partial, target, replace)
        finally:
            os.close(handle)
            for suffix in ("", *_COMPANIONS):
                Path(name + suffix).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageError(f"Cannot back up {file}: {error}.") from error


def _check(file: Path | None, target: Path, replace: bool) -> None:
    if file and not file.is_file():
        raise StorageError(f"There is no database at {file}. Is FOGLINE_DATABASE_URL set?")
    if file and target.resolve() in [Path(f"{file.resolve()}{suffix}") for suffix in ("", *_COMPANIONS)]:
        raise StorageError(f"{target} is the database itself. Name another file.")
    if target.exists() and not target.is_file():
        raise StorageError(f"{target} is not a file. Name a file to write.")
    if os.path.lexists(target) and not replace:
        raise _exists(target)
    if Path(f"{target}-wal").exists():
        raise StorageError(f"{target}-wal exists, and SQLite would apply it to the copy. Name another file.")


def _exists(target: Path) -> StorageError:
    return StorageError(f"{target} already exists. Pass --replace to overwrite it.")


def _publish(partial: Path, target: Path, replace: bool) -> None:
    if not replace:
        try:
            os.link(partial, target)  # unlike a rename, this fails if the name has been taken meanwhile
            return
        except OSError as error:
            # Otherwise the file system has no links.
            if os.path.lexists(target):
                raise _exists(target) from error
    partial.replace(target)


def _copy_sqlite(file: Path, copy: Path) -> None:
    with (
        closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", WAIT_SECONDS, uri=True)) as source,
        closing(sqlite3.connect(copy)) as destination,
    ):
        if not source.execute("SELECT 1 FROM sqlite_master WHERE name = 'fogline_revision'").fetchone():
            raise StorageError(f"{file} is not a Fogline database.")
        # In one step, which reads one snapshot. In several, each write would start it again.
        source.backup(destination)
        destination.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(url: URL, dump: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise StorageError("pg_dump is not on the PATH. Install PostgreSQL's client programs.")
    given = {"host": url.host, "port": url.port, "user": url.username, "dbname": url.database}
    options = {name: str(value) for name, value in (given | dict(url.query)).items() if value}
    # Any user of the machine can read a process's arguments.
    password = options.pop("password", url.password)
    if "sslpassword" in options:
        raise StorageError("pg_dump would show `sslpassword` to other users. Put it in a service file.")
    connection = " ".join(f"{name}={_quoted(value)}" for name, value in options.items())
    with dump.open("wb") as output:
        done = subprocess.run(
            [program, "--format=custom", "--no-password", f"--dbname={connection}"],
            env=os.environ | ({"PGPASSWORD": password} if password else {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
        )
    if done.returncode:
        raise StorageError(f"pg_dump failed: {done.stderr.decode(errors='replace').strip()}")


def _quoted(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
