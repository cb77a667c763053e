"""`python -m benchmarks`, from the root of a checkout."""

import argparse
import signal
import sys
import time
from functools import partial

from benchmarks import ceiling, comparison, costs, growth, machine
from benchmarks.effort import FULL, QUICK
from benchmarks.lab import open_lab
from benchmarks.load import BenchmarkError
from benchmarks.neighbours import running as neighbours
from benchmarks.play import running as play
from benchmarks.report import note
from benchmarks.writes import running as writes

# Costs and neighbours come last, since they move the clock and rewrite maps.
PARTS = {
    "peers": comparison.run,
    "growth": growth.run,
    "writes": writes.run,
    "ceiling": ceiling.run,
    "play": play.run,
    "costs": costs.run,
    "neighbours": neighbours.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Fogline's benchmark.")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--against", metavar="COMMIT", help="measure this commit too, in the same rounds")
    parser.add_argument("--quick", action="store_true", help="the same worlds, in fewer and shorter rounds")
    parser.add_argument("--case", default="", metavar="PATTERN", help="of the neighbours' cases, only these")
    parser.add_argument("--world", choices=neighbours.WORLDS, help="for the neighbours, only this world")
    options = parser.parse_args()
    parts = PARTS | {"neighbours": partial(neighbours.run, only=options.case, world=options.world)}
    # Unwinds, so that no server or cluster is left behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    began = time.monotonic()
    try:
        with open_lab(options.against) as lab:
            machine.describe(lab.cluster)
            for name in [options.only] if options.only else PARTS:
                parts[name](lab, QUICK if options.quick else FULL)
    except BenchmarkError as error:
        sys.exit(f"The benchmark stopped: {error}")
    note(f"Done in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
