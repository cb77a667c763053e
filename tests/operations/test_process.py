"""Who tunes the process and hears its signals: the command does, and the application does not."""

import json
import os
import signal
import subprocess
import sys

import httpx
import pytest

from tests.support.operating import logged, map_changes, with_plains
from tests.support.processes import PATIENCE, Fogline

BEFORE_AND_AFTER_STARTING = """
import asyncio, gc, json, signal, sys
from fogline.cli.worker import create_worker
from fogline.server.app import create_app

def state():
    handlers = [signal.getsignal(each) is the_servers for each in (signal.SIGINT, signal.SIGTERM)]
    return [gc.get_threshold()[:2], gc.get_freeze_count() > frozen, round(sys.getswitchinterval(), 5), handlers]

async def started(factory):
    app = factory()
    async with app.router.lifespan_context(app):
        return state()

def the_servers(*_): ...

signal.signal(signal.SIGINT, the_servers)
signal.signal(signal.SIGTERM, the_servers)
frozen = gc.get_freeze_count()
print(json.dumps([state(), asyncio.run(started(create_app)), asyncio.run(started(create_worker))]))
"""


def test_a_worker_tunes_its_process_and_the_application_does_not(tmp_path):
    environment = Fogline(tmp_path, database_url=f"sqlite:///{tmp_path / 'fogline.db'}").environment
    output = subprocess.check_output([sys.executable, "-c", BEFORE_AND_AFTER_STARTING], env=environment)
    before, application, worker = json.loads(output)
    assert application == before
    assert worker == [[5_000, 0], True, 0.0005, [False, False]]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_streams_of_a_single_worker(tmp_path, number):
    url = f"sqlite:///{tmp_path / 'fogline.db'}"
    token = with_plains(url)
    with Fogline(tmp_path, database_url=url).running("serve") as live, httpx.Client(trust_env=False) as http:
        with map_changes(live, live.log_in(token).character(), http) as changes:
            os.kill(live.process.pid, number)
            assert list(changes) == []  # a stream that was cut off would raise
        live.process.wait(PATIENCE)
        assert logged(live)[-1]["message"] == "stopped"


def test_plain_uvicorn_stops_with_a_stream_open_if_its_wait_has_a_limit(tmp_path):
    url = f"sqlite:///{tmp_path / 'fogline.db'}"
    token = with_plains(url)
    uvicorn = Fogline(tmp_path, (sys.executable, "-m", "uvicorn"), database_url=url)
    with (
        uvicorn.running(
            "--factory", "fogline.server.app:create_app", "--timeout-graceful-shutdown", 1
        ) as live,
        httpx.Client(trust_env=False) as http,
        map_changes(live, live.log_in(token).character(), http),
    ):
        live.process.terminate()
        live.process.wait(PATIENCE)
        assert "Application shutdown complete" in live.output
