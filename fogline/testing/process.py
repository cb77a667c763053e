"""`fogline serve` on a free loopback port, with a SQLite file of its own."""

import os
import pickle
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
    fixed: "subprocess.Popen[bytes] | None" = None  # the process, if it is one of `fogline.testing.fixed`


@contextmanager
def serving(folder: Path, rules_file: Path | None = None, fixed: bool = False) -> Iterator[ServerProcess]:
    """Runs a server that keeps its files in `folder`, and stops it on leaving the block.

    With `fixed`, each of its worlds gets the same ids and dates.
    """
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
    module = ["fogline.testing.fixed"] if fixed else ["fogline", "serve", "--port"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *module, str(port)],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE if fixed else None,
            stdout=subprocess.PIPE if fixed else output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + STARTUP_TIMEOUT_SECONDS
        with httpx.Client(trust_env=False) as http:
            while not _is_up(http, f"{base}/healthz"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Fogline did not start:\n{log.read_text(errors='replace')}")
                time.sleep(0.05)
        yield server._replace(fixed=process) if fixed else server
    finally:
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()
        process.wait()


def new_fixed_game(server: ServerProcess, world: object) -> str:
    """Starts a fixed server's game afresh, and returns its game master's token."""
    assert server.fixed and server.fixed.stdin and server.fixed.stdout
    with suppress(BrokenPipeError):
        pickle.dump(world, server.fixed.stdin)
        server.fixed.stdin.flush()
    if not (token := server.fixed.stdout.readline().decode().strip()):
        raise RuntimeError(f"Fogline has stopped:\n{server.log.read_text(errors='replace')}")
    return token


def _is_up(http: httpx.Client, url: str) -> bool:
    try:
        return http.get(url).is_success
    except httpx.TransportError:
        return False
