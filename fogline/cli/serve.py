"""`fogline serve`."""

import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from fogline.cli.terminal import CommandError, note, with_database
from fogline.commands.game import Game, NoWorld
from fogline.commands.world.declarations import adopt_declarations
from fogline.server.observability.logs import log_config
from fogline.server.prefixes import read_prefix
from fogline.server.settings import read_settings
from fogline.storage.world.world import world_state

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes.")] = 1,
    root_path: Annotated[
        str | None, typer.Option(help="A proxy's sub-path, such as /fog, whether it strips it or not.")
    ] = None,
) -> None:
    """Serve the web client, /graphql, /healthz, /readyz and /metrics."""
    if root_path is not None:
        try:
            os.environ["FOGLINE_ROOT_PATH"] = read_prefix(root_path)  # which is how the workers learn of it
        except ValueError as error:
            raise CommandError(f"--root-path cannot be used: {error}") from error
    # Check the settings here, so that an error is printed once and plainly, not as a traceback in every
    # worker.
    rules = read_settings().rules()
    read_settings().logins()
    read_settings().schema_extensions()
    check_port(host, port)
    with_database(lambda database: adopt_declarations(Game(database, rules)))
    if with_database(world_state).world is None:
        note(str(NoWorld()))
    url = url_of(host, port) + read_settings().root_path
    note(f"Fogline is at {url}, and its API at {url}/graphql")
    run_server(host, port, workers)


def run_server(host: str, port: int, workers: int) -> None:
    import uvicorn

    settings = read_settings()
    with _shared_metrics(workers):
        uvicorn.run(
            "fogline.cli.worker:create_worker",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            http="fogline.server.transport.connections:Connection",
            timeout_keep_alive=settings.keep_alive_seconds,
            ws_per_message_deflate=False,  # it would compress on the event loop, however long the message
            access_log=False,
            proxy_headers=False,  # nothing here reads a client's address
            server_header=False,
            timeout_graceful_shutdown=30,
            log_config=log_config(settings),
            log_level="warning",
        )


@contextmanager
def _shared_metrics(workers: int) -> Iterator[None]:
    """Gives the workers a temporary folder in which to share metrics.

    prometheus_client reads the variable when a worker imports it.
    """
    os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
    if workers == 1:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="fogline-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try --port.") from error
