"""`python -m benchmarks.generating`: what a world and its preview cost, in CPU time."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from fogline.rules.hexes import Size
from fogline.worlds.generator import generate
from fogline.worlds.pictures.options import Sun
from fogline.worlds.pictures.studio import Studio

SEED, ROUNDS = 7, 5
TINY, DEFAULT, TENFOLD = Size(20, 20), Size(160, 120), Size(480, 400)
MOST_GROWTH = 12


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def generating(size: Size) -> tuple[float, float]:
    """Seconds, and the process's peak memory in MB."""
    took = seconds(partial(generate, SEED, size))
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    runs: dict[Size, list[tuple[float, float]]] = {TINY: [], DEFAULT: [], TENFOLD: []}
    # In turns, so that a busy spell falls on every size, and each in a new process, as the command runs it.
    for _ in range(ROUNDS):
        for size, results in runs.items():
            with ProcessPoolExecutor(1) as process:
                results.append(process.submit(generating, size).result())
    took = {size: median(each for each, _ in results) for size, results in runs.items()}
    for size, results in runs.items():
        print(f"{size}: {took[size]:.2f} s, {max(memory for _, memory in results):.0f} MB")
    growth = took[TENFOLD] / took[DEFAULT]
    print(f"Ten times the hexes: {growth:.1f} times as long")

    preview = Studio().preview
    for change, calls in {
        "seed": [(seed, DEFAULT, 48, Sun()) for seed in range(ROUNDS)],
        "sea level": [(ROUNDS - 1, DEFAULT, 50 + step, Sun()) for step in range(ROUNDS)],
        "sun": [(ROUNDS - 1, DEFAULT, 49 + ROUNDS, Sun(10 * step)) for step in range(ROUNDS)],
    }.items():
        usual = median(seconds(partial(preview, *each, 1000)) for each in calls)
        print(f"A preview with a new {change}: {usual:.2f} s")
    if growth > MOST_GROWTH:
        sys.exit(f"Generating grows faster than it may: the most is {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
