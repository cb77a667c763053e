"""Backs up a database that may be in use. The target file appears complete, or not at all."""

import math
import os
import shutil
import sqlite3
import ssl
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from fogline.storage.db.engines import Options, StorageError
from fogline.storage.db.postgres.backend import direct_options
from fogline.storage.db.urls import read_url

_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(url: str, target: Path, *, replace: bool = False, options: Options | None = None) -> None:
    source, options = read_url(url), options or Options()
    file = source if isinstance(source, Path) else None
    try:
        _check(file, target, replace)
        # In the target's folder, so that the rename is atomic. `mkstemp` lets only the owner read it.
        handle, name = tempfile.mkstemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent)
        partial = Path(name)
        try:
            try:
                if isinstance(source, Path):
                    _copy_sqlite(source, partial, options)
                else:
                    # pg_dump changes its session's settings, which a pooler would hand on to others.
                    direct = direct_options(options.direct_url) if options.direct_url else source
                    _dump_postgres(direct, partial, options)
                os.fsync(handle)
            finally:
                os.close(handle)  # Windows will not rename a file that is open
            _publish(partial, target, replace)
        finally:
            for suffix in ("", *_SQLITE_SIDE_FILES):
                Path(name + suffix).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageError(f"Cannot back up {file}: {error}.") from error


def _check(file: Path | None, target: Path, replace: bool) -> None:
    if file and not file.is_file():
        raise StorageError(f"There is no database at {file}. Is FOGLINE_DATABASE_URL set?")
    if file and target.resolve() in [
        Path(f"{file.resolve()}{suffix}") for suffix in ("", *_SQLITE_SIDE_FILES)
    ]:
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
            # If the name is still free, the file system has no hard links, so fall back on a rename.
            if os.path.lexists(target):
                raise _exists(target) from error
    partial.replace(target)


def _copy_sqlite(file: Path, copy: Path, options: Options) -> None:
    uri = f"{file.resolve().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(uri, options.longest_wait, uri=True)) as source,
        closing(sqlite3.connect(copy)) as destination,
    ):
        if not source.execute("SELECT 1 FROM sqlite_master WHERE name = 'fogline_revision'").fetchone():
            raise StorageError(f"{file} is not a Fogline database.")
        # Copy in one step, which reads one snapshot. In several steps, each write would restart the copy.
        source.backup(destination)
        destination.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(given: dict[str, str], dump: Path, settings: Options) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise StorageError("pg_dump is not on the PATH. Install PostgreSQL's client programs.")
    options = dict(given)
    if "PGCONNECT_TIMEOUT" not in os.environ:
        options.setdefault("connect_timeout", str(math.ceil(settings.timeout)))
    if "," in options.get("host", ""):
        options.setdefault("target_session_attrs", "read-write")
    # pg_dump knows `system` only from version 16.
    if options.get("sslrootcert") == "system" and (roots := ssl.get_default_verify_paths().cafile):
        options = {"sslmode": "verify-full"} | options | {"sslrootcert": roots}
    # Pass the password in the environment, since any user of the machine can read a process's arguments.
    password = options.pop("password", None)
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
