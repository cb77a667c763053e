"""A real PostgreSQL for the tests: a throwaway cluster, or the one in FOGLINE_TEST_POSTGRES_URL."""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import asyncpg
from sqlalchemy import make_url


def find_binaries():
    folders = ["/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt", "/usr"]
    patterns = ["*/bin/initdb", "postgresql*/bin/initdb", "postgresql*/bin/initdb", "pgsql-*/bin/initdb"]
    installed = [
        found for folder, glob in zip(folders, patterns, strict=True) for found in Path(folder).glob(glob)
    ]
    initdb = max(installed, default=None) or shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, binaries, durable=False):
        self.binaries, self.port = binaries, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="fogline-postgres-"))
        self.options = f"-p {self.port} -k '' -h 127.0.0.1 -c max_connections=300" + (
            "" if durable else " -F"
        )
        # PostgreSQL will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        password = secrets.token_hex(12)
        self.url = f"postgresql://fogline:{password}@127.0.0.1:{self.port}/postgres"
        (self.folder / "password").write_text(password)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "-N",
            "-U",
            "fogline",
            "-A",
            "password",
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-locale",
        )
        self.start()

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", self.options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def scratch_database(server_url):
    """The URL of a new, empty database, which is dropped afterwards."""
    name = f"fogline_test_{secrets.token_hex(6)}"

    async def run(statement):
        connection = await asyncpg.connect(server_url)
        await connection.execute(statement)
        await connection.close()

    asyncio.run(run(f"CREATE DATABASE {name}"))
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        asyncio.run(run(f"DROP DATABASE {name} WITH (FORCE)"))
