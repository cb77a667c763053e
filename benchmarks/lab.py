"""A throwaway PostgreSQL, and its worlds, each seeded when it is first wanted."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from benchmarks.load import BenchmarkError
from benchmarks.report import note
from benchmarks.seeding.worlds import Recipe, Seeded, seed
from fogline.rules.hexes import Size
from tests.support.postgres import Cluster, find_binaries, scratch_database

BASE = Recipe(Size(160, 120), characters=200, originals=200)
TENFOLD = Recipe(Size(480, 400), characters=10_000, originals=240, events_a_day=100)
# Alike but for how many play and sell.
FEW = Recipe(BASE.size, characters=100, originals=48, chunks_each=1, listings=100)
MANY = FEW._replace(characters=10_000, listings=10_000)


class Lab:
    def __init__(self, cluster: Cluster, stack: ExitStack) -> None:
        self.cluster, self._stack = cluster, stack
        self._worlds: dict[Recipe, Seeded] = {}

    def world(self, recipe: Recipe) -> Seeded:
        if recipe not in self._worlds:
            note(f"Seeding a world of {recipe.size} with {recipe.characters:,} characters")
            url = self._stack.enter_context(scratch_database(self.cluster.url))
            self._worlds[recipe] = asyncio.run(seed(url, recipe))
        return self._worlds[recipe]


@contextmanager
def open_lab() -> Iterator[Lab]:
    if not (binaries := find_binaries()):
        raise BenchmarkError("It needs PostgreSQL's server programs, and initdb was not found.")
    with ExitStack() as stack:
        cluster = Cluster(binaries)
        stack.callback(cluster.remove)
        yield Lab(cluster, stack)
