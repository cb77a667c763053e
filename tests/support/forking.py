"""Runs `fogline` in a process forked from one that has done the importing, which is most of a short command."""

import multiprocessing
import os
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warmed"])


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, cwd, env, stdout, stderr):
        self._process = _FORKS.Process(target=_run, args=(arguments, cwd, env, stdout.name, stderr.name))
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("fogline", timeout)
        return self.poll()


def _run(arguments, cwd, env, *outputs):
    from fogline.cli.main import main

    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    sys.argv = ["fogline", *arguments]
    main()
