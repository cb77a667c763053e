"""Runs the random tests with fresh seeds for a given time, and prints a seed that replays each failure."""

import argparse
import os
import secrets
import sys
import time
from contextlib import closing, contextmanager, suppress

from fogline.cli.worker import tune_garbage_collector
from tests.soak.kinds import KINDS
from tests.soak.rig import Rig
from tests.soak.running import ExpeditionPlan, Run, outcomes, play
from tests.soak.totals import Totals
from tests.support.postgres import Cluster, find_binaries

OPERATIONS = 200
PROGRESS_SECONDS = 30


def main(arguments):
    options = _parser().parse_args(arguments)
    tune_garbage_collector()
    with _postgres(options.database) as url:
        if options.replay:
            with Rig(url) as rig:
                return _tell([play(rig, options.replay, options.operations)], [options.replay.kind], options)
        kinds = list(dict.fromkeys(options.only or KINDS))
        seed = secrets.randbelow(10**12) if options.seed is None else options.seed
        plan = ExpeditionPlan(
            kinds, seed, options.minutes * 60, options.runs, options.jobs, options.operations, url
        )
        print(f"Soaking {', '.join(kinds)} on {options.database}, from --seed {seed}", flush=True)
        with closing(outcomes(plan)) as played:
            return _tell(played, kinds, options)


def _tell(played, kinds, options):
    totals, start = Totals(kinds), time.monotonic()
    told = start
    with suppress(KeyboardInterrupt):
        for outcome in played:
            totals.add(outcome)
            if outcome.failure:
                print(
                    f"\nFAILED {outcome.run}\n{outcome.failure}\n{_replay(outcome.run, options)}\n",
                    flush=True,
                )
            if time.monotonic() - told >= PROGRESS_SECONDS:
                told = time.monotonic()
                print(f"{(told - start) / 60:5.1f} min  {'; '.join(totals.lines())}", flush=True)
    print(f"\nAfter {(time.monotonic() - start) / 60:.1f} minutes:", *totals.lines(), sep="\n")
    for run in totals.failed:
        print(_replay(run, options))
    return 1 if totals.failed else 0


def _replay(run, options):
    database = f" --database {options.database}" * (options.database != "sqlite")
    operations = f" --operations {options.operations}" * (options.operations != OPERATIONS)
    return f"make soak ARGS='--replay {run}{database}{operations}'"


@contextmanager
def _postgres(database):
    if database == "sqlite":
        yield None
    elif url := os.environ.get("FOGLINE_TEST_POSTGRES_URL"):
        yield url
    elif binaries := find_binaries():
        cluster = Cluster(binaries)
        try:
            yield cluster.url
        finally:
            cluster.remove()
    else:
        sys.exit("PostgreSQL was not found. Install it, or set FOGLINE_TEST_POSTGRES_URL.")


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    add = parser.add_argument
    add("--minutes", type=_above_zero(float), default=5, help="when to stop starting runs (default: 5)")
    add("--runs", type=_above_zero(int), default=sys.maxsize, help="stop sooner, after this many")
    add("--jobs", type=_above_zero(int), default=1, help="processes (default: 1)")
    add("--only", nargs="+", action="extend", choices=KINDS, help="kinds of run (default: all)")
    add("--database", choices=["sqlite", "postgres"], default="sqlite")
    add("--operations", type=_above_zero(int), default=OPERATIONS, help="a history (default: %(default)s)")
    add("--seed", type=int, help="what the runs' seeds are drawn from (default: a fresh one)")
    add("--replay", type=_run, metavar="KIND:SEED", help="play this one run")
    return parser


def _above_zero(kind):
    def number(text):
        if not (value := kind(text)) > 0:
            raise argparse.ArgumentTypeError("must be above zero")
        return value

    return number


def _run(text):
    kind, _, seed = text.partition(":")
    if kind not in KINDS or not seed.isdecimal():
        raise argparse.ArgumentTypeError(f"give one of {', '.join(KINDS)}, a colon and a number")
    return Run(kind, int(seed))
