"""Playing seeds until the time is up, in one process or several."""

import multiprocessing
import signal
import time
import traceback
from collections import Counter
from multiprocessing.connection import wait
from random import Random
from typing import NamedTuple

from tests.soak.kinds import KINDS
from tests.soak.rig import Rig

LONGEST_RUN_SECONDS = 600


class ExpeditionPlan(NamedTuple):
    kinds: list
    seed: int  # from which the runs' own seeds are drawn
    seconds: float
    runs: int  # at most, in all
    jobs: int
    operations: int
    postgres_url: str | None


class Run(NamedTuple):
    kind: str
    seed: int

    @property
    def compiled(self):
        """The seed picks the executor, so that a replay needs no more than the seed."""
        return self.seed % 2 == 0

    def __str__(self):
        return f"{self.kind}:{self.seed}"


class Outcome(NamedTuple):
    run: Run
    operations: int = 0
    failure: str | None = None


def play(rig, run, operations):
    before = signal.signal(signal.SIGALRM, _hung)
    signal.alarm(LONGEST_RUN_SECONDS)
    try:
        return Outcome(run, KINDS[run.kind].play(*rig.pair(run.compiled), run.seed, operations))
    except Exception:
        failure = traceback.format_exc()
        rig.close()  # so that the next run inherits nothing that this one left half done
        return Outcome(run, failure=failure)
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)


def _hung(*args):
    raise TimeoutError(f"The run took more than {LONGEST_RUN_SECONDS} seconds.")


def outcomes(plan):
    if plan.jobs == 1:
        yield from (each for each in _work(plan, 0) if isinstance(each, Outcome))
        return
    forks, workers, playing = multiprocessing.get_context("fork"), {}, {}
    for job in range(plan.jobs):
        ours, theirs = forks.Pipe(duplex=False)
        workers[ours] = forks.Process(target=_report, args=(plan, job, theirs))
        workers[ours].start()
        theirs.close()
    try:
        while workers:
            for pipe in wait(workers):
                try:
                    message = pipe.recv()
                except EOFError:
                    (worker := workers.pop(pipe)).join()
                    if worker.exitcode:
                        run = playing.get(pipe, Run(plan.kinds[0], plan.seed))
                        yield Outcome(run, failure=f"The process ended with status {worker.exitcode}.")
                    continue
                if isinstance(message, Outcome):
                    yield message
                else:
                    playing[pipe] = message
    finally:
        for worker in workers.values():
            worker.terminate()
            worker.join()


def _report(plan, job, pipe):
    # The parent hears the interrupt, and ends its workers in a way that lets them tidy up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for message in _work(plan, job):
            pipe.send(message)
    except KeyboardInterrupt:
        raise SystemExit(1) from None


def _work(plan, job):
    """Yields each run as it begins, and then its outcome."""
    seeds, spent, end = Random(f"{plan.seed}/{job}"), Counter(), time.monotonic() + plan.seconds
    with Rig(plan.postgres_url) as rig:
        for _ in range(job, plan.runs, plan.jobs):
            if (start := time.monotonic()) >= end:
                return
            kind = min(plan.kinds, key=lambda name: spent[name] / KINDS[name].share)
            yield (run := Run(kind, seeds.randrange(10**12)))
            yield play(rig, run, plan.operations)
            spent[kind] += time.monotonic() - start
