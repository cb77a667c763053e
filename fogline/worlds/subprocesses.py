"""Running a job that needs hundreds of megabytes in a process of its own, which then gives them all back.

`multiprocessing` is not used, since its child would run the main script of whoever embeds the server again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def in_subprocess(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Returns or raises as `job` does. It blocks, and everything that crosses over must be picklable."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((job, args, kwargs)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        check=False,
    )
    if done.returncode == -9:  # SIGKILL, which is how Linux ends a process when memory runs out
        raise MemoryError
    done.check_returncode()
    result: T | Exception = pickle.loads(done.stdout)
    if isinstance(result, Exception):
        raise result
    return result


def _serve() -> None:
    job, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        result = job(*args, **kwargs)
    except Exception as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
