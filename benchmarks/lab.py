"""A throwaway PostgreSQL, and its worlds, each seeded when it is first wanted."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.builds import HERE, Build, check_out
from benchmarks.load import BenchmarkError
from benchmarks.report import note
from benchmarks.seeding.worlds import Recipe, Seeded, seed_by
from fogline.rules.hexes import Size
from tests.support.postgres import Cluster, find_binaries, scratch_database

BASE = Recipe(Size(160, 120), characters=200, originals=200)
TENFOLD = Recipe(Size(480, 400), characters=10_000, originals=240, events_a_day=100)
# Alike but for how many play and sell.
FEW = Recipe(BASE.size, characters=100, originals=48, chunks_each=1, listings=100)
MANY = FEW._replace(characters=10_000, listings=10_000)
SMALL = Recipe(BASE.size, characters=16, originals=16)


class Lab:
    def __init__(self, stack: ExitStack, against: str | None = None) -> None:
        self._stack, self._worlds = stack, dict[tuple[Recipe, Build], Seeded]()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fogline-bench-")))
        self.against = check_out(against, self.folder / "against") if against else None
        self.builds = [HERE, self.against] if self.against else [HERE]
        self.cluster = self.new_cluster()

    def new_cluster(self, durable: bool = False) -> Cluster:
        if not (binaries := find_binaries()):
            raise BenchmarkError("It needs PostgreSQL's server programs, and initdb was not found.")
        cluster = Cluster(binaries, durable)
        self._stack.callback(cluster.remove)
        return cluster

    def world(self, recipe: Recipe, build: Build = HERE) -> Seeded:
        """Shared by all the parts."""
        if (recipe, build) not in self._worlds:
            self._worlds[recipe, build] = self.new_world(recipe, build, self.cluster)
        return self._worlds[recipe, build]

    def new_world(self, recipe: Recipe, build: Build, cluster: Cluster | None) -> Seeded:
        """With no cluster, it is in SQLite."""
        note(f"{build.name}: seeding a world of {recipe.size} with {recipe.characters:,} characters")
        if cluster is None:
            return seed_by(build, f"sqlite:///{self.folder / secrets.token_hex(6)}.db", recipe)
        return seed_by(build, self._stack.enter_context(scratch_database(cluster.url)), recipe)


@contextmanager
def open_lab(against: str | None = None) -> Iterator[Lab]:
    with ExitStack() as stack:
        yield Lab(stack, against)
