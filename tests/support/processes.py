"""The `fogline` command as a real process, and its server over real loopback sockets."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import httpx

from tests.support.client import GameMaster
from tests.support.postgres import free_port

PATIENCE = 90


def eventually(check):
    """Waits for something that happens in the background, and returns it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Fogline:
    def __init__(self, folder, program=(sys.executable, "-m", "fogline"), **settings):
        self.folder, self.program = folder, program
        self.environment = os.environ | {
            f"FOGLINE_{name.upper()}": str(value) for name, value in settings.items()
        }

    def __call__(self, *arguments, fails=False):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        assert bool(done.returncode) is fails, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    @contextmanager
    def running(self, *arguments, port=None):
        port = port or free_port()
        with tempfile.TemporaryFile("a+") as log:
            command = [*self.program, *map(str, arguments), "--port", str(port)]
            process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
            live = Live(process, port, log)
            try:
                eventually(live.is_up)
                yield live
            finally:
                live.close()


class Live:
    """Stands in for `Server`, so that the same clients can talk to a real process."""

    def __init__(self, process, port, log):
        self.process, self.port, self._log = process, port, log
        self.url = f"http://127.0.0.1:{port}"
        self._runner = asyncio.Runner()
        self.run = self._runner.run
        self.http = httpx.AsyncClient(base_url=self.url, trust_env=False, timeout=PATIENCE)

    def log_in(self, token):
        self.gm = GameMaster(self, token.strip())
        return self.gm

    @property
    def output(self):
        self._log.seek(0)
        return self._log.read()

    def is_up(self):
        assert self.process.poll() is None, self.output
        try:
            return self.run(self.http.get("/healthz")).json() == {"status": "ok"}
        except httpx.TransportError:
            return False

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def close(self):
        self.run(self.http.aclose())
        self._runner.close()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.kill()
            raise
