"""`fogline serve` on a free loopback port, with a SQLite file of its own."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx

STARTUP_TIMEOUT_SECONDS = 90


class ServerProcess(NamedTuple):
    """A running server's GraphQL endpoint, database, log file and rules file."""

    url: str
    database_url: str
    log: Path
    rules_file: Path | None = None


@contextmanager
def serving(folder: Path, rules_file: Path | None = None) -> Iterator[ServerProcess]:
    """Runs a server that keeps its files in `folder`, and stops it on leaving the block."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    base, log = f"http://127.0.0.1:{port}", folder / "fogline.log"
    server = ServerProcess(f"{base}/graphql", f"sqlite:///{folder / 'fogline.db'}", log, rules_file)
    # Drop the developer's own FOGLINE_* settings, so that tests can never touch their database.
    environment = {
        name: value for name, value in os.environ.items() if not name.upper().startswith("FOGLINE_")
    }
    environment |= {
        "FOGLINE_DATABASE_URL": server.database_url,
        "FOGLINE_CLOCK_SPEED": "0",
        "FOGLINE_RATE_LIMIT": "0",
    }
    if rules_file:
        environment["FOGLINE_RULES_FILE"] = str(rules_file.resolve())
    command = [sys.executable, "-m", "fogline", "serve", "--port", str(port)]
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + STARTUP_TIMEOUT_SECONDS
        with httpx.Client(trust_env=False) as http:
            while not _is_up(http, f"{base}/healthz"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Fogline did not start:\n{log.read_text(errors='replace')}")
                time.sleep(0.05)
        yield server
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()
        process.wait()


def _is_up(http: httpx.Client, url: str) -> bool:
    try:
        return http.get(url).is_success
    except httpx.TransportError:
        return False
