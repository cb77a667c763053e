"""The `fogline` command as a real process, and its server over real loopback sockets."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.client import GameMaster
from tests.support.forking import Forked
from tests.support.postgres import free_port

PATIENCE = 90
COLD = (sys.executable, "-m", "fogline")


def eventually(check):
    """Waits for something that happens in the background, and returns it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Fogline:
    """With a `program`, each command starts from nothing, as a user's does. Without, it is forked."""

    def __init__(self, folder, program=None, **settings):
        self.folder, self.program = folder, program
        self.environment = os.environ | {
            f"FOGLINE_{name.upper()}": str(value) for name, value in settings.items()
        }

    def __call__(self, *arguments, fails=False):
        with tempfile.NamedTemporaryFile("a+") as out, tempfile.NamedTemporaryFile("a+") as err:
            code = self._start(arguments, out, err).wait()
            done = subprocess.CompletedProcess(
                arguments, code, *(Path(each.name).read_text() for each in (out, err))
            )
        assert bool(done.returncode) is fails, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def _start(self, arguments, stdout, stderr):
        arguments = [*map(str, arguments)]
        options = {"cwd": self.folder, "env": self.environment, "stdout": stdout, "stderr": stderr}
        # Workers are started by multiprocessing, which is not to be run from inside itself.
        if program := self.program or ("--workers" in arguments and COLD):
            return subprocess.Popen([*program, *arguments], **options, start_new_session=True)
        return Forked(arguments, **options)

    @contextmanager
    def running(self, *arguments, port=None):
        port = port or free_port()
        with tempfile.NamedTemporaryFile("a+") as log:
            process = self._start([*arguments, "--port", port], log, log)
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
